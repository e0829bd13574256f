import { type Problem, quote } from '../api/problem.ts';
import { runSpec } from '../api/run.ts';
import type { WorkflowSpec } from '../api/workflow.ts';
import { mendFrom } from './wording.ts';

/** The faults of a Run's `retryOf`. The earlier Run may be gone, so only the record can tell more. */
export function checkRetry(retryOf: unknown, ownName: string | undefined, workflow?: WorkflowSpec): Problem[] {
  const { name, from } = runSpec.shape.retryOf.safeParse(retryOf).data ?? {};
  const about = (field: string, message: string) => ({ path: ['spec', 'retryOf', field], message });
  const steps = workflow?.steps.map((step) => step.name);
  const problems: Problem[] = [];
  if (name !== undefined && name === ownName) {
    problems.push(about('name', 'A Run cannot retry itself. Give the new Run another name.'));
  }
  if (from !== undefined && steps && !steps.includes(from)) {
    problems.push(about('from', `Unknown step ${quote(from)}.${mendFrom(from, steps)}`));
  }
  return problems;
}
