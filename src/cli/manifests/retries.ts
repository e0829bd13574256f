import { isMap } from '../../api/problem.ts';
import { runSpec } from '../../api/run.ts';
import { workflowSpec } from '../../api/workflow.ts';
import { checkRetry, type Findings } from '../../validation/index.ts';
import type { Checked } from './lint.ts';
import { candidatesFor } from './references.ts';

/** Checks a Run's `retryOf` against its inline Workflow, or the one among `workflows` that it names. */
export function checkRetried(run: Checked, workflows: Checked[]): Findings {
  const { spec } = run.object;
  if (run.kind !== 'Run' || !isMap(spec) || spec.retryOf === undefined) return { errors: [], warnings: [] };
  const reference = runSpec.shape.workflowRef.safeParse(spec.workflowRef).data;
  const named = reference && candidatesFor(run, workflows).find(({ name }) => name === reference.name);
  const workflow = workflowSpec.safeParse(spec.workflow ?? named?.object.spec).data;
  return { errors: checkRetry(spec.retryOf, run.name, workflow), warnings: [] };
}
