import { likelyNext, type Want } from '../../../engine/lookahead.ts';
import type { RunState } from '../../../engine/state.ts';
import { poolOf } from '../../../engine/tasks.ts';
import type { Fact } from '../../../protocol/events.ts';
import { HAND_OFF_MS } from '../../../protocol/runner.ts';
import type { Observation } from '../observation.ts';
import { hasBegun } from './boots.ts';
import { type Pairing, usableWorkers } from './queued.ts';

/** A Pod that no node can ever take must not keep early Pods out of the whole cluster for good. */
const CLUSTER_PATIENCE_MS = 60_000;
const NO_ROOM = /Insufficient|Too many pods/;

/** Until a Run's first command has begun. More would slow down the Pod that it waits for. */
const BOOTING_AT_FIRST = 2;

export const handOffsEndAt = ({ tasks }: RunState): number =>
  Math.max(0, ...tasks.values().map(({ phase, since }) => (phase === 'Running' ? since + HAND_OFF_MS : 0)));

/** How many early Pods may begin to boot now. */
function paceOf(state: RunState, observation: Observation, lacking: number): number {
  const unused = usableWorkers(state, observation);
  const booting = unused.filter(([name]) => !observation.connections.has(name)).length;
  if (!hasBegun(state)) return Math.max(0, BOOTING_AT_FIRST - booting - lacking);
  // With no Pod ready, the steps are outrunning their Pods, and a pause would only add to that.
  return booting < unused.length && observation.now < handOffsEndAt(state) ? 0 : Infinity;
}

export interface EarlyPlan {
  create: Want[];
  /** Recorded before the Pods are deleted, so that no attempt is bound to one that is on its way out. */
  drop: Fact[];
}

/** Where a due step lacks room, if anywhere. */
export function shortageOf(pairings: Pairing[], observation: Observation): 'cluster' | 'namespace' | undefined {
  const crowded = pairings.filter(({ name = '' }) => {
    const pod = observation.pods.get(name);
    return pod?.state === 'Unscheduled' && NO_ROOM.test(pod.message ?? '');
  });
  if (crowded.some(({ task }) => observation.now < task.since + CLUSTER_PATIENCE_MS)) return 'cluster';
  return crowded.length > 0 || pairings.some(({ task }) => task.waiting?.reason === 'QuotaExceeded')
    ? 'namespace'
    : undefined;
}

/** Which early Pods to start and to drop. `reserve` says how many of those wanted the Run may have. */
export function planEarly(
  state: RunState,
  observation: Observation,
  pairings: Pairing[],
  reserve: (wanted: number) => number,
): EarlyPlan {
  const paired = new Set(pairings.map((pairing) => pairing.name));
  const pace = paceOf(state, observation, pairings.filter(({ name }) => !name).length);
  const idle = Map.groupBy(
    usableWorkers(state, observation).filter(([name]) => !paired.has(name)),
    ([, worker]) => worker.pool,
  );
  const pools = new Map(likelyNext(state).map((want) => [poolOf(want.step, want.role), want]));
  const wants = [...pools]
    .filter(([pool]) => !state.failedEarly.has(pool))
    .map(([pool, want]) => ({ want, name: idle.get(pool)?.[0]?.[0] }));
  // A Pod that is there already is worth more than one that is slightly likelier.
  const chosen = [...wants.filter(({ name }) => name), ...wants.filter(({ name }) => !name)].slice(
    0,
    reserve(wants.length),
  );
  const kept = new Set([...paired, ...chosen.map(({ name }) => name)]);
  return {
    create: chosen
      .filter(({ name }) => !name)
      .slice(0, pace)
      .map(({ want }) => want),
    drop: [...state.workers]
      .filter(([name, { used }]) => !used && !kept.has(name))
      .map(([worker, { step }]) => ({ type: 'PodDropped', worker, step })),
  };
}
