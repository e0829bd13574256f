// What a harness does depends on the model's name, so each meets current names and names that it cannot know.
import { beforeAll, describe, expect, test } from 'vitest';
import { freshNamespace } from '../support/cluster.ts';
import { requestsFor, script, settingsIn, shellCall } from '../support/models.ts';
import { startRun } from '../support/runs.ts';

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

async function work(name, harness, turns, fields = {}) {
  const model = script(turns);
  // A harness that shortens its conversation drops the prompt.
  const agent = { harness, prompt: model.marker, instructions: model.marker, ...fields };
  const run = await startRun(namespace, name.replace(/\W/g, '-'), { steps: [{ name: 'work', agent }] });
  await run.finished();
  const [{ result }] = await run.events('AttemptEnded');
  return { result, requests: await requestsFor(model) };
}

const SHELL = { 'claude-code': ['Bash'], codex: ['exec_command', 'write_stdin'], opencode: ['bash'] };

describe('a harness has its shell and no more, and keeps to the effort and the limits', () => {
  // The third answer reports so much input that only a window of a million tokens has room left.
  test.for([
    ['claude-code#claude-opus-5-6', 'low', 64_000, 600_000],
    ['claude-code#claude-haiku-4-5', undefined, 8000, 115_000],
    ['claude-code#local-messages', 'low', 8000, 115_000],
    ['codex#gpt-6.2-sol', 'high', 64_000, 600_000],
    ['codex#gpt-6.3-astra', 'high', 8000, 115_000],
    ['codex#gpt-5.5', 'high', 64_000, 600_000],
    ['codex#local-responses', 'high', 8000, 115_000],
    ['opencode#claude-opus-5-6', 'low', 64_000, 600_000],
    ['opencode#claude-haiku-4-5', undefined, 8000, 115_000],
    ['opencode#local-messages', 'low', 8000, 115_000],
    ['opencode#gpt-6.2-sol', 'high', 64_000, 600_000],
    ['opencode#local-responses', 'high', 8000, 115_000],
    ['opencode#qwen3-coder', 'high', 8000, 115_000],
  ])('%s', async ([pair, effort, maxOutput, input]) => {
    const [harness] = pair.split('#');
    const run = (n) => shellCall(harness, `echo "ran $((${n} * 7))"`);
    const turns = [run(6), run(7), { ...run(8), usage: { input } }, { text: 'Finished.' }];
    const { result, requests } = await work(pair, pair, turns, { tools: ['shell'], effort: effort ?? 'low' });

    expect([result.reason, result.message, result.agent.toolCalls]).toEqual(['', undefined, { shell: 3 }]);
    expect(requests[0].tools.toSorted()).toEqual(SHELL[harness]);
    expect(settingsIn(requests[0])).toEqual({ effort, maxOutput });
    expect(JSON.stringify(requests[1].body)).toContain('ran 42');
    expect(requests.length > turns.length, 'it asks for a summary').toBe(input < 600_000);
  });
});

describe('without a shell', () => {
  test.for([
    [[], []],
    [['read'], ['read']],
    [['edit'], ['apply_patch', 'edit']],
  ])('Codex with %j offers a current model %j, and runs no command', async ([tools, offered]) => {
    const turns = [shellCall('codex', 'echo "ran $((6 * 7))"'), { text: '{"ok":true}' }];
    const { result, requests } = await work(`only-${tools.length}${tools}`, 'codex#gpt-6.3-astra', turns, {
      tools,
      outputSchema,
    });
    expect(result).toMatchObject({ exitCode: 0, output: '{"ok":true}' });
    expect(requests[0].tools.toSorted()).toEqual(offered);
    expect(requests[0].body.text.format).toMatchObject({ strict: true, schema: outputSchema });
    expect(JSON.stringify(requests)).not.toContain('ran 42');
  });
});

describe("Claude Code's verdict", () => {
  const give = (name, ...texts) =>
    work(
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

describe('an answer that is cut short names maxOutputTokens', () => {
  test.for(['claude-code#claude-haiku-4-5', 'codex#gpt-6.3-astra', 'opencode#qwen3-coder'])('%s', async (pair) => {
    const { result } = await work(`cut-${pair}`, pair, [{ text: 'Half an', cut: true, usage: { output: 8000 } }]);
    expect(result).toMatchObject({ reason: 'HarnessFailed', message: expect.stringMatching(/8000.*maxOutputTokens/) });
  });
});
