import { quote } from '../../api/problem.ts';
import { workflowSpec } from '../../api/workflow.ts';
import type { Flake } from '../../nix/evaluate.ts';
import { manifestOf } from '../../nix/manifests.ts';
import { flakeUrlFault, packagesNeedFlake } from '../../validation/flake.ts';
import { readFlake } from './flake.ts';
import { checkManifest, formatMessage, messagesOf } from './lint.ts';
import { checkSubgraphs } from './subgraphs.ts';

/** Packages are built by the cluster, which has to fetch the flake for that. */
function specToApply(flake: Flake, name: string): unknown {
  const spec = flake.specs.get(name);
  // Parsing puts the fields in the order of the reference.
  if (packagesNeedFlake(spec, []).length === 0) return workflowSpec.parse(spec);
  if (!flakeUrlFault(flake.url, false)) return { flake: { url: flake.url, name } };
  throw new Error(
    `The workflow ${quote(name)} has packages, which the cluster builds from the flake itself. Push the flake, and render it from a URL that the cluster can fetch, such as "git+https://HOST/REPOSITORY?ref=BRANCH", with no password in it.`,
  );
}

/** The manifests of FLAKE or FLAKE#NAME. Throws unless every one is valid. */
export async function renderFlake(target: string, namespace?: string) {
  const workflows = (await readFlake(target)).flatMap((manifest) => checkManifest(manifest, target) ?? []);
  const found = await Promise.all(workflows.map(async (it) => messagesOf(it, it, await checkSubgraphs(it, []))));
  const lines = found.flat().map(formatMessage);
  if (found.flat().some(({ severity }) => severity === 'error')) {
    throw new Error([`${target} is not valid.`, ...lines].join('\n'));
  }
  const manifests = workflows.flatMap(({ origin, name }) =>
    origin && name ? [manifestOf(origin.flake, name, specToApply(origin.flake, name), namespace)] : [],
  );
  if (workflows.some(({ origin }) => !origin?.flake.revision)) {
    lines.push(`${target}: warning: It is not a clean commit, so the manifests name no revision.`);
  }
  return { manifests, warnings: lines };
}
