import { LRUCache } from 'lru-cache';
import type { Metadata } from '../api/fields.ts';
import type { Installation } from '../api/installation.ts';
import type { KubeClient } from '../controller/client.ts';
import { NAMESPACES } from '../controller/kinds.ts';
import type { Tenant, TenantOf } from '../record/tenant.ts';

/** Kubernetes takes at least five seconds to delete a namespace, so its successor is never taken for it. */
const REMEMBER_MS = 2000;

/** Asks the API server which namespace has a name. */
export function tenantLookup(client: KubeClient, adoptions: Installation['adoptRecords']): TenantOf {
  const known = new LRUCache<string, Tenant>({ max: 1000, ttl: REMEMBER_MS });

  return async (name) => {
    const remembered = known.get(name);
    if (remembered) return remembered;
    const found = await client.get<{ metadata: Metadata }>(NAMESPACES, { name });
    if (!found) return undefined;
    const { uid, creationTimestamp: createdAt, deletionTimestamp } = found.metadata;
    const adopted = adoptions.flatMap((one) => (one.namespace === name && one.uid === uid ? one.from : []));
    const tenant = { uid, createdAt, adopted };
    if (!deletionTimestamp) known.set(name, tenant);
    return tenant;
  };
}
