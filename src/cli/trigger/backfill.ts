import { timeText } from '../../api/schedule.ts';
import { backfillTimes } from '../../evaluation/firing.ts';
import type { Period } from '../../protocol/firing.ts';
import { plural } from '../../views/text/format.ts';
import { print, printJson } from '../terminal.ts';
import { deliveriesCommand, type Place, requireTrigger } from './place.ts';

export async function backfill(place: Place, { from, to, dryRun }: Period & { dryRun?: boolean }): Promise<void> {
  const trigger = await requireTrigger(place);
  const times: Array<{ time: string; isNew?: boolean }> = dryRun
    ? backfillTimes(trigger, { from, to }, Date.now()).map((time) => ({ time: timeText(time) }))
    : (await place.records.backfill(place.name, { from, to })).times;
  if (place.asJson) return printJson({ times });
  if (times.length === 0) return print([`The schedule has no past time from ${from} to ${to}.`], process.stderr);
  if (dryRun) return print(times.map(({ time }) => time));
  print(times.map(({ time, isNew }) => `${time}   ${isNew ? 'queued' : 'has its Run already'}`));
  const queued = plural(times.filter(({ isNew }) => isNew).length, 'time');
  print([`Queued ${queued}. To see the Runs: ${deliveriesCommand(place)}`], process.stderr);
}
