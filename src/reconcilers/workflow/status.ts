import { revisionOf } from '../../api/definition.ts';
import type { Condition } from '../../api/fields.ts';
import type { FlakeStatus } from '../../api/flake.ts';
import type { Workflow, WorkflowStatus } from '../../api/workflow.ts';
import { type Findings, formatProblems } from '../../validation/index.ts';

/** Where a Workflow stands. `state` is the one condition that is true. */
export interface Readiness {
  state: 'Ready' | 'Reconciling' | 'Stalled';
  reason: string;
  message: string;
  flake?: FlakeStatus;
}

export function readinessOf({ errors, warnings }: Findings): Readiness {
  if (errors.length > 0) return { state: 'Stalled', reason: 'Invalid', message: formatProblems(errors) };
  return { state: 'Ready', reason: 'Valid', message: formatProblems(warnings) || 'Runs can use this Workflow.' };
}

export function workflowStatusOf(workflow: Workflow, readiness: Readiness, now: number): WorkflowStatus {
  const { metadata, spec, status } = workflow;
  const { state, reason, flake } = readiness;
  const message = readiness.message.toWellFormed();

  function condition(type: string): Condition {
    const value = type === state ? 'True' : 'False';
    const before = status?.conditions?.find((it) => it.type === type && it.status === value);
    const lastTransitionTime = before?.lastTransitionTime ?? new Date(now).toISOString();
    return { type, status: value, reason, message, lastTransitionTime, observedGeneration: metadata.generation };
  }

  const steps = flake?.definition?.steps ?? spec?.steps;
  return {
    observedGeneration: metadata.generation,
    steps: Array.isArray(steps) ? steps.length : undefined,
    revision: revisionOf(workflow),
    flake,
    conditions: [...new Set(['Ready', state])].map(condition),
  };
}
