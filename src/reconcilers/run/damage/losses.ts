import { isFinished, type Run } from '../../../api/run.ts';
import type { RunState } from '../../../engine/state.ts';
import type { Pod } from '../caches/keys.ts';
import type { Observation } from '../observation/index.ts';
import { stampOf } from '../pods/stamp.ts';
import { type Fatal, recordLost } from './faults.ts';

/** What is known of a Run outside MongoDB. */
export interface Evidence {
  run: Run | undefined;
  pods: Pod[];
  /** The length of its record as this replica last saw it. */
  length: number;
}

/** Why a Run must not go on, or start, from what was just read of its record. */
export function lossIn(state: RunState | undefined, { run, pods, length }: Evidence): Fatal | undefined {
  if (state?.ending) return undefined;
  const { phase, startedAt, recordLength = 0 } = run?.status ?? {};
  const expected = Math.max(recordLength, length, ...pods.map(({ metadata }) => stampOf(metadata)));
  const hasBegun = expected > 0 || startedAt || isFinished(phase) || pods.length > 0;
  if (!state) return hasBegun ? recordLost('The Run has started, but its record is not in the database.') : undefined;
  if (state.seq >= expected && !isFinished(phase)) return undefined;
  return recordLost('The Run has gone further than its record shows, as after a restore of MongoDB.');
}

/**
 * A runner exits with 0 once it has had a command. If the record says that it had none, the record is older than the
 * Pod, by less than the status could show. Only the Pods that were there before the record was read can tell that.
 */
export function lossShownBy({ pods }: Observation, state: RunState, inherited: ReadonlySet<string>): Fatal | undefined {
  if (state.ending) return undefined;
  for (const name of inherited) {
    const [worker, pod] = [state.workers.get(name), pods.get(name)];
    const hasRun = pod?.state === 'Ended' && pod.reason === 'Completed' && pod.deletedBy === undefined;
    // A Pod without a stamp is from an earlier release. Its runner is dismissed while it waits, and exits with 0 too.
    if (hasRun && stampOf(pod.metadata) > 0 && worker && !worker.used && worker.state !== 'Ended') {
      return recordLost(`The Pod ${name} has run the step ${worker.step}, which the Run's record does not show.`);
    }
  }
  return undefined;
}
