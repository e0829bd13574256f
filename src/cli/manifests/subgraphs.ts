import { definitionOf } from '../../api/definition.ts';
import { isMap, quote } from '../../api/problem.ts';
import { didYouMean } from '../../api/suggest.ts';
import type { Workflow, WorkflowSpec } from '../../api/workflow.ts';
import type { Findings } from '../../validation/index.ts';
import { gatherSubgraphs } from '../../validation/subgraphs.ts';
import type { Checked } from './lint.ts';
import { candidatesFor } from './references.ts';

/** Checks an object's subgraph steps against the workflows of its own flake, and those among `workflows`. */
export async function checkSubgraphs(caller: Checked, workflows: Checked[]): Promise<Findings> {
  const { spec } = caller.object;
  const isInline = caller.kind === 'Run';
  const root = isInline && isMap(spec) ? spec.workflow : spec;
  if (caller.errors.length > 0 || !isMap(root) || !root.steps) return { errors: [], warnings: [] };
  const flake = caller.origin?.flake;
  const near = candidatesFor(caller, workflows);
  const specOf = (name: string) => flake?.specs.get(name) ?? near.find((it) => it.name === name)?.object.spec;
  const lookup = async (name: string) =>
    specOf(name) === undefined ? undefined : definitionOf({ spec: specOf(name) as Workflow['spec'] });
  const { errors, missing } = await gatherSubgraphs(root as WorkflowSpec, lookup, {
    policy: {},
    ...(isInline ? { path: ['spec', 'workflow'] } : { rootName: caller.name }),
  });
  const known = [...(flake?.names ?? []), ...near.flatMap(({ name }) => name ?? [])];
  const warnings = missing
    .filter(({ name }) => specOf(name) === undefined)
    .map(({ name, problem: { path } }) => {
      const where = flake ? 'not in this flake' : 'in none of these files';
      const message = `The Workflow ${quote(name)} is ${where}, so the call is not checked.`;
      return { path, message: message + didYouMean(name, known) };
    });
  return { errors, warnings };
}
