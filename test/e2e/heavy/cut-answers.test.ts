import { beforeAll, expect, test } from 'vitest';
import { freshNamespace } from '../support/cluster.ts';
import { runAgent } from '../support/harnesses.ts';

let namespace: string;
beforeAll(async () => {
  namespace = await freshNamespace();
});

test.concurrent.for(['claude-code#claude-haiku-4-5', 'codex#gpt-6.3-astra', 'opencode#qwen3-coder'])(
  '%s fails with an answer that is cut short, and names maxOutputTokens',
  async (pair) => {
    const { result } = await runAgent(namespace, pair, pair, [{ text: 'Half an', cut: true, usage: { output: 8000 } }]);
    expect(result).toMatchObject({ reason: 'HarnessFailed', message: expect.stringMatching(/8000.*maxOutputTokens/) });
  },
);
