import { definitionOf } from '../../api/definition.ts';
import { isMap, quote } from '../../api/problem.ts';
import { didYouMean } from '../../api/suggest.ts';
import type { Workflow, WorkflowSpec } from '../../api/workflow.ts';
import type { Findings } from '../../validation/index.ts';
import { gatherSubgraphs, type Lookup } from '../../validation/subgraphs.ts';
import type { Checked } from './lint.ts';
import { candidatesFor } from './references.ts';

/** Finds a Workflow in the caller's own flake, or among `workflows`. */
export function lookupAmong(caller: Checked, workflows: Checked[]): Lookup {
  const near = candidatesFor(caller, workflows);
  return async (name, inLibrary) => {
    const found = near.find((it) => it.name === name && (it.isShared || !inLibrary));
    const spec = (caller.origin?.flake.specs.get(name) ?? found?.object.spec) as Workflow['spec'] | undefined;
    return spec === undefined ? undefined : definitionOf({ spec, isShared: found?.isShared });
  };
}

/** Checks an object's subgraph steps and `uses` against the workflows of its own flake, and those among `workflows`. */
export async function checkSubgraphs(caller: Checked, workflows: Checked[]): Promise<Findings> {
  const { spec } = caller.object;
  const isInline = caller.kind === 'Run';
  const root = isInline && isMap(spec) ? spec.workflow : spec;
  if (caller.errors.length > 0 || !isMap(root) || !root.steps) return { errors: [], warnings: [] };
  const flake = caller.origin?.flake;
  const near = candidatesFor(caller, workflows);
  const lookup = lookupAmong(caller, workflows);
  const { errors, missing } = await gatherSubgraphs(root as WorkflowSpec, lookup, {
    policy: {},
    isShared: caller.isShared,
    ...(isInline ? { path: ['spec', 'workflow'] } : { rootName: caller.name }),
  });
  const known = [...(flake?.names ?? []), ...near.flatMap(({ name }) => name ?? [])];
  const warnings = missing
    .filter(({ name }) => !flake?.specs.has(name) && !near.some((it) => it.name === name))
    .map(({ name, problem: { path } }) => {
      const where = flake ? 'not in this flake' : 'in none of these files';
      const message = `The Workflow ${quote(name)} is ${where}, so the call is not checked.`;
      return { path, message: message + didYouMean(name, known) };
    });
  return { errors, warnings };
}
