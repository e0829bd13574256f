import { createHash } from 'node:crypto';
import type { Pinned } from '../api/pinned.ts';
import type { Step } from '../api/step.ts';
import { settingsOf } from '../api/workflow.ts';
import type { Inputs } from '../protocol/inputs.ts';

/** A digest of all that decides what a task does. Where the step stands in the graph is no part of it. */
export function fingerprint(pinned: Pinned, step: Step, inputs: Inputs, also: string[] = []): string {
  const { next, alwaysRun, supersedes, join, maxVisits, description, ...definition } = step;
  const { leases, cache, ...rendered } = inputs;
  const parts = [
    definition,
    settingsOf(pinned.workflow, step),
    rendered,
    pinned.directories,
    step.subgraph && pinned.subgraphs,
    step.agent && pinned.workflow.tools,
  ];
  return createHash('sha256')
    .update(JSON.stringify([...parts, also]))
    .digest('hex');
}
