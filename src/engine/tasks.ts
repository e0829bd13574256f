import { MOUNT_CHECK, RUN_LEASES } from '../api/names.ts';
import type { Step } from '../api/step.ts';
import { type StepSettings, settingsOf } from '../api/workflow.ts';
import type { AttemptId, TaskId } from '../protocol/ids.ts';
import type { PodInputs } from '../protocol/inputs.ts';
import type { Result } from '../protocol/result.ts';
import type { RunState, Task } from './state.ts';

/** A step, item or capsule call, as people read it. A step has one visit at a time, so it also names a task. */
export const taskKey = ({ step, item, call }: Omit<TaskId, 'visit'>): string =>
  `${step}${item === undefined ? '' : `[${item}]`}${call === undefined ? '' : `:${call}`}`;

export const taskOf = ({ step, visit, item, call }: TaskId): TaskId => ({
  step,
  visit,
  ...(item !== undefined && { item }),
  ...(call !== undefined && { call }),
});

export const attemptOf = (id: AttemptId): AttemptId => ({
  ...taskOf(id),
  attempt: id.attempt,
  ...(id.stage && { stage: id.stage }),
});

/** The task whose agent made a capsule call. */
export const callerOf = (state: RunState, { step, item }: TaskId): Task | undefined =>
  state.tasks.get(taskKey({ step, item }));

/** Which of its step's kinds of Pod a task needs now. A fix runs in the step's own kind. */
export function roleOf({ stage, tool }: Task): string | undefined {
  return tool ? `tool.${tool.name}` : stage === 'fix' ? undefined : stage;
}

/** A kind of Pod. */
export interface PodKind {
  step: string;
  role?: string;
  variant?: string;
}

/** Pods of one pool are alike, so any of them will do. */
export const poolOf = ({ step, role, variant }: PodKind): string => [step, role, variant].filter(Boolean).join('.');

/** What templates have decided about the Pod that a task needs now. Sluice's own stages take none of it. */
export const podInputsOf = ({ stage, inputs }: Task): PodInputs | undefined =>
  stage && stage !== 'fix' ? undefined : inputs.pod;

export const podKindOf = (task: Task): PodKind => ({
  step: task.step,
  role: roleOf(task),
  variant: podInputsOf(task)?.variant,
});

/** Whether it is one of Sluice's own tasks, which come before the first step. */
export const isPrelude = ({ step }: { step: string }): boolean => step === MOUNT_CHECK || step === RUN_LEASES;

/** The rules that a task follows. Preludes and capsule calls follow none of their step's. */
export const stepOf = (state: RunState, task: Omit<TaskId, 'visit'>): Step =>
  isPrelude(task) || task.call !== undefined ? { name: task.step, script: '' } : state.graph.node(task.step).step;

/** Gives a reason to an exit code that does not count as success. */
export function judge(step: Step, result: Result): Result {
  const isTolerated = result.exitCode === 0 || step.successExitCodes?.includes(result.exitCode);
  return result.reason !== '' || isTolerated ? result : { ...result, reason: 'NonZeroExit' };
}

/** The settings of a task's Pod: its tool's if it is a capsule call, and otherwise its step's. */
export function settingsFor(state: RunState, task: Task): StepSettings {
  const { workflow } = state.start.pinned;
  return settingsOf(workflow, workflow.tools?.find(({ name }) => name === task.tool?.name) ?? stepOf(state, task));
}
