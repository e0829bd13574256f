import { execFile } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createSandbox } from '../../../src/sandbox/index.ts';
import { scope } from '../../unit/conditions/scope.ts';

const children = [];
subscribe('child_process', (event) => children.push(event.process));

const holds = { ok: true, value: { result: true } };
const failing = new URL('./failing-worker.mjs', import.meta.url);

function open(options = {}) {
  children.length = 0;
  const sandbox = createSandbox(options);
  onTestFinished(() => sandbox.close());
  return sandbox;
}

test('one process starts with the first request, holds no environment, and answers each caller', async () => {
  const sandbox = open();
  expect(children).toHaveLength(0);
  const outcomes = await Promise.all([1, 2, 3].map((visit) => sandbox.condition('visit == 2', { ...scope, visit })));
  expect(outcomes.map(({ value }) => value.result)).toEqual([false, true, false]);
  expect(children).toHaveLength(1);
  expect(readFileSync(`/proc/${children[0].pid}/environ`, 'utf8')).not.toContain('PATH=');
});

test('neither a frozen nor a killed process fails an expression', async () => {
  const sandbox = open({ cpuMs: 200 });
  await sandbox.condition('true', scope);
  const frozen = sandbox.condition('stdout.split().len == 2', scope);
  children[0].kill('SIGSTOP');
  await sleep(300);
  children[0].kill('SIGCONT');
  expect(await frozen).toMatchObject(holds);
  expect(children).toHaveLength(1);

  children[0].kill('SIGSTOP');
  const killed = sandbox.condition('true', scope);
  await sleep(10);
  children[0].kill('SIGKILL');
  expect(await killed).toMatchObject(holds);
  expect(children).toHaveLength(2);
});

test('a request that kills the process twice fails alone', async () => {
  const sandbox = open({ worker: failing });
  const [guilty, next] = await Promise.all([sandbox.condition('die', scope), sandbox.condition('true', scope)]);
  expect(guilty).toEqual({ ok: false, error: expect.stringContaining('twice: it was ended by SIGKILL') });
  expect(next).toMatchObject(holds);
});

test('a silent process is killed, and the request gets a new one', async () => {
  // Silence is counted in the ticks of an interval. With the test giving those, a slow start is not taken for it.
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const sandbox = open({ worker: failing, silenceMs: 1500 });
  await sandbox.condition('true', scope);
  const exit = once(children[0], 'exit');
  children[0].kill('SIGSTOP');
  const outcome = sandbox.condition('true', scope);
  await setImmediate();
  vi.advanceTimersByTime(3000);
  expect(await outcome).toMatchObject(holds);
  expect(await exit).toEqual([null, 'SIGKILL']);
});

test('a process that cannot start is not blamed on the expression', async () => {
  const sandbox = open({ worker: new URL('./missing.mjs', import.meta.url) });
  await expect(sandbox.condition('true', scope)).rejects.toThrow(/could not start.*Cannot find module/s);
});

test('closing ends the process and rejects what was waiting', async () => {
  const sandbox = open({ worker: failing });
  await sandbox.condition('true', scope);
  const waiting = Promise.allSettled([sandbox.condition('hang', scope), sandbox.condition('true', scope)]);
  await sleep(10);
  await sandbox.close();
  expect((await waiting).map(({ reason }) => reason.message)).toEqual(Array(2).fill('The sandbox is closed.'));
  expect(children.map((child) => child.signalCode)).toEqual(['SIGKILL']);
});

test('a program that never closes its sandbox gets its answer and exits', async () => {
  const program = `
    import { createSandbox } from '${new URL('../../../src/sandbox/index.ts', import.meta.url)}';
    console.log((await createSandbox().condition('true', {})).value.result);`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], {
    env: {},
    timeout: 50_000,
  });
  expect(stdout).toBe('true\n');
});
