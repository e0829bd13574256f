import { ANNOTATIONS } from '../../api/names.ts';
import { timesAfter, timeText } from '../../api/schedule.ts';
import { DEFAULT_CATCH_UP_SECS, type Schedule, type Trigger } from '../../api/trigger.ts';
import type { Arrival } from '../../protocol/deliveries.ts';

/** No time is acted on in the very millisecond, so one that is less late than this was not missed. */
const ON_TIME_SECS = 5;
/** How many missed times are listed after one outage, and how many due ones are stored in one pass. */
const MOST_TIMES = 100;

/** The event of a scheduled time. A backfill stores the same, with `by`, so that no time runs twice. */
export const arrivalAt = (time: number): Arrival => ({
  id: timeText(time),
  type: 'schedule',
  eventJson: JSON.stringify({ time: timeText(time) }),
});

/** The moment up to which nothing is due: the Trigger's creation, the last change of its times, or what is stored. */
export function scheduledUntil({ metadata, status }: Trigger): number {
  const marks = [
    metadata.creationTimestamp,
    metadata.annotations?.[ANNOTATIONS.scheduledSince],
    status?.scheduledUntil,
  ];
  return Math.max(...marks.map((mark) => Date.parse(mark ?? '') || 0));
}

/** What to store for the times after `until`, and up to which moment that deals with them. */
export function dueTimes(schedule: Schedule, until: number, now: number): { arrivals: Arrival[]; until: number } {
  const { catchUpSecs = DEFAULT_CATCH_UP_SECS } = schedule;
  const tooLate = Math.max(until, now - Math.max(catchUpSecs, ON_TIME_SECS) * 1000 - 1);
  const between = (after: number, last: number, most: number) => {
    const times: number[] = [];
    for (const time of after < last ? timesAfter(schedule, after).take(most) : []) {
      if (time > last) break;
      times.push(time);
    }
    return times;
  };
  const [missed, due] = [between(until, tooLate, MOST_TIMES + 1), between(tooLate, now, MOST_TIMES)];
  const miss = (time: number, at: number): Arrival => {
    const hasMore = at === MOST_TIMES - 1 && missed.length > MOST_TIMES;
    const which = `${timeText(time)}${hasMore ? `, and every later time up to ${timeText(tooLate)},` : ''}`;
    const message = `${which} was missed by more than catchUpSecs (${catchUpSecs}). "sluice trigger backfill" runs it.`;
    return { ...arrivalAt(time), outcome: { result: 'Missed', reason: 'TooLate', message } };
  };
  return {
    arrivals: [...missed.slice(0, MOST_TIMES).map(miss), ...due.map(arrivalAt)],
    until: due.at(-1) ?? (missed.length > 0 ? tooLate : until),
  };
}
