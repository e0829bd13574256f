import type { RunEvent } from '../../protocol/events.ts';
import type { TaskId } from '../../protocol/ids.ts';
import type { Node } from '../../workflow/graph.ts';
import type { Progress, RunState, Task } from '../state.ts';
import { taskKey } from '../tasks.ts';

export type Handlers = {
  [Type in RunEvent['type']]: (state: RunState, event: Extract<RunEvent, { type: Type }>) => void;
};

export function progress(state: RunState, node: Node): Progress {
  const found = state.progress.get(node) ?? { visits: 0 };
  state.progress.set(node, found);
  return found;
}

export function update(state: RunState, id: TaskId, change: Partial<Task>): void {
  const task = state.tasks.get(taskKey(id));
  if (task) Object.assign(task, change);
}
