import { STEP_KINDS, type Step } from '../api/step.ts';
import type { ExpandedStep, Origin, StepTemplate } from '../api/step-template.ts';
import { partsOf } from '../api/uses.ts';
import type { WorkflowSpec } from '../api/workflow.ts';

/** Other Workflows' templates, by the `uses` that names them. */
export type Imports = Map<string, { template: StepTemplate; isShared?: true }>;

/** These merge by name, as with a Workflow's `defaults`. Any other field of the step replaces the template's whole. */
const MERGED = ['env', 'podLabels', 'podAnnotations'] as const;
const isMerged = (field: string): field is (typeof MERGED)[number] => MERGED.some((it) => it === field);

export const originOf = (step: object): Origin | undefined => (step as ExpandedStep).origin;

/** Whether a step has a field from its template. `key` is the name within a map. */
export function isFromTemplate(step: object, field: unknown, key?: unknown): boolean {
  const fields = originOf(step)?.fields ?? [];
  return fields.includes(String(field)) || fields.includes(`${field}.${key}`);
}

/** Copies the template's fields as they are. No value enters their text: `with` is rendered for each visit. */
export function expandStep(step: Step, { name, arguments: declared = [], ...body }: StepTemplate, isShared?: true) {
  const fields = Object.keys(body).flatMap((field) => {
    if (!isMerged(field)) return field in step ? [] : field;
    const names = Object.keys(body[field] ?? {}).filter((key) => !Object.hasOwn(step[field] ?? {}, key));
    return names.map((key) => `${field}.${key}`);
  });
  const merged = MERGED.filter((it) => body[it] && step[it]).map((it) => [it, { ...body[it], ...step[it] }]);
  const origin: Origin = { arguments: declared, fields, ...(isShared && { isShared }) };
  return { ...body, ...step, ...Object.fromEntries(merged), origin } as ExpandedStep;
}

/** The Workflow with each `uses` filled in, as far as its own templates and `imports` go. It can be repeated. */
export function expand(workflow: WorkflowSpec, imports: Imports = new Map()): WorkflowSpec {
  if (unexpanded(workflow).length === 0) return workflow;
  const steps = workflow.steps.map((step) => {
    if (step.uses === undefined || originOf(step)) return step;
    const imported = imports.get(step.uses);
    const template = imported?.template ?? workflow.stepTemplates?.find(({ name }) => name === step.uses);
    return template ? expandStep(step, template, imported?.isShared) : step;
  });
  return { ...workflow, steps };
}

export const unexpanded = ({ steps }: WorkflowSpec): Step[] =>
  steps.filter((step) => step.uses !== undefined && !originOf(step));

/** A pinned Workflow as it was written, which is how a new Run has to carry it. */
export function asWritten(workflow: WorkflowSpec): WorkflowSpec {
  const steps = workflow.steps.map(({ origin, ...step }: ExpandedStep) => {
    if (!origin) return step;
    const own = Object.entries(step).flatMap(([field, value]) => {
      if (!isMerged(field)) return origin.fields.includes(field) ? [] : [[field, value]];
      const kept = Object.entries(step[field] ?? {}).filter(([key]) => !origin.fields.includes(`${field}.${key}`));
      return kept.length > 0 ? [[field, Object.fromEntries(kept)]] : [];
    });
    return Object.fromEntries(own) as Step;
  });
  return { ...workflow, steps };
}

/** For what only looks at a Workflow: a step whose template is not at hand passes for a script. */
export function withStandIns(workflow: WorkflowSpec): WorkflowSpec {
  const steps = workflow.steps.map((step) =>
    STEP_KINDS.some((kind) => kind in step) ? step : { ...step, script: '' },
  );
  return unexpanded(workflow).length > 0 ? { ...workflow, steps } : workflow;
}

/** What a template's fields see in `args` besides its own arguments. Another Workflow's template sees nothing more. */
export function seesWorkflowArgument(step: { uses?: string }, name: string | undefined): boolean {
  const isOwn = partsOf(step.uses ?? '').workflow === undefined;
  return isOwn && !originOf(step)?.arguments.some((argument) => argument?.name === name);
}
