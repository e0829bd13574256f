import { quote } from '../api/problem.ts';
import type { KeptDiff } from '../protocol/diffs.ts';
import type { RunEvent } from '../protocol/events.ts';
import type { Evidence } from '../protocol/evidence.ts';
import type { AttemptId } from '../protocol/ids.ts';
import { requireStep, workflowOf } from './steps.ts';
import { label } from './text/format.ts';

export type WantedDiff = Pick<AttemptId, 'step'> & Partial<Pick<AttemptId, 'item' | 'visit' | 'attempt'>>;

/** What a gate showed at a visit, or at its latest. Undefined if it has not asked. */
export function evidenceAt(events: RunEvent[], step: string, visit?: number): Evidence[] | undefined {
  const rendered = events
    .filter((event) => event.type === 'InputsRendered')
    .findLast((event) => event.step === step && event.visit === (visit ?? event.visit));
  return rendered && (rendered.inputs.evidence ?? []);
}

function ofGate(events: RunEvent[], { step, visit }: WantedDiff): KeptDiff[] {
  const evidence = evidenceAt(events, step, visit);
  if (!evidence) throw new Error(`The gate "${step}" has not asked${visit ? ` at visit ${visit}` : ''}.`);
  const diffs = evidence.flatMap((it) => ('diffs' in it ? it.diffs : []));
  if (diffs.length > 0) return diffs;
  throw new Error(
    `The gate "${step}" has no diff. ${evidence.flatMap((it) => ('missing' in it ? it.missing : [])).join(' ')}`,
  );
}

/** The latest attempt of the step, or of each of its items, in one visit. */
function endingsOf(events: RunEvent[], { step, item, visit, attempt }: WantedDiff) {
  const all = events
    .filter((event) => event.type === 'AttemptEnded' || event.type === 'ResultReused')
    .map((event) => ({ attempt: 1, stage: undefined, ...event }))
    .filter((it) => it.step === step && it.call === undefined && (!it.stage || it.stage === 'fix'))
    .filter((it) => it.visit === (visit ?? it.visit) && it.attempt === (attempt ?? it.attempt))
    .filter((it) => it.item === undefined || it.item === (item ?? it.item));
  const inVisit = all.filter((it) => it.visit === all.at(-1)?.visit);
  return inVisit.filter((it) => it === inVisit.findLast((other) => other.item === it.item));
}

function ofWork(events: RunEvent[], wanted: WantedDiff): KeptDiff[] {
  const { steps } = workflowOf(events);
  const step = steps.find(({ name }) => name === wanted.step);
  const [name, endings] = [quote(wanted.step), endingsOf(events, wanted)];
  if (!steps.some(({ checkout }) => checkout))
    throw new Error(`No step of the Run has a "checkout", so ${name} has no diff.`);
  if (step?.cache) throw new Error(`${name} has "cache", so it gets its checkout read-only and changes nothing.`);
  const last = endings.at(-1);
  if (!last) {
    const isNarrowed = (wanted.item ?? wanted.visit ?? wanted.attempt) !== undefined;
    const what = isNarrowed ? 'has no such attempt that has ended' : 'has not run to its end';
    throw new Error(`${name} ${what}. A diff is taken when the command ends; "sluice why" says where the step stands.`);
  }
  const diffs = endings.flatMap(({ result }) => result.diffs ?? []);
  const own = diffs.filter((it) => it.step === wanted.step && it.item === (wanted.item ?? it.item));
  if ((step?.checkout ? own : diffs).length > 0) return step?.checkout ? own : diffs;
  const { reason } = last.result;
  if (reason) throw new Error(`${label(last)} ended as ${reason} without taking a diff.`);
  throw new Error(
    step?.checkout ? `No diff of ${name} was kept.` : `${name} has no checkout, and followed no step with one.`,
  );
}

/** The checkouts as a step left them, or as a gate showed them, in the order of their paths. Throws if there are none. */
export function findDiffs(events: RunEvent[], wanted: WantedDiff): KeptDiff[] {
  const workflow = workflowOf(events);
  requireStep(workflow, wanted.step);
  const step = workflow.steps.find(({ name }) => name === wanted.step);
  if (step?.subgraph) throw new Error(`"${step.name}" is a subgraph. Its diffs are those of its child Run.`);
  if (step?.wait) throw new Error(`"${step.name}" is a wait, and so changes nothing.`);
  if (wanted.item !== undefined && !step?.forEach) throw new Error(`"${wanted.step}" has no forEach, and so no items.`);
  if (step?.gate && !step.gate.show?.some(({ diff }) => diff))
    throw new Error(`The gate "${step.name}" shows no diff. Name a step with a checkout.`);
  const found = step?.gate ? ofGate(events, wanted) : ofWork(events, wanted);
  const byPath = new Map(found.map((it) => [it.path, it]));
  return [...byPath.values()].sort((one, other) => one.path.localeCompare(other.path, 'en', { numeric: true }));
}
