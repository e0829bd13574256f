import { isMap, type Problem, quote } from '../../api/problem.ts';
import { runSpec } from '../../api/run.ts';
import { didYouMean } from '../../api/suggest.ts';
import { checkArguments, type Findings } from '../../validation/index.ts';
import type { Checked } from './lint.ts';

const NOTHING: Findings = { errors: [], warnings: [] };
const warn = (problem: Problem): Findings => ({ errors: [], warnings: [problem] });

/** Checks a Run's arguments against its inline Workflow, or the one among `workflows` that it names. */
export function checkReference(run: Checked, workflows: Checked[]): Findings {
  const { spec } = run.object;
  if (run.kind !== 'Run' || !isMap(spec)) return NOTHING;
  const against = (workflow: unknown) => ({
    errors: checkArguments(workflow, spec.arguments).filter((problem) => !isAmong(problem, run.errors)),
    warnings: [],
  });
  if (spec.workflow !== undefined) return against(spec.workflow);
  const reference = runSpec.shape.workflowRef.safeParse(spec.workflowRef).data;
  if (!reference) return NOTHING;
  const near = candidatesFor(run, workflows);
  const named = near.filter(({ name }) => name === reference.name).map(({ object }) => object.spec);
  // Only the cluster knows what a Workflow with `flake` declares.
  if (named.some((it) => isMap(it) && it.flake !== undefined)) return NOTHING;
  if (named.length === 0) {
    const names = near.flatMap(({ name }) => name ?? []);
    const message = `The Workflow ${quote(reference.name)} is in none of these files, so the arguments are not checked.`;
    return warn({ path: ['spec', 'workflowRef', 'name'], message: message + didYouMean(reference.name, names) });
  }
  const { revision } = reference;
  const index = named.findIndex((it) => revision === undefined || (isMap(it) && it.revision === revision));
  if (index >= 0) return against(named[index]);
  const message = `The Workflow in these files is not at revision ${quote(revision ?? '')}, so the Run would wait.`;
  return warn({ path: ['spec', 'workflowRef', 'revision'], message });
}

const isAmong = ({ path }: Problem, known: Problem[]) => known.some((it) => it.path.join() === path.join());

/** The Workflows that may end up in the Run's namespace, the likeliest first. */
export function candidatesFor(run: Checked, workflows: Checked[]): Checked[] {
  const likeness = ({ namespace, file, isShared }: Checked) =>
    4 * Number(!isShared) + 2 * Number(namespace === run.namespace) + Number(file === run.file);
  return workflows
    .filter(({ namespace, isShared }) => isShared || !namespace || !run.namespace || namespace === run.namespace)
    .sort((one, other) => likeness(other) - likeness(one));
}
