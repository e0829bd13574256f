import type { TaskId } from '../../protocol/ids.ts';
import { imposed, type Result } from '../../protocol/result.ts';
import { markMade, takeFolder, treeAfter } from '../checkouts.ts';
import { noteClone, noteDiffs } from '../diffs.ts';
import type { RunState } from '../state.ts';
import { resultOfIf } from '../step-conditions.ts';
import { taskKey, taskOf } from '../tasks.ts';
import { type Handlers, update } from './handlers.ts';
import { liveNameOf, orphan } from './workers.ts';

export function open(state: RunState, id: TaskId & { at: number }, from: string[]): void {
  state.tasks.set(taskKey(id), { ...taskOf(id), from, phase: 'Rendering', since: id.at, attempt: 0, inputs: {} });
}

export function close(state: RunState, id: TaskId & { at: number }): void {
  orphan(state, id);
  state.tasks.delete(taskKey(id));
}

const done = (state: RunState, id: TaskId, result: Result) =>
  update(state, id, { phase: 'Done', result, waiting: undefined });

export const taskHandlers = {
  ItemStarted(state, event) {
    const visit = state.tasks.get(event.step);
    if (!visit?.fan) return;
    visit.fan.started += 1;
    open(state, event, visit.from);
  },

  ItemEnded(state, event) {
    close(state, event);
    state.tasks.get(event.step)?.fan?.results.set(event.item, event.result);
  },

  StepConditionEvaluated(state, event) {
    update(state, event, { condition: event });
    const result = event.field === 'if' && resultOfIf(event);
    if (result) done(state, event, result);
  },

  InputsRendered(state, event) {
    const { inputs } = event;
    update(state, event, {
      phase: 'Rendered',
      inputs,
      ...(inputs.checkout && { tree: takeFolder(state, event, inputs.checkout) }),
      ...(inputs.items && { fan: { started: 0, results: new Map() } }),
    });
  },

  RenderFailed: (state, event) => done(state, event, { exitCode: 1, reason: 'TemplateError', message: event.message }),

  ResultReused(state, event) {
    done(state, event, event.result);
    update(state, event, { stage: undefined });
    // A retry has the workspace of the Run whose result this is, and so its checkout.
    const task = state.tasks.get(taskKey(event));
    const { reused, reason, diagnosis } = event.result;
    const wasCloned = reason !== 'CheckoutFailed' && diagnosis?.cause !== 'CheckoutGone';
    if (task && reused?.kind === 'retry' && wasCloned) markMade(state, task);
    if (task && reused?.kind === 'retry') noteDiffs(state, task, event.result);
  },

  LeasesRequested: (state, event) => update(state, event, { phase: 'Leasing', since: event.at, leasing: true }),

  LeasesAwaited: (state, event) => update(state, event, { waiting: { reason: 'Lease', message: event.message } }),

  LeasesGranted: (state, event) => update(state, event, { phase: 'Leased', since: event.at, waiting: undefined }),

  LeasesDeadlocked: (state, event) => done(state, event, imposed('LeaseDeadlock', event.message)),

  GateOpened: (state, event) => update(state, event, { phase: 'Asking', since: event.at }),

  GateAnswered(state, event) {
    const { input } = event;
    const said = `${input.by} answered ${input.option}${input.comment && `: ${input.comment}`}`;
    const ending = input.acknowledged ? { exitCode: 0, reason: '' } : { exitCode: 1, reason: 'Rejected' };
    done(state, event, { ...ending, message: said, input });
  },

  AttemptQueued(state, event) {
    const since = event.at + event.delaySecs * 1000;
    const { attempt, stage, pair } = event;
    update(state, event, { phase: 'Queued', since, attempt, stage, binding: undefined, child: undefined });
    update(state, event, { servers: undefined });
    if (pair && !stage) update(state, event, { pair });
  },

  AttemptWaiting(state, event) {
    const waiting = event.reason ? { reason: event.reason, message: event.message } : undefined;
    update(state, event, { waiting, waitingSince: event.at });
  },

  AttemptStopping: (state, event) => update(state, event, { stopping: true }),

  AttemptKilled: (state, event) => update(state, event, { killed: { result: event.result, at: event.at } }),

  AttemptEnded(state, event) {
    const { result, lingers } = event;
    const pod = state.workers.get(result.worker ?? '');
    if (pod) pod.used = true;
    if (lingers) orphan(state, event);
    else state.live.delete(liveNameOf(state, event));
    done(state, event, result);
    update(state, event, { killed: undefined });
    if (!event.stage || event.stage === 'checkout') update(state, event, { worked: result });
    const task = state.tasks.get(taskKey(event));
    const hasWorked = (task?.binding || task?.child) && (!event.stage || event.stage === 'fix');
    if (task && hasWorked) noteDiffs(state, task, result);
    if (!task || event.stage !== 'checkout' || result.exitCode !== 0) return;
    markMade(state, task);
    update(state, event, { tree: treeAfter(task, result) });
    noteClone(state, task);
  },
} satisfies Partial<Handlers>;
