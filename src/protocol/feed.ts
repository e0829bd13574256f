// The feed lists the milestones of all Runs in one order. A reader goes on from the last position that it has dealt with.
import type { RunIdentity } from '../api/pinned.ts';
import type { RunEventType } from '../api/trigger.ts';
import type { RunEvent } from './events.ts';

/** Points to an event in a Run's record. */
export interface Milestone {
  run: RunIdentity;
  seq: number;
  type: RunEventType;
  /** In milliseconds since the epoch. */
  at: number;
}

/** Positions count from 1 and have no gaps. An entry never shows before one with a lower position does. */
export interface FeedEntry extends Milestone {
  position: number;
}

function typeOf(event: RunEvent): RunEventType | undefined {
  // A Run in a concurrency group has its record before its turn.
  if (event.type === 'GroupEntered' || (event.type === 'RunStarted' && !event.concurrency)) return 'Started';
  if (event.type === 'GateOpened') return 'GateOpened';
  return event.type === 'RunEnded' || event.type === 'RunRefused' ? event.phase : undefined;
}

/** The milestones among events, of which the first has the place `seq`. */
export function milestonesIn({ namespace, name, uid }: RunIdentity, seq: number, events: RunEvent[]): Milestone[] {
  return events.flatMap((event, index) => {
    const type = typeOf(event);
    return type ? { run: { namespace, name, uid }, seq: seq + index, type, at: event.at } : [];
  });
}
