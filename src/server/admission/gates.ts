import { ANNOTATIONS } from '../../api/names.ts';
import type { Run } from '../../api/run.ts';
import { openGates } from '../../engine/gates.ts';
import { fold } from '../../engine/state.ts';
import type { EventStore } from '../../record/events.ts';
import type { Submitted } from './review.ts';

/** The stored Run, with the gates of its record if the update answers one for which the status has no room. */
export async function withAnsweredGates(old: Run, next: Submitted, store: Pick<EventStore, 'read'>): Promise<Run> {
  if (!old.status?.gatesTruncated) return old;
  const listed = new Set(old.status.gates?.map(({ step }) => ANNOTATIONS.gatePrefix + step));
  const keys = Object.keys({ ...old.metadata.annotations, ...next.metadata.annotations });
  if (keys.every((key) => !key.startsWith(ANNOTATIONS.gatePrefix) || listed.has(key))) return old;
  const events = await Array.fromAsync(store.read(old.metadata.uid));
  return events.length === 0 ? old : { ...old, status: { ...old.status, gates: openGates(fold(events)) } };
}
