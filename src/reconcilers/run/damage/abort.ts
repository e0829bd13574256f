import type { RunIdentity } from '../../../api/pinned.ts';
import { isFinished, type RunStatus } from '../../../api/run.ts';
import { abortEvents, abortedStatus, endingIn } from '../../../engine/abort.ts';
import { apply } from '../../../engine/apply.ts';
import type { RunState } from '../../../engine/state.ts';
import { projectStatus } from '../../../engine/status.ts';
import type { Ending, RefusedOrigin, RunEvent } from '../../../protocol/events.ts';
import type { Context } from '../../context.ts';
import { readRecord } from './reading.ts';

/** Whether a record ends in a way that leaves the engine nothing to do: it was aborted, or never started. */
export const isClosed = ({ abort, ending, graph }: RunState): boolean =>
  ending !== undefined && (abort !== undefined || graph.nodes.length === 0);

/** The status of a Run whose record has an ending. `shown` is the one that it has had so far. */
export function finalStatus(state: RunState, shown: RunStatus): RunStatus {
  const { ending, abort, graph, seq } = state;
  if (isFinished(shown.phase) || !ending) return shown;
  const knowsMore = shown.steps && (abort?.lost || graph.nodes.length === 0);
  return { ...(knowsMore ? abortedStatus(shown, ending) : projectStatus(state)), recordLength: seq };
}

export interface Closing {
  ending: Ending;
  /** Whether more has happened than the record holds. */
  isLost: boolean;
  shown: RunStatus;
  /** For a Run that turns out to have no record. */
  origin?: RefusedOrigin;
}

/**
 * Gives a record its ending without asking the engine, which may be what failed, and sets aside whatever does not
 * fold. A Run that had finished keeps its own ending.
 */
export async function closeRecord(
  context: Context,
  run: RunIdentity,
  closing: Closing,
): Promise<{ status: RunStatus; state?: RunState }> {
  const { record, metrics, now } = context;
  const { shown, origin } = closing;
  const meter = metrics.meter(run);
  const { state, isDamaged } = await readRecord(context, run.uid, meter.recall);
  const earlier = endingIn(shown);
  const ending = earlier ?? { ...closing.ending, at: now() };

  let events: RunEvent[] = [];
  if (state && !state.ending) events = abortEvents(ending, closing.isLost || isDamaged || earlier ? shown : undefined);
  // Of a deleted Run without a summary, nothing would ever be read or deleted.
  else if (!state && !earlier && shown.phase) events = [{ type: 'RunRefused', ...ending, origin }];
  await record.events[isDamaged ? 'replaceFrom' : 'append'](run, state?.seq ?? 0, events);

  // An earlier ending was counted when it happened.
  for (const event of events) meter[earlier ? 'recall' : 'count'](event);
  if (!state) return { status: earlier ? shown : { ...abortedStatus(shown, ending), recordLength: events.length } };
  for (const event of events) apply(state, event);
  return { status: finalStatus(state, shown), state };
}
