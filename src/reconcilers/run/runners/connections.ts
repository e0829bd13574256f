import type { RunState } from '../../../engine/state.ts';
import { taskKey } from '../../../engine/tasks.ts';
import { refusalText } from '../../../protocol/connections.ts';
import type { Fact } from '../../../protocol/events.ts';
import type { Context } from '../../context.ts';
import { hasAllowList, networkOf } from './outbound.ts';

/** Adds to the end of an attempt with an allow-list what it connected to. A failure's message names a refusal. */
export async function withConnections({ record, installation }: Context, state: RunState, fact: Fact): Promise<Fact> {
  if (fact.type !== 'AttemptEnded' || !fact.result.worker || !hasAllowList(state)) return fact;
  const task = state.tasks.get(taskKey(fact));
  if (!task || typeof networkOf(state, task, installation) !== 'object') return fact;
  const connections = await record.connections.of(state.start.run.uid, fact.result.worker);
  if (connections.length === 0) return fact;
  const refused = connections.findLast(({ refusal }) => refusal);
  const { exitCode, message } = fact.result;
  const hint = exitCode !== 0 && !message && refused?.refusal && refusalText(refused, refused.refusal);
  const result = hint ? { ...fact.result, message: hint } : fact.result;
  return { ...fact, result, connections };
}
