import { expect, onTestFinished, test, vi } from 'vitest';
import { secretReader } from '../../../src/controller/secrets.ts';

test.each([
  ['that has only just expired is used while it is read again', 3500, 'old'],
  ['that expired longer ago is read again first', 4500, 'new'],
])('a value %s', async (_case, ms, value) => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(1000);
  onTestFinished(() => clock.mockRestore());
  const answers = ['old', 'new'].map((it) => ({ data: { key: btoa(it) } }));
  const read = secretReader({ get: async () => answers.shift() });
  await read('team', 'hooks', 'key');
  clock.mockReturnValue(1000 + ms);
  // The cache remembers the time for a millisecond.
  await new Promise((resolve) => setTimeout(resolve, 5));
  expect(await read('team', 'hooks', 'key')).toBe(value);
  expect(answers).toEqual([]);
});
