import type { V1Pod } from '@kubernetes/client-node';
import { LRUCache } from 'lru-cache';
import { hasLabels, networkLabels } from '../../api/allow-list.ts';
import type { KubeClient } from '../../controller/client.ts';
import { PODS } from '../../controller/kinds.ts';
import type { Caller } from '../../protocol/runner-hub.ts';
import { HttpError } from '../errors.ts';

const REMEMBER_MS = 3000;

const LABELS_OF = { open: networkLabels('open'), allow: networkLabels({ allow: [] }) };
type NetworkKind = keyof typeof LABELS_OF;

const isRunning = (pod: V1Pod | undefined, network: NetworkKind): boolean =>
  hasLabels(pod?.metadata?.labels, LABELS_OF[network]) && !['Succeeded', 'Failed'].includes(pod?.status?.phase ?? '');

/**
 * Gives a check that throws unless a caller's Pod runs with that kind of network. A token outlasts its Pod,
 * and a step with less network could find an earlier step's in the workspace.
 */
export function runningPods(client: Pick<KubeClient, 'get'>, network: NetworkKind): (caller: Caller) => Promise<void> {
  const known = new LRUCache<string, boolean, Caller>({
    max: 10_000,
    ttl: REMEMBER_MS,
    // Steps go on while the API server is away.
    allowStaleOnFetchRejection: true,
    fetchMethod: async (_key, _stale, { context: { run, worker } }) =>
      isRunning(await client.get<V1Pod>(PODS, { namespace: run.namespace, name: worker }), network),
  });
  return async (context) => {
    const isFound = await known.fetch(`${context.run.uid}/${context.worker}`, { context }).catch(() => undefined);
    if (isFound === undefined) throw new HttpError(503, 'The Pod cannot be looked up at the moment.');
    if (!isFound) throw new HttpError(403, `Only a running step with network: ${network} may use the proxy.`);
  };
}
