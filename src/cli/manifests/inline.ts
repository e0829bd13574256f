import { listOf } from '../../api/problem.ts';
import type { WorkflowResourceSpec, WorkflowSpec } from '../../api/workflow.ts';
import { subgraphsOf } from '../../nix/evaluate.ts';
import { packagesNeedFlake } from '../../validation/flake.ts';
import { warn } from '../terminal.ts';
import type { Checked } from './lint.ts';

/** A valid Workflow's spec for a Run to carry. Throws if the cluster has to evaluate a flake for it. */
export function inlineSpec({ object, origin, file, name }: Checked): WorkflowSpec {
  const spec = object.spec as WorkflowResourceSpec;
  const then = `then "sluice run ${name}"`;
  if (spec.flake)
    throw new Error(`${file} names a flake, which the cluster evaluates. Apply it with kubectl, ${then}.`);
  if (packagesNeedFlake(spec, []).length > 0) {
    throw new Error(
      `${file} has packages, which the cluster builds from the flake itself. Push the flake, apply what "sluice flake render URL ${name}" prints, ${then}.`,
    );
  }
  const siblings = [...new Set(subgraphsOf(spec))].filter((it) => origin?.flake.names.includes(it));
  if (siblings.length > 0) {
    warn(`Subgraphs come from the cluster, not the flake: ${listOf(siblings)}. Apply them with "sluice flake render".`);
  }
  return spec as WorkflowSpec;
}
