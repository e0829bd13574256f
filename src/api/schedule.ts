// The times of a schedule. Croner only matches a clock's readings, as if in UTC. Which moment a reading stands for is
// decided here, because croner moves a skipped time by the length of the gap, and not to its end.

import { Cron } from 'croner';
import { LRUCache } from 'lru-cache';
import { type Problem, quote } from './problem.ts';
import { didYouMean } from './suggest.ts';
import type { Schedule } from './trigger.ts';

const DAY_MS = 86_400_000;
const OFFSET = /GMT(?:([+-])(\d\d):(\d\d)(?::(\d\d))?)?$/;

const patterns = new LRUCache<string, Cron>({
  max: 1000,
  // Kubernetes' CronJobs take `5/10` too.
  memoMethod: (cron) => new Cron(cron.trim(), { utcOffset: 0, sloppyRanges: true }),
});

const zones = new LRUCache<string, Intl.DateTimeFormat>({
  max: 1000,
  memoMethod: (timeZone) => new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }),
});

function offsetAt(zone: string, time: number): number {
  if (zone === 'UTC') return 0;
  const [, sign, hours = 0, minutes = 0, seconds = 0] = OFFSET.exec(zones.memo(zone).format(time)) ?? [];
  return (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

/** The first moment at which the zone's clock shows this reading, or else jumps past it. */
function momentOf(zone: string, reading: number): number {
  const [before, after] = [offsetAt(zone, reading - DAY_MS), offsetAt(zone, reading + DAY_MS)];
  const fitting = [before, after].find((offset) => offsetAt(zone, reading - offset) === offset);
  if (fitting !== undefined) return reading - fitting;
  let [early, late] = [reading - after, reading - before];
  while (late - early > 1000) {
    const middle = early + Math.floor((late - early) / 2000) * 1000;
    if (offsetAt(zone, middle) === before) early = middle;
    else late = middle;
  }
  return late;
}

/** A valid schedule's times after a moment, in order, in milliseconds since 1970. */
export function* timesAfter({ cron, timeZone = 'UTC' }: Schedule, after: number): Generator<number, undefined> {
  const pattern = patterns.memo(cron);
  const next = (reading: number) => pattern.nextRun(new Date(reading))?.getTime();
  let last = after;
  for (let reading = next(after + offsetAt(timeZone, after)); reading !== undefined; reading = next(reading)) {
    const time = momentOf(timeZone, reading);
    if (time <= last) continue;
    last = time;
    yield time;
  }
}

/** A scheduled time as `event.time` has it. */
export const timeText = (time: number): string => new Date(time).toISOString().replace('.000Z', 'Z');

const FORM = 'Write minute, hour, day, month and weekday, as in "30 6 * * MON-FRI"; seconds may come first.';
const NICKNAMES = ['@hourly', '@daily', '@midnight', '@weekly', '@monthly', '@yearly', '@annually'];

function cronFault(cron: string): string | undefined {
  const fields = cron.trim().split(/\s+/);
  const [first = ''] = fields;
  if (/^(CRON_)?TZ=/.test(first)) return 'Put the zone into "timeZone", and leave only the times here.';
  if (first.startsWith('@')) {
    if (!NICKNAMES.includes(cron.trim())) return `${quote(cron)} is not one of ${NICKNAMES.join(', ')}. ${FORM}`;
  } else if (fields.length < 5 || fields.length > 6 || cron.includes(':')) {
    return `${quote(cron)} is no cron expression. ${FORM}`;
  }
  try {
    if (patterns.memo(cron).nextRun(new Date(0))) return undefined;
    return `${quote(cron)} never comes. Choose a day that the month has.`;
  } catch (error) {
    return `${quote(cron)} cannot be read: ${(error as Error).message.replace(/^CronPattern: |\.$/g, '')}. ${FORM}`;
  }
}

function zoneFault(zone: string): string | undefined {
  try {
    zones.memo(zone);
    return undefined;
  } catch {
    const mend = didYouMean(zone, Intl.supportedValuesOf('timeZone')) || ' Write a name such as "Europe/Berlin".';
    return `${quote(zone)} is no time zone.${mend}`;
  }
}

/** The paths start at the schedule. */
export function scheduleFaults({ cron, timeZone }: Partial<Schedule>): Problem[] {
  const faults = { cron: cron && cronFault(cron), timeZone: timeZone === undefined ? undefined : zoneFault(timeZone) };
  return Object.entries(faults).flatMap(([field, message]) => (message ? [{ path: [field], message }] : []));
}
