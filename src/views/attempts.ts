import type { Step } from '../api/step.ts';
import { attemptOf, taskKey, taskOf } from '../engine/tasks.ts';
import type { RunEvent } from '../protocol/events.ts';
import type { AttemptId, Stage } from '../protocol/ids.ts';
import { kindNameOf, kindOf } from '../workflow/kinds/index.ts';
import { requireStep, workflowOf } from './steps.ts';

export interface Attempt extends AttemptId {
  /** Absent until, and unless, its command begins. */
  worker?: string;
  endedAt?: number;
  message?: string;
}

export interface Wanted {
  step: string;
  item?: number;
  visit?: number;
  attempt?: number;
  /** Without either of these, the step's own work. */
  stage?: Stage;
  call?: number;
}

/** A reused result stands for one attempt, or for one of each item. */
function reusedAttempts(event: Extract<RunEvent, { type: 'ResultReused' }>): Attempt[] {
  const { worker, workers = [] } = event.result;
  const attempt = { ...taskOf(event), attempt: 1, endedAt: event.at };
  return worker ? [{ ...attempt, worker }] : workers.map((it, item) => ({ ...attempt, item, worker: it }));
}

/** Every attempt of the user's steps, in the order in which they were queued. */
export function attemptsOf(events: RunEvent[]): Attempt[] {
  const steps = new Set(workflowOf(events).steps.map(({ name }) => name));
  const attempts: Attempt[] = [];
  const latest = new Map<string, Attempt>();
  for (const event of events) {
    if (!('step' in event) || !steps.has(event.step)) continue;
    if (event.type === 'ResultReused') attempts.push(...reusedAttempts(event));
    if (event.type === 'AttemptQueued') {
      const attempt = attemptOf(event);
      attempts.push(attempt);
      latest.set(taskKey(event), attempt);
    }
    const current = latest.get(taskKey(event));
    if (!current || current.endedAt !== undefined) continue;
    if (event.type === 'AttemptStarted') current.worker = event.worker;
    if ('result' in event && event.type !== 'AttemptKilled' && event.type !== 'StepConditionEvaluated') {
      Object.assign(current, { endedAt: event.at, message: event.result.message });
    }
  }
  return attempts;
}

/** The latest attempt that fits and whose command began. */
export const latestAttempt = (events: RunEvent[], wanted: Wanted): Attempt | undefined =>
  fitting(events, wanted).findLast(({ worker }) => worker !== undefined);

const fitting = (events: RunEvent[], { step, item, visit, attempt, stage, call }: Wanted) =>
  attemptsOf(events).filter(
    (it) =>
      it.step === step &&
      it.stage === stage &&
      it.call === call &&
      it.item === (item ?? it.item) &&
      it.visit === (visit ?? it.visit) &&
      it.attempt === (attempt ?? it.attempt),
  );

/** The latest attempt of each item of a `forEach` visit, in the items' order. */
export function itemAttempts(events: RunEvent[], wanted: Wanted): Attempt[] {
  const latest = new Map(fitting(events, wanted).map((attempt) => [attempt.item ?? 0, attempt]));
  return [...latest].sort(([a], [b]) => a - b).map(([, attempt]) => attempt);
}

function childHint(events: RunEvent[], { step, item }: Wanted): string {
  const child = events.findLast(
    (event) =>
      (event.type === 'ChildStarted' || event.type === 'ResultReused') &&
      event.step === step &&
      event.item === (item ?? event.item),
  );
  const name =
    child?.type === 'ResultReused' ? child.result.child?.name : child?.type === 'ChildStarted' && child.child.name;
  return name ? `Its logs are those of its child Run: sluice logs ${name}` : 'Its logs are those of its child Run.';
}

/** Refuses at once a step that can never have logs. */
export function requireScript(events: RunEvent[], wanted: Wanted): Step | undefined {
  const { step: name, item } = wanted;
  const workflow = workflowOf(events);
  requireStep(workflow, name);
  const step = workflow.steps.find((it) => it.name === name);
  if (step && kindOf(step).runsIn === 'operator')
    throw new Error(`"${name}" is a ${kindNameOf(step)}, and so has no logs.`);
  if (item !== undefined && !step?.forEach) throw new Error(`"${name}" has no forEach, and so no items.`);
  if (wanted.call && step?.forEach && item === undefined)
    throw new Error('Each item counts its own calls. Add --item.');
  if (step?.subgraph) throw new Error(`"${name}" is a subgraph. ${childHint(events, wanted)}`);
  return step;
}

export const wasSkipped = (events: RunEvent[], step: string): boolean =>
  events.findLast((event) => 'step' in event && event.step === step && !event.type.startsWith('Pod'))?.type ===
  'StepSkipped';

/** Why `latestAttempt` found none. */
export function noAttempt(events: RunEvent[], wanted: Wanted): Error {
  const { step, item, stage, call } = wanted;
  const unstarted = fitting(events, wanted).at(-1);
  if (unstarted?.endedAt !== undefined)
    return new Error(`The command of "${step}" never began. ${unstarted.message ?? ''}`);
  const served = events.findLast((it) => it.type === 'ToolCalled' && taskKey(it) === taskKey(wanted));
  if (served?.type === 'ToolCalled' && served.mcp) {
    const server = taskKey({ step, item, call: served.mcp.server });
    return new Error(
      `That call went to an MCP server, whose logs are those of ${server}. "sluice events" has the answer.`,
    );
  }
  if (!unstarted && (stage || call)) {
    return new Error(`"${step}" has no such ${stage ? `${stage} stage` : 'call'}. "sluice events" lists what it ran.`);
  }
  const last = latestAttempt(events, { step, item });
  if (!last && !unstarted && latestAttempt(events, { step, item, stage: 'checkout' })?.endedAt !== undefined) {
    return new Error(`"${step}" did not get past its checkout. Its output is in "sluice logs" with --stage checkout.`);
  }
  if (!last && !unstarted && latestAttempt(events, { step }))
    return new Error(`"${step}" has no item ${item} that has started.`);
  if (last && !unstarted) {
    return new Error(`"${step}" has no such attempt. Its latest is visit ${last.visit}, attempt ${last.attempt}.`);
  }
  if (wasSkipped(events, step) || events.some(({ type }) => type === 'RunEnded'))
    return new Error(`"${step}" did not run. "sluice why" says why.`);
  return new Error(`"${step}" has not started. Add -f to wait for it.`);
}
