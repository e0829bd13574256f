import { optionsOf } from '../../api/step.ts';
import type { RunState } from '../../engine/state.ts';
import { taskOf } from '../../engine/tasks.ts';
import type { AnnotatedStep } from '../../identity/index.ts';
import type { Fact } from '../../protocol/events.ts';
import type { Observation } from './observation.ts';
import { endOfAttempt } from './pods/endings.ts';
import { boundTasks } from './runners/assignments.ts';
import { graceOf, timeoutOf } from './runners/commands.ts';

export function podChanges(state: RunState, { pods }: Observation): Fact[] {
  return [...state.workers].flatMap(([worker, known]): Fact[] => {
    const pod = pods.get(worker);
    const { step } = known;
    if (!pod) return [{ type: 'PodRemoved', worker, step }];
    if (pod.state === known.state) return [];
    return [{ type: 'PodChanged', worker, step, state: pod.state, message: pod.message, node: pod.node }];
  });
}

export const endedAttempts = (state: RunState, observation: Observation): Fact[] =>
  [...boundTasks(state)].flatMap(([worker, task]) =>
    endOfAttempt(task, worker, { timeoutSecs: timeoutOf(state, task), graceSecs: graceOf(state, task) }, observation),
  );

/** The runners that outlived their attempts, and have now said that they stopped. */
export const stoppedWorkers = ({ live }: RunState, { connections }: Observation): Fact[] =>
  [...live]
    .filter(([worker, { orphanedAt }]) => orphanedAt !== undefined && connections.get(worker)?.report)
    .map(([worker, { task }]) => ({ type: 'WorkerStopped', worker, step: task.step }));

/** How many of one agent's capsule calls run at once. The others wait with their requests open. */
const CALLS_AT_ONCE = 4;

export function toolCalls(state: RunState, { connections }: Observation): Fact[] {
  return [...boundTasks(state)].flatMap(([worker, task]): Fact[] => {
    if (!task.inputs.agent || task.stage || task.stopping) return [];
    const { count = 0, results = new Map() } = task.calls ?? {};
    const asked = [...(connections.get(worker)?.requests ?? [])].flatMap(({ tool }) =>
      tool && tool.process === task.binding?.process ? tool : [],
    );
    const fresh = [...new Map(asked.map((call) => [call.id, call])).values()].filter(({ id }) => !results.has(id));
    const room = CALLS_AT_ONCE - [...results.values()].filter((result) => !result).length;
    return fresh.slice(0, room).map(({ id, tool, arguments: given }, at) => ({
      type: 'ToolCalled',
      ...taskOf(task),
      call: count + at + 1,
      id,
      tool,
      arguments: given,
    }));
  });
}

/** The signed answers that are for the very visit that is asking. */
export function gateAnswers(state: RunState, annotated: AnnotatedStep[]): Fact[] {
  return annotated.flatMap(({ step, answer }): Fact[] => {
    const task = state.tasks.get(step);
    const gate = task?.phase === 'Asking' && task.visit === answer?.visit && state.graph.node(step).step.gate;
    const option = gate ? optionsOf(gate).find((it) => it.name === answer.option) : undefined;
    if (!answer || !option) return [];
    const input = { acknowledged: !option.rejects, option: option.name, comment: answer.comment, by: answer.by };
    return [{ type: 'GateAnswered', step, visit: answer.visit, input }];
  });
}

export function stopRequest(state: RunState, wish: 'Cancelled' | 'Deleted' | undefined): Fact[] {
  const isNews = wish && !state.ending && state.stopRequest !== wish && state.stopRequest !== 'Deleted';
  return isNews ? [{ type: 'StopRequested', reason: wish }] : [];
}
