import { beforeAll, expect, test } from 'vitest';
import { freshNamespace } from '../support/cluster.ts';
import { requestsFor, script } from '../support/models.ts';
import { sluice, startRun } from '../support/runs.ts';

/** Left to themselves, the harnesses give up on a request after five minutes. */
const WAIT_SECS = 310;

let namespace: string;
beforeAll(async () => {
  namespace = await freshNamespace();
});

test.concurrent.each(['claude-code#claude-opus-5-6', 'codex#gpt-6.2-sol', 'opencode#qwen3-coder'])(
  '%s sits through an overload event and a long rate limit',
  async (harness) => {
    const model = script([
      { error: { status: 529, type: 'overloaded_error', code: 'server_is_overloaded', inStream: 'before' } },
      { error: { status: 429, headers: { 'retry-after': `${WAIT_SECS}` } } },
      { text: 'Worth the wait.' },
    ]);
    const [name] = harness.split('#');
    const work = { name: 'work', agent: { harness, prompt: model.marker }, timeoutSecs: 2 * WAIT_SECS };
    const run = await startRun(namespace, name, { steps: [work] });
    await run.reaches('work', 'ProviderRateLimited', 'reason');
    expect((await sluice(namespace, ['get', name])).stdout).toMatch(/Waiting.*answered 429/s);

    expect((await run.succeeds()).usage.tokens).toBe(110);
    const { stdout, stderr } = await run.logs('work');
    expect(stdout).toBe('Worth the wait.');
    expect(stderr).toMatch(/again in 31\d s/);
    // One that had given up would have asked anew, and two of the three would have said so.
    expect(stderr).not.toMatch(/Trying the model again \(|Reconnecting/);
    const requests = await requestsFor(model);
    expect(requests.map(({ body }) => body)).toEqual(Array(3).fill(requests[0].body));
  },
);
