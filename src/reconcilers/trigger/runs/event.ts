// What a Trigger with `runs` is told of a milestone, as pure functions.
import { LIMITS } from '../../../api/limits.ts';
import type { RunIdentity } from '../../../api/pinned.ts';
import type { GateStatus } from '../../../api/run.ts';
import { fitGates, openGates } from '../../../engine/gates.ts';
import type { RunState } from '../../../engine/state.ts';
import { projectStatus } from '../../../engine/status.ts';
import type { Arrival } from '../../../protocol/deliveries.ts';
import type { RefusedOrigin } from '../../../protocol/events.ts';
import type { Milestone } from '../../../protocol/feed.ts';

const GATE_BYTES = 256 * 1024;

/** A Run as it began, whether it started or was refused. */
export interface Subject extends RefusedOrigin {
  run: RunIdentity;
  url?: string;
  startedAt?: number;
  /** For a child Run that started: its parent, and the step or item there that it is. */
  above?: { run: RunIdentity; task: string };
}

/** What a record has to say at a milestone. */
export interface News {
  reason: string;
  message: string;
  outputs: Record<string, string>;
  /** As the status has them, for an event that would be too large otherwise. */
  briefOutputs?: Record<string, string>;
  gate?: GateStatus;
}

export const NO_NEWS: News = { reason: '', message: '', outputs: {} };

/** `state` has just taken the milestone's event in, which for a gate names its `step`. */
export function newsOf(state: RunState, step?: string): News {
  if (step !== undefined) {
    const gates = openGates(state).filter((gate) => gate.step === step);
    return { ...NO_NEWS, gate: fitGates(gates, state.start.run, GATE_BYTES).listed[0] };
  }
  const { reason = '', message = '' } = state.ending ?? {};
  return { reason, message, outputs: state.outputs?.values ?? {}, briefOutputs: projectStatus(state).outputs };
}

/** A Run starts once and ends once, whatever a repair does to its record. */
export function idOf({ run, type }: Milestone, gate?: GateStatus): string {
  const what = gate ? `${gate.step}/${gate.visit}` : type === 'Started' ? 'start' : 'end';
  return `${run.name}/${type === 'GateOpened' ? 'gate/' : ''}${what}/${run.uid}`;
}

/** A shell of `sluice debug` is nobody's news. */
export const fits = ({ workflowName, isDebug }: Subject, workflow?: string): boolean =>
  !isDebug && (workflow === undefined || workflow === workflowName);

/** A gate as the status of the first of these Runs lists it. Each of the others is a child of the one before. */
function gateWithin(gate: GateStatus, lineage: Subject[]): GateStatus {
  const step = [...lineage.slice(1).map(({ above }) => above?.task), gate.step].join('/');
  return { ...gate, step, run: lineage.at(-1)?.run.name };
}

/**
 * The delivery for a Trigger on a Workflow, or on any, if the milestone is one for it. `lineage` ends with the
 * milestone's Run. For a gate it begins with the Runs above that, and the outermost that fits is the event's Run.
 */
export function arrivalOf(
  milestone: Milestone,
  lineage: Subject[],
  news: News,
  workflow?: string,
): Arrival | undefined {
  const within = lineage.slice(
    Math.max(
      0,
      lineage.findIndex((it) => fits(it, workflow)),
    ),
  );
  const [subject] = within;
  const { type } = milestone;
  if (!subject || !fits(subject, workflow) || (type === 'GateOpened' && !news.gate)) return undefined;
  const run = {
    name: subject.run.name,
    namespace: subject.run.namespace,
    workflow: subject.workflowName ?? '',
    parent: subject.parent ?? '',
    arguments: subject.arguments ?? {},
    startedAt: subject.startedAt === undefined ? '' : new Date(subject.startedAt).toISOString(),
    url: subject.url ?? '',
    reason: news.reason,
    message: news.message,
  };
  const gate = news.gate ? gateWithin(news.gate, within) : null;
  const withOutputs = (outputs = {}) => JSON.stringify({ type, run: { ...run, outputs }, gate });
  const whole = withOutputs(news.outputs);
  const eventJson = Buffer.byteLength(whole) <= LIMITS.eventBytes ? whole : withOutputs(news.briefOutputs);
  return { id: idOf(milestone, news.gate), type, eventJson, actor: subject.submitter, cause: subject.startedBy };
}
