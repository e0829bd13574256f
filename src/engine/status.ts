import type { RunStatus, StepStatus } from '../api/run.ts';
import { bytesOf } from '../api/text.ts';
import { AWAITS_GROUP } from '../protocol/concurrency.ts';
import { clip, withinBudget } from './clip.ts';
import { isQueued } from './concurrency/queued.ts';
import { fitGates, openGates } from './gates.ts';
import { progressOf } from './queries.ts';
import type { RunState } from './state.ts';
import { type Children, phaseOfStep, phaseOfVisit } from './step-phase.ts';
import { stopMessage } from './stopping.ts';
import { isPrelude } from './tasks.ts';

/** With 1,000 bare steps of about 150 bytes, these keep a status under 256 KiB. */
const BUDGETS = { gates: 48 * 1024, outputs: 24 * 1024, stepMessages: 16 * 1024 };
const LONGEST = { message: 1000, stepMessage: 300, reasoning: 2000, output: 4000 };

function stepsOf(state: RunState, children: Children): StepStatus[] {
  let room = BUDGETS.stepMessages;
  return state.graph.nodes.map((node) => {
    const { phase, reason, run, message = '' } = phaseOfStep(state, node, children);
    const { visits, latest } = progressOf(state, node);
    const shown = clip(message, LONGEST.stepMessage);
    const details = { ...(shown && { message: shown }), ...(run && { run }) };
    if (shown || run) room -= bytesOf(JSON.stringify(details));
    return {
      name: node.name,
      phase,
      visits,
      ...(reason && { reason }),
      ...(room >= 0 && details),
      ...(latest && !latest.result.passedOver && { exitCode: latest.result.exitCode }),
    };
  });
}

function headlineOf(state: RunState, children: Children): Required<Pick<RunStatus, 'phase' | 'reason' | 'message'>> {
  if (state.ending) return state.ending;
  if (isQueued(state)) {
    return state.groupMessage
      ? { phase: 'Waiting', reason: AWAITS_GROUP, message: state.groupMessage }
      : { phase: 'Pending', reason: AWAITS_GROUP, message: 'Finding out which Runs are in its concurrency group.' };
  }
  const tasks = [...state.tasks.values()].filter((task) => task.item === undefined && !task.tool);
  const busy = tasks.filter((task) => phaseOfVisit(state, task, children).phase !== 'Waiting').map((task) => task.step);
  const [first] = tasks;
  if (first && busy.length === 0) {
    const { reason = '', message } = phaseOfVisit(state, first, children);
    return { phase: 'Waiting', reason, message: `${isPrelude(first) ? '' : `${first.step}: `}${message}` };
  }
  if (state.stop) return { phase: 'Running', reason: 'Stopping', message: stopMessage(state, state.stop) };
  const message = tasks.some(isPrelude) ? 'Preparing for the first step.' : `Running ${busy.join(', ')}.`;
  return { phase: 'Running', reason: 'Running', message };
}

function agentsOf({
  spending: { calls, total },
  recovery: { latest },
}: RunState): Pick<RunStatus, 'usage' | 'diagnosis'> {
  const { step = '', action = '', reasoning = '', source = 'model', cause } = latest ?? {};
  return {
    ...(calls.size > 0 && { usage: { tokens: total.tokens, costUsd: Number(total.costUsd.toFixed(6)) } }),
    ...(latest && { diagnosis: { step, action, reasoning: clip(reasoning, LONGEST.reasoning), source, cause } }),
  };
}

/** The part of a Run's status that follows from its record. */
export function projectStatus(state: RunState, children: Children = new Map()): RunStatus {
  const { start, begunAt, ending } = state;
  const { phase, reason, message } = headlineOf(state, children);
  const { listed, unlisted, isTruncated } = fitGates(openGates(state, children), start.run, BUDGETS.gates);
  const gatesTruncated = isTruncated || children.values().some((child) => child?.gatesTruncated);
  const more = unlisted > 0 ? ` ${unlisted} more gates are open than status.gates lists; "sluice get" shows all.` : '';
  const outputs = Object.entries(state.outputs?.values ?? {}).map(([name, value]) => [
    name,
    clip(value, LONGEST.output),
  ]);
  return {
    phase,
    reason,
    message: clip(message, LONGEST.message) + more,
    ...(start.description && { description: clip(start.description, LONGEST.message) }),
    ...(state.graph.nodes.length > 0 && {
      ...(begunAt !== undefined && { startedAt: new Date(begunAt).toISOString() }),
      steps: stepsOf(state, children),
    }),
    ...(ending && { finishedAt: new Date(ending.at).toISOString() }),
    ...agentsOf(state),
    ...(listed.length > 0 && { gates: listed }),
    ...(gatesTruncated && { gatesTruncated }),
    ...(outputs.length > 0 && { outputs: Object.fromEntries(withinBudget(outputs, BUDGETS.outputs)) }),
  };
}
