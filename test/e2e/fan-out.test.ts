import { afterAll, beforeAll, expect, test } from 'vitest';
import { freshNamespace, kubectl } from './support/cluster.ts';
import { sluice, startRun } from './support/runs.ts';

let namespace = '';
beforeAll(async () => {
  namespace = await freshNamespace();
});
afterAll(() => kubectl(['delete', 'namespace', namespace, '--wait=false']));

const stdout = async (...args: string[]) => (await sluice(namespace, args)).stdout;

test.concurrent('scripts over an argument: each item is retried alone, and results keep their order', async () => {
  const script = `echo {{ item }}
    if [ {{ item }} = flaky ] && mkdir /workspace/tried 2>/dev/null; then echo oops; exit 3; fi
    printf '{"length": %s}' {{ item | length }} > "$SLUICE_OUTPUT"`;
  const workflow = {
    workspace: {},
    arguments: [{ name: 'names', type: 'list' }],
    steps: [{ name: 'each', forEach: { items: '{{ args.names }}' }, retry: { limit: 1 }, script }],
  };
  const run = await startRun(namespace, 'scripts', workflow, { names: ['flaky', 'a $(b)'] });
  await run.succeeds();
  const events = await run.events();
  expect(JSON.parse(events.find(({ type }) => type === 'VisitEnded').result.output)).toEqual({
    results: [
      { item: 'flaky', exit_code: 0, reason: '', output: { length: 5 } },
      { item: 'a $(b)', exit_code: 0, reason: '', output: { length: 6 } },
    ],
    succeeded: 2,
    failed: 0,
  });
  const attempts = events.filter(({ type }) => type === 'AttemptStarted').map((it) => `${it.item}/${it.attempt}`);
  expect(attempts.sort()).toEqual(['0/1', '0/2', '1/1']);
  expect(await stdout('logs', 'scripts', 'each', '-f')).toBe('flaky\na $(b)\n');
  expect(await stdout('logs', 'scripts', 'each', '--item', '0', '--attempt', '1')).toBe('flaky\noops\n');
  expect(await stdout('why', 'scripts', 'each')).toContain('Attempt 1 of each[0] failed with exit code 3');
  expect(await stdout('logs', 'scripts', 'each[1]')).toBe('a $(b)\n');
  expect(await stdout('get', 'scripts')).toMatch(/^each\[1\] +Succeeded +0 +"a \$\(b\)"$/m);
  expect(await stdout('replay', 'scripts')).toContain('agrees');
  await run.leavesNoPods();
});

test.concurrent('numbers reach their items as a script wrote them', async () => {
  const numbers = ['9007199254740993', '0.0000001', '3.0'];
  const run = await startRun(namespace, 'numbers', {
    steps: [
      { name: 'list', script: `echo '[${numbers}]' > "$SLUICE_OUTPUT"`, next: ['each'] },
      { name: 'each', forEach: { items: '{{ steps.list.output }}' }, script: 'echo {{ item }}' },
    ],
    outputs: { seen: '{{ steps.each.stdout }}' },
  });
  expect((await run.succeeds()).outputs.seen).toBe(`${numbers.join('\n')}\n`);
});
