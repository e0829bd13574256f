import { expect, test } from 'vitest';
import { RUNS } from '../../../src/api/kinds.ts';
import { eventually, World } from '../world.ts';

test("the installer's default deletes Runs but for a GitOps tool's, and filters find them past the limit", async () => {
  const world = new World({ retention: { runSecs: 1 } });
  const workflow = { steps: [{ name: 'pause', wait: { secs: 0 } }] };
  const runs = {
    web: [{ 'example.com/team': 'web' }, {}],
    stopped: [{}, { cancel: true }],
    tracked: [{ 'kustomize.toolkit.fluxcd.io/name': 'apps' }, {}],
    lasting: [{}, { ttlSecsAfterFinished: 3600 }],
    last: [{}, {}],
  };
  for (const [name, [labels, spec]] of Object.entries(runs)) {
    await world.objects.create(RUNS, {
      kind: 'Run',
      metadata: { namespace: 'team', name, labels },
      spec: { workflow, ...spec },
    });
    await eventually(async () => expect((await world.record.runs.find('team', name)).status.finishedAt).toBeDefined());
  }
  await eventually(() =>
    expect(world.objects.all(RUNS).map(({ metadata }) => metadata.name)).toEqual(['tracked', 'lasting']),
  );

  const listed = async (limit, filter) =>
    (await world.record.runs.list('team', limit, {}, filter)).map(({ name }) => name);
  expect(await listed(1, { selector: 'example.com/team=web' })).toEqual(['web']);
  expect(await listed(1, { phases: ['Cancelled', 'Failed'] })).toEqual(['stopped']);
  expect(await listed(9, { workflow: 'other' })).toEqual([]);
  const since = (await world.record.runs.find('team', 'lasting')).createdAt;
  expect(await listed(9, { since })).toEqual(['last', 'lasting']);
});
