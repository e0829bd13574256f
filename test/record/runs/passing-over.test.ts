import { expect, test } from 'vitest';
import { gate, World } from '../world.ts';
import { script, startRun } from './support.ts';

test('a gate and a step are passed over without a question or an attempt, and the Run knows its address', async () => {
  const world = new World({ runUrl: 'https://ci.example.com/{name}' });
  world.reports.set('build', {}).set('ship', {});
  const run = await startRun(world, 'passing', {
    steps: [
      script('build', { next: ['approve'] }),
      gate('approve', { if: 'steps.build.exit_code != 0', next: ['ship'] }),
      script('ship'),
      script('alert', { alwaysRun: true, if: 'run.phase == "Failed"' }),
    ],
    outputs: { told: '{{ run.url }} {{ run.phase }}' },
  });
  await run.succeeds();
  const passedOver = { phase: 'Skipped', reason: 'ConditionFalse' };
  await world.shows('passing', {
    steps: [{ phase: 'Succeeded' }, passedOver, { phase: 'Succeeded' }, passedOver],
    outputs: { told: 'https://ci.example.com/passing Succeeded' },
  });
  expect((await run.events('AttemptStarted')).map(({ step }) => step)).toEqual(['build', 'ship']);
  await run.replays();
});
