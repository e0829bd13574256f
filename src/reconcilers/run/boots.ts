import type { Job, RunState } from '../../engine/state.ts';
import type { Fact } from '../../protocol/events.ts';
import { usableWorkers, waitOf } from './queued.ts';
import type { Scene } from './scene.ts';

/** A Pod that takes longer is waiting for something other than the processor, such as its image or a volume. */
export const BOOT_MS = 8000;
/** A shorter wait for its turn is part of any burst, and not worth an Event. */
const TURN_MS = 30_000;

/** What a Run has on the ramp, and what it wants to put there. */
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
function bootingOf(state: RunState, scene: Scene): number {
  return usableWorkers(state, scene).filter(([name, { scheduledAt, since }]) => {
    const pod = scene.pods.get(name);
    const isStuck = pod?.reason !== undefined;
    return !isStuck && !scene.lines.has(name) && scene.now < (scheduledAt ?? since) + BOOT_MS;
  }).length;
}

export const demandOf = (state: RunState, scene: Scene, due: number, early: number): Demand => ({
  booting: bootingOf(state, scene),
  due,
  early,
  hasBegun: hasBegun(state),
  nodes: [...scene.pods.values()].flatMap(({ node }) => node ?? []),
});

/** Says why the attempts that were held back have no Pod, once that has lasted. */
export const longWaits = (heldBack: Job[], now: number): Fact[] =>
  heldBack
    .filter((job) => !job.waiting && now >= job.since + TURN_MS)
    .flatMap((job) => waitOf(job, 'NodesBusy', 'Other Pods are booting, and this one waits for its turn.'));
