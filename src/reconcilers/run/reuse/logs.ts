import type { RunState } from '../../../engine/state.ts';
import { streamsRead } from '../../../evaluation/readers.ts';
import { type Result, workersOf } from '../../../protocol/result.ts';
import type { Context } from '../../context.ts';

/**
 * Copies the logs of a result that a step is to reuse. False means that the step has to run instead: there is no room
 * for them, or this Workflow reads a stream of which only the masked text was kept.
 */
export async function copyLogs(
  { record: { logs }, installation }: Pick<Context, 'record' | 'installation'>,
  state: RunState,
  step: string,
  result: Result,
): Promise<boolean> {
  const [{ run }, source, workers] = [state.start, result.reused?.run.uid, workersOf(result)];
  if (!source || workers.length === 0) return true;
  const { stored, lost } = await logs.survey(source, workers);
  if (streamsRead(state, step).some((stream) => lost.includes(stream))) return false;
  if (stored === 0) return true;
  if (await logs.quota.take(run, stored, installation.logs.namespaceMiB * 2 ** 20)) return false;
  try {
    for (const worker of workers) await logs.copy(source, run.uid, worker);
  } catch (error) {
    logs.quota.giveBack(run, stored);
    throw error;
  }
  return true;
}
