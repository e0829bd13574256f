// What a harness does depends on the model's name, so Claude Code and Codex meet current names and names that they cannot know.
import { beforeAll, describe, expect, test } from 'vitest';
import { freshNamespace } from '../support/cluster.ts';
import { keepsToSettings, runAgent } from '../support/harnesses.ts';
import { shellCall } from '../support/models.ts';

let namespace: string;
beforeAll(async () => {
  namespace = await freshNamespace();
});

const outputSchema = {
  type: 'object',
  properties: { ok: { type: 'boolean' } },
  required: ['ok'],
  additionalProperties: false,
};

describe.concurrent('a harness has its shell and no more, and keeps to the effort and the limits', () => {
  test.for([
    ['claude-code#claude-opus-5-6', 'low', 64_000, 600_000],
    ['claude-code#claude-haiku-4-5', undefined, 8000, 115_000],
    ['claude-code#local-messages', 'low', 8000, 115_000],
    ['codex#gpt-6.2-sol', 'high', 64_000, 600_000],
    ['codex#gpt-6.3-astra', 'high', 8000, 115_000],
    ['codex#gpt-5.5', 'high', 64_000, 600_000],
    ['codex#local-responses', 'high', 8000, 115_000],
  ])('%s', (row) => keepsToSettings(namespace, row));
});

describe.concurrent('without a shell', () => {
  test.for([
    [[], []],
    [['read'], ['read']],
    [['edit'], ['apply_patch', 'edit']],
  ])('Codex with %j offers a current model %j, and runs no command', async ([tools, offered]) => {
    const turns = [shellCall('codex', 'echo "ran $((6 * 7))"'), { text: '{"ok":true}' }];
    const { result, requests } = await runAgent(
      namespace,
      `only-${tools.length}${tools}`,
      'codex#gpt-6.3-astra',
      turns,
      {
        tools,
        outputSchema,
      },
    );
    expect(result).toMatchObject({ exitCode: 0, output: '{"ok":true}' });
    expect(requests[0].tools.toSorted()).toEqual(offered);
    expect(requests[0].body.text.format).toMatchObject({ strict: true, schema: outputSchema });
    expect(JSON.stringify(requests)).not.toContain('ran 42');
  });
});

describe.concurrent("Claude Code's verdict", () => {
  const give = (name, ...texts) =>
    runAgent(
      namespace,
      name,
      'claude-code#claude-opus-5-6',
      texts.map((text) => ({ text })),
      { outputSchema },
    );

  test.for([
    ['prose', 'All is well.'],
    ['misfit', '{"ok":"yes"}'],
  ])('is mended after %s', async ([name, first]) => {
    expect((await give(name, first, '{"ok":true}')).result).toMatchObject({ exitCode: 0, output: '{"ok":true}' });
  });

  test('is invalid if it never fits', async () => {
    expect((await give('never', '{"ok":"yes"}')).result).toMatchObject({
      reason: 'InvalidVerdict',
      message: expect.stringContaining('output/ok must be boolean'),
    });
  });
});
