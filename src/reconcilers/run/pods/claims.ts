import type { V1PersistentVolumeClaim } from '@kubernetes/client-node';
import type { Pinned } from '../../../api/pinned.ts';
import { CLAIMS } from '../../../controller/kinds.ts';
import { EvaluationError } from '../../../evaluation/ports.ts';
import { checkClaims, formatProblems } from '../../../validation/index.ts';
import type { Context } from '../../context.ts';

const SHARED_MODES = ['ReadWriteMany', 'ReadOnlyMany'];

const nameOf = (claim: V1PersistentVolumeClaim) => claim.metadata?.name ?? '';
const isShared = (claim: V1PersistentVolumeClaim) => claim.spec?.accessModes?.some((it) => SHARED_MODES.includes(it));

const isForOnePod = (modes: string[] = []) => modes.includes('ReadWriteOncePod');

/** How a Run's claims can be shared. Throws EvaluationError if a directory's claim is missing. */
export async function sharingOf(
  { client }: Context,
  namespace: string,
  { workflow, directories, store, subgraphs = {} }: Pinned,
): Promise<Pick<Pinned, 'singleNodeClaims' | 'hasSinglePodClaim'>> {
  // A child Run may share the workspace, which then has to be where the child's packages are.
  const below = workflow.workspace ? Object.values(subgraphs).map((subgraph) => subgraph.store) : [];
  const names = new Set([...Object.values(directories), store, ...below].flatMap((it) => it?.claim ?? []));
  const { items } = names.size > 0 ? await client.list<V1PersistentVolumeClaim>(CLAIMS, { namespace }) : { items: [] };
  const missing = checkClaims(directories, items.map(nameOf));
  if (missing.length > 0) throw new EvaluationError(formatProblems(missing));
  const used = items.filter((claim) => names.has(nameOf(claim)));
  const modes = [workflow.workspace?.accessModes, ...used.map((claim) => claim.spec?.accessModes)];
  return {
    singleNodeClaims: used.filter((claim) => !isShared(claim)).map(nameOf),
    ...(modes.some(isForOnePod) && { hasSinglePodClaim: true }),
  };
}
