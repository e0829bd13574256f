import { spiralling, spiralPolicyOf, spiralsOf } from '../../../engine/spirals.ts';
import type { RunState } from '../../../engine/state.ts';
import { stepOf, taskKey } from '../../../engine/tasks.ts';
import type { Fact } from '../../../protocol/events.ts';
import type { Spiral } from '../../../protocol/spirals.ts';
import type { SpiralStore } from '../../../record/spirals.ts';
import { boundTasks } from './assignments.ts';

/** What the gateway has stored for the running agents, and the Run has not taken in. */
export async function newSpirals(store: SpiralStore, state: RunState): Promise<Spiral[]> {
  const watched = [...boundTasks(state)].filter(([, task]) => !task.stage && spiralPolicyOf(stepOf(state, task)));
  if (watched.length === 0) return [];
  const known = watched.flatMap(([, task]) => spiralsOf(task).map(({ id }) => id));
  const workers = watched.map(([worker]) => worker);
  return store.of(state.start.run.uid, workers, known);
}

/** The runner knows only that the gateway refused a call. If that was for a spiral, the attempt ends as Spiralling. */
export function withSpiral(state: RunState, fresh: Spiral[], fact: Fact): Fact {
  if (fact.type !== 'AttemptEnded' || fact.stage || fact.result.reason === 'Cancelled') return fact;
  const task = state.tasks.get(taskKey(fact));
  const own = [...(task ? spiralsOf(task) : []), ...fresh.filter((it) => taskKey(it) === taskKey(fact))];
  const stopped = own.find(({ action }) => action === 'stop');
  return stopped ? { ...fact, result: { ...fact.result, ...spiralling(stopped) } } : fact;
}
