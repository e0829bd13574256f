import { LIMITS } from '../api/limits.ts';
import { isMap, quote } from '../api/problem.ts';
import { timesAfter, timeText } from '../api/schedule.ts';
import { EVENT_FIELDS, sourcesOf, type Trigger } from '../api/trigger.ts';
import type { Arrival, Delivery } from '../protocol/deliveries.ts';
import type { Period } from '../protocol/firing.ts';
import { forkOf } from './forks.ts';
import { parseExactly } from './json.ts';

/** What somebody asked of a Trigger by hand cannot be done. The message says what to do. */
export class CannotFire extends Error {}

const MANUAL = 'manual';

function fieldsIn(eventJson: string): Record<string, unknown> {
  let event: unknown;
  try {
    event = parseExactly(eventJson);
  } catch (error) {
    throw new CannotFire(`The event is not JSON: ${(error as Error).message}`);
  }
  if (isMap(event) && eventJson.trimStart().startsWith('{')) return event;
  throw new CannotFire('The event has to be a JSON object.');
}

/**
 * The event for a Trigger that is fired by hand: the given fields, and defaults for the others. Its id is never the
 * event's own, so it cannot use up the id of a scheduled time or of a sender's delivery.
 */
export function madeUpArrival({ spec }: Trigger, uuid: string, eventJson = '{}', now = Date.now()): Arrival {
  const [source = 'schedule'] = sourcesOf(spec);
  const [given, known] = [fieldsIn(eventJson), Object.keys(EVENT_FIELDS[source])];
  const unknown = Object.keys(given).find((field) => !known.includes(field));
  if (unknown !== undefined) {
    const mend =
      source === 'webhook' ? ` Put a sender's payload under "body", as in {"type": "push", "body": {…}}.` : '';
    throw new CannotFire(`This Trigger's event has no field ${quote(unknown)}. It has ${known.join(', ')}.${mend}`);
  }
  const id = `${MANUAL}-${uuid}`;
  const defaults = {
    schedule: { time: timeText(now - (now % 1000)) },
    webhook: { type: MANUAL, id, actor: '', body: {}, headers: {} },
    runs: { type: spec.runs?.events[0], run: {} },
  }[source];
  const event: Record<string, unknown> = { ...defaults, ...given };
  const { type = MANUAL, actor = '' } = event;
  if (typeof type !== 'string' || typeof actor !== 'string') {
    throw new CannotFire(`The event's "type" and "actor" have to be strings.`);
  }
  const fork = spec.webhook && forkOf(spec.webhook.provider, JSON.parse(eventJson).body);
  return { id, type, eventJson: JSON.stringify(event), fork, ...(actor && { actor }) };
}

/** A stored delivery as it first arrived. */
export function arrivalAgain({ id, type, eventJson, actor, fork, cause }: Delivery): Arrival {
  if (eventJson !== undefined) return { id, type, eventJson, actor, fork, cause };
  throw new CannotFire(
    `The event of ${quote(id)} is gone, since only the newest ${LIMITS.keptPayloads} are kept, and those only for a time. Have its sender send it again.`,
  );
}

/** The times of a valid Trigger that a backfill runs. Those to come are left to the schedule. */
export function backfillTimes({ metadata, spec: { schedule } }: Trigger, period: Period, now: number): number[] {
  if (!schedule) throw new CannotFire(`The Trigger ${quote(metadata.name)} has no schedule, and so no past times.`);
  const [from, to] = [Date.parse(period.from), Date.parse(period.to)];
  if (from > to) throw new CannotFire(`The period begins at ${timeText(from)}, after its end at ${timeText(to)}.`);
  const times: number[] = [];
  for (const time of timesAfter(schedule, from - 1)) {
    if (time > Math.min(to, now)) break;
    if (times.length === LIMITS.backfillTimes) {
      const last = timeText(times.at(-1) ?? from);
      throw new CannotFire(
        `One backfill runs ${LIMITS.backfillTimes} times at most. Go to ${last} first, and then on from there.`,
      );
    }
    times.push(time);
  }
  return times;
}
