import { briefOf } from '../engine/recovery/brief.ts';
import type { RunState, Task } from '../engine/state.ts';
import { taskOf } from '../engine/tasks.ts';
import type { Fact } from '../protocol/events.ts';
import type { Result } from '../protocol/result.ts';
import type { Stream } from '../protocol/runner.ts';
import type { Ports } from './ports.ts';

/** Gathers what the diagnosing model is shown. */
export async function brief(state: RunState, task: Task, ports: Ports): Promise<Fact> {
  const read = async (result: Result | undefined, stream: Stream) =>
    result?.worker ? ((await ports.readStream(result.worker, stream)) ?? '(too long to show)') : '';
  const evidence = {
    stdout: await read(task.worked, 'stdout'),
    stderr: await read(task.worked, 'stderr'),
    diff: task.stage === 'inspect' ? await read(task.result, 'stdout') : undefined,
  };
  return { type: 'Briefed', ...taskOf(task), prompt: briefOf(state, task, evidence) };
}
