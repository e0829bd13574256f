import { expect, test } from 'vitest';
import { apply, freshNamespace } from './support/cluster.ts';
import { resource, runNamed } from './support/runs.ts';

test('Runs that are applied together queue in their order, and a newer one replaces the Run under way', async () => {
  const namespace = await freshNamespace();
  const workflow = { concurrency: { group: 'g' }, steps: [{ name: 'work', script: 'exec sleep 600', graceSecs: 1 }] };
  const quick = { ...workflow, steps: [{ name: 'pause', wait: { secs: 0 } }] };
  await apply(namespace, resource('Run', 'busy', { workflow }));
  const busy = runNamed(namespace, 'busy');
  await busy.reaches('work', 'Running');

  const names = ['e', 'd', 'c', 'b', 'a'];
  await apply(
    namespace,
    resource('Run', 'f', { workflow: quick, concurrency: { group: 'g', onConflict: 'replace' } }),
    ...names.map((name) => resource('Run', name, { workflow: quick })),
  );
  await runNamed(namespace, 'a').succeeds();
  const [stopped, ...rest] = await Promise.all(
    ['busy', 'f', ...names].map((name) => runNamed(namespace, name).finished()),
  );
  expect(stopped).toMatchObject({ phase: 'Cancelled', reason: 'Superseded', message: expect.stringContaining('"f"') });
  const times = [stopped, ...rest].flatMap(({ startedAt, finishedAt }) => [startedAt, finishedAt]);
  expect(times).toEqual(times.toSorted());
  expect(rest.map(({ phase }) => phase)).toEqual(Array(6).fill('Succeeded'));
});
