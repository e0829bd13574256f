import { didYouMean } from '../api/suggest.ts';
import type { WorkflowSpec } from '../api/workflow.ts';
import type { RunEvent } from '../protocol/events.ts';

/** The Workflow that a Run pinned. */
export function workflowOf(events: RunEvent[]): WorkflowSpec {
  const [first] = events;
  if (first?.type !== 'RunStarted') throw new Error('The Run never started.');
  return first.pinned.workflow;
}

/** Takes apart a name as it is printed: `test`, `test[1]` for an item, or `fix:2` for a capsule call. */
export function parseTaskKey(text: string): { step: string; item?: number; call?: number } {
  const [, step, item, call] = /^([\w-]+)(?:\[(\d{1,9})\])?(?::([1-9]\d{0,8}))?$/.exec(text) ?? [];
  return { step: step ?? text, ...(item && { item: Number(item) }), ...(call && { call: Number(call) }) };
}

export function requireStep(workflow: WorkflowSpec, name: string): void {
  const names = workflow.steps.map((step) => step.name);
  if (names.includes(name)) return;
  const [parent = '', below] = name.split('/');
  if (below && workflow.steps.some((step) => step.subgraph && step.name === parseTaskKey(parent).step)) {
    throw new Error(
      `"${name}" is a step of a child Run. "sluice why RUN ${parseTaskKey(parent).step}" names that Run.`,
    );
  }
  const hint =
    didYouMean(name, names) || ` Its steps are ${names.slice(0, 20).join(', ')}${names.length > 20 ? ', …' : '.'}`;
  throw new Error(`The Run has no step "${name}".${hint}`);
}

/** The Runs that `split` verdicts proposed, for one step or for all. */
export function proposedRuns(events: RunEvent[], name?: string): object[] {
  const { step, item } = name === undefined ? { step: undefined, item: undefined } : parseTaskKey(name);
  if (step !== undefined) requireStep(workflowOf(events), step);
  const manifests = events.flatMap((event) =>
    event.type === 'Diagnosed' && event.step === (step ?? event.step) && event.item === (item ?? event.item)
      ? (event.diagnosis.manifests ?? [])
      : [],
  );
  if (manifests.length > 0) return manifests;
  throw new Error(`No verdict has split ${step === undefined ? 'a step of this Run' : `"${name}"`}.`);
}
