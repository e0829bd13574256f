import type { RunState, Task } from '../../../engine/state.ts';
import type { Fact } from '../../../protocol/events.ts';
import type { Observation } from '../observation.ts';
import { usableWorkers, waitOf } from './queued.ts';

/** A Pod that takes longer is waiting for something other than the processor, such as its image or a volume. */
export const BOOT_MS = 8000;
/** A shorter wait for its turn is part of any burst, and not worth an Event. */
const TURN_MS = 30_000;

/** How many Pods a Run has booting, and how many more it wants. */
export interface Demand {
  booting: number;
  due: number;
  early: number;
  hasBegun: boolean;
  nodes: string[];
}

export const hasBegun = ({ live, progress }: RunState): boolean =>
  live.size > 0 || progress.values().some(({ latest }) => latest);

/** The Pods that are on their way to a runner's first word. */
function bootingOf(state: RunState, observation: Observation): number {
  return usableWorkers(state, observation).filter(([name, { scheduledAt, since }]) => {
    const pod = observation.pods.get(name);
    const isStuck = pod?.reason !== undefined;
    return !isStuck && !observation.connections.has(name) && observation.now < (scheduledAt ?? since) + BOOT_MS;
  }).length;
}

export const demandOf = (state: RunState, observation: Observation, due: number, early: number): Demand => ({
  booting: bootingOf(state, observation),
  due,
  early,
  hasBegun: hasBegun(state),
  nodes: [...observation.pods.values()].flatMap(({ node }) => node ?? []),
});

/** Says why the attempts that were held back have no Pod, once that has lasted. */
export const longWaits = (heldBack: Task[], now: number): Fact[] =>
  heldBack
    .filter((task) => !task.waiting && now >= task.since + TURN_MS)
    .flatMap((task) => waitOf(task, 'NodesBusy', 'Other Pods are booting, and this one waits for its turn.'));
