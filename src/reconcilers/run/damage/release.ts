import { LEASE_FINALIZER } from '../../../api/names.ts';
import type { RunIdentity } from '../../../api/pinned.ts';
import { isFinished } from '../../../api/run.ts';
import { isProviderWait } from '../../../protocol/provider-waits.ts';
import type { Context } from '../../context.ts';
import { identityOf, keyOf, keyOfPod } from '../caches/keys.ts';
import type { Sources } from '../caches/sources.ts';
import { cancelChild } from '../children/lifecycle.ts';
import { type SeenPod, seen } from '../observation/index.ts';
import { removeWorker } from '../pods/lifecycle.ts';

const mayRun = ({ state, node }: SeenPod): boolean => state !== 'Ended' && node !== undefined;
const isUnderLease = ({ metadata }: SeenPod): boolean => metadata.finalizers?.includes(LEASE_FINALIZER) ?? false;

/** Whether a command of the Run, or of one below it, may be running or yet to run. */
export function isBusy(sources: Sources, run: RunIdentity): boolean {
  const children = sources.childrenOf(run);
  return (
    sources.podsOf(keyOf(run)).map(seen).some(mayRun) ||
    children.some(({ metadata, status }) => !isFinished(status?.phase) || isBusy(sources, metadata))
  );
}

/** A child that waits may be waiting for a lease, so its Pods must not hold up the grants. */
function podsFrom(sources: Sources, run: RunIdentity): SeenPod[] {
  const children = sources
    .childrenOf(run)
    .filter(({ status }) => status?.phase !== 'Waiting' || isProviderWait(status.reason));
  return [...sources.podsOf(keyOf(run)).map(seen), ...children.flatMap(({ metadata }) => podsFrom(sources, metadata))];
}

/** Only a record says whose child a deleted Run was, so any of these may be working under an aborted Run's lease. */
const podsOfDeleted = ({ podsIn, runOf }: Sources, namespace: string): SeenPod[] =>
  podsIn(namespace)
    .filter((pod) => !runOf(identityOf(keyOfPod(pod))))
    .map(seen);

/**
 * Stops a Run's Pods and children, and frees its leases once they have stopped. It goes by the cluster alone, and so
 * works whatever the record holds. Returns whether all of that is done.
 */
export async function release(context: Context, sources: Sources, run: RunIdentity): Promise<boolean> {
  const key = keyOf(run);
  sources.hub.assign(key, { workers: new Map(), isOver: true });
  const pods = sources.podsOf(key).map(seen);
  await Promise.all([
    ...pods.map((pod) => removeWorker(context, pod, mayRun(pod))),
    ...sources.childrenOf(run).map((child) => isFinished(child.status?.phase) || cancelChild(context, child)),
  ]);

  const leased = [...podsFrom(sources, run), ...podsOfDeleted(sources, run.namespace)]
    .filter(isUnderLease)
    .filter(mayRun);
  const hasStopped = !isBusy(sources, run);
  if (hasStopped) sources.groups.leave(run);
  if (leased.length === 0 && hasStopped) {
    await sources.leases.declare(run, []);
    return pods.length === 0;
  }
  const overdue = leased.find(({ deletedBy = Infinity }) => context.now() >= deletedBy);
  await sources.leases.retain(run, {
    pod: (overdue ?? leased[0])?.metadata.name,
    isUnreachable: overdue !== undefined,
  });
  return false;
}
