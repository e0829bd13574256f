import { expect, test } from 'vitest';
import { freshNamespace } from './support/cluster.ts';
import { script } from './support/models.ts';
import { startRun } from './support/runs.ts';

test("an agent waits out its provider's rate limit and overload in one attempt, and pays for neither", async () => {
  const turns = [{ error: { status: 429 } }, { error: { status: 529, type: 'overloaded_error' } }, { text: 'Fine.' }];
  const agent = { harness: 'mini#small', prompt: script(turns).marker };
  const run = await startRun(await freshNamespace(), 'busy', { steps: [{ name: 'work', agent }] });
  expect((await run.succeeds()).usage.tokens).toBe(110);
  const reasons = (await run.events('AttemptWaiting')).map(({ reason }) => reason);
  expect(reasons.slice(-3)).toEqual(['ProviderRateLimited', 'ProviderUnavailable', '']);
  expect(await run.events('AttemptStarted')).toHaveLength(1);
  expect((await run.logs('work')).stdout).toContain('Fine.');
});
