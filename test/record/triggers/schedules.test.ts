import { expect, test } from 'vitest';
import { TRIGGERS } from '../../../src/api/kinds.ts';
import { ANNOTATIONS } from '../../../src/api/names.ts';
import { timeText } from '../../../src/api/schedule.ts';
import { arrivalAt } from '../../../src/reconcilers/trigger/due.ts';
import { eventually, World } from '../world.ts';
import { addTrigger } from './support.ts';

const HOUR = 3_600_000;
const run = { workflowRef: { name: 'absent' }, arguments: { time: '{{ event.time }}' } };
const timesOf = (trigger) => trigger.runs().map(({ spec }) => spec.arguments.time);

test('no second is lost or doubled by restarts, even those before the status is written', async () => {
  const world = new World();
  const trigger = await addTrigger(world, 'tick', { schedule: { cron: '* * * * * *' }, run });
  const first = Math.floor(Date.parse(trigger.object().metadata.creationTimestamp) / 1000 + 1) * 1000;
  for (const count of [1, 8, 15]) {
    await eventually(() => expect(timesOf(trigger).length).toBeGreaterThanOrEqual(count));
    await world.whileStopped(() => {
      world.skewMs += 7000;
      if (count === 8) world.objects.update(TRIGGERS, trigger.object().metadata, (it) => delete it.status);
    });
  }
  await world.stop();
  const times = timesOf(trigger).sort();
  expect(times).toEqual(times.map((_, at) => timeText(first + at * 1000)));
});

test('an outage is caught up as far as catchUpSecs reaches, and a suspension is not', async () => {
  const world = new World();
  await world.stop();
  // Half an hour from now, so that the time that this test takes plays no part.
  const first = Math.floor(Date.now() / 60_000) * 60_000 + HOUR / 2;
  const schedule = { cron: `${new Date(first).getUTCMinutes()} * * * *`, catchUpSecs: 7200 };
  const trigger = await addTrigger(world, 'hourly', { schedule, run });
  const hour = (count) => timeText(first + count * HOUR);
  world.skewMs = 4 * HOUR;
  world.start();
  await trigger.shows({ nextAt: hour(4), lastError: { reason: 'TooLate', message: expect.stringContaining(hour(1)) } });
  await trigger.outcome(hour(3));
  const results = (await trigger.deliveries()).map(({ outcome }) => outcome.result);
  expect(results).toEqual(['Missed', 'Missed', 'Started', 'Started']);

  const backfill = (count) =>
    world.record.deliveries.add(trigger.object(), { ...arrivalAt(first + count * HOUR), by: 'ann' });
  expect([await backfill(1), await backfill(2)]).toMatchObject([{ isNew: true }, { isNew: false }]);
  await trigger.outcome(hour(1));

  trigger.edit({ suspend: true });
  await trigger.shows({ conditions: [{ status: 'True', reason: 'Suspended' }] });
  expect(trigger.object().status.nextAt).toBeUndefined();
  world.skewMs = 6 * HOUR;
  trigger.edit({ suspend: false }, { [ANNOTATIONS.scheduledSince]: new Date(Date.now() + 6 * HOUR).toISOString() });
  await trigger.shows({ nextAt: hour(6) });
  expect(timesOf(trigger).sort()).toEqual([hour(1), hour(2), hour(3)]);
});
