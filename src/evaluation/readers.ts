import type { WorkflowSpec } from '../api/workflow.ts';
import { checkCondition } from '../conditions/index.ts';
import { readsOf } from '../engine/routing/edges.ts';
import type { RunState } from '../engine/state.ts';
import type { Stream } from '../protocol/runner.ts';
import { checkTemplate, type TemplateReads } from '../templates/index.ts';
import { stringsIn } from '../templates/strings.ts';
import { readsOfIf } from './step-conditions.ts';

const STREAMS = ['stdout', 'stderr'] as const;

const known = new WeakMap<WorkflowSpec, TemplateReads['streams']>();

/** Few of a Workflow's strings need to be parsed. */
function readByTemplates(workflow: WorkflowSpec): TemplateReads['streams'] {
  const streams =
    known.get(workflow) ??
    stringsIn(workflow)
      .filter((text) => text.includes('steps'))
      .flatMap((text) => checkTemplate(text, { mode: 'text' }).reads.streams)
      .concat(workflow.steps.flatMap((step) => (step.if === undefined ? [] : readsOfIf(step.if).streams)));
  known.set(workflow, streams);
  return streams;
}

/** The streams of a step that some condition or template of its Workflow may read. */
export function streamsRead({ graph, start }: RunState, name: string): Stream[] {
  const node = graph.node(name);
  // The edges of a superseded step are read again, against this step's result.
  const edges = [node, ...node.supersedes].flatMap(({ outgoing }) => outgoing).filter(({ condition }) => condition);
  const templates = readByTemplates(start.pinned.workflow).filter(({ step = name }) => step === name);
  const { when } = node.step.retry ?? {};
  const ofRetry = when === undefined ? undefined : checkCondition(when, { place: 'retry.when' }).reads;
  return STREAMS.filter(
    (stream) =>
      ofRetry?.has(stream) ||
      templates.some((it) => it.stream === stream) ||
      edges.some((edge) => readsOf(edge).has(stream)),
  );
}
