import type { Draft } from '../api/problem.ts';
import { type Finding, type Placed, placed } from '../api/problem.ts';
import type { Step } from '../api/step.ts';
import type { Tool } from '../api/tool.ts';
import type { Argument, StepSettings, WorkflowSpec } from '../api/workflow.ts';
import type { Graph } from '../workflow/graph.ts';
import type { Policy } from './policy.ts';
import { graphOf } from './routes.ts';

export type { Policy };

/** What every check looks at. Paths start at the Workflow's spec. */
export interface Subject {
  spec: Draft<WorkflowSpec>;
  policy: Policy;
  steps: Array<Placed<Draft<Step>>>;
  declared: Array<Placed<Draft<Argument>>>;
  tools: Array<Placed<Draft<Tool>>>;
  /** The Workflow's `defaults`, every step and every tool. */
  settings: Array<Placed<Draft<StepSettings>>>;
  graph: Graph | undefined;
  /** Undefined if a name is faulty: references to it would only be reported as more faults. */
  stepNames: string[] | undefined;
  argumentNames: string[] | undefined;
  toolNames: string[] | undefined;
}

export type Check = (subject: Subject) => Iterable<Finding>;

/** Whether a field was given, but with a faulty shape. */
export const isFaulty = <T extends object>(draft: T, field: keyof T): boolean =>
  field in draft && draft[field] === undefined;

export function subjectOf(spec: Draft<WorkflowSpec>, policy: Policy): Subject {
  const namesIn = (field: 'steps' | 'arguments' | 'tools') => {
    const names = (spec[field] ?? []).map((item) => item?.name);
    return !isFaulty(spec, field) && names.every((name) => name !== undefined) ? names : undefined;
  };
  const steps = placed(spec.steps, ['steps']);
  const tools = placed(spec.tools, ['tools']);
  return {
    tools,
    spec,
    policy,
    steps,
    declared: placed(spec.arguments, ['arguments']),
    settings: [{ value: spec.defaults ?? {}, path: ['defaults'] }, ...steps, ...tools],
    graph: graphOf(spec),
    stepNames: spec.steps && namesIn('steps'),
    argumentNames: namesIn('arguments'),
    toolNames: namesIn('tools'),
  };
}
