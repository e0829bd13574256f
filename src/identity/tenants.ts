import { LRUCache } from 'lru-cache';
import type { Metadata } from '../api/fields.ts';
import type { Installation } from '../api/installation.ts';
import type { KubeClient } from '../controller/client.ts';
import { NAMESPACES } from '../controller/kinds.ts';
import type { Tenant, TenantOf } from '../record/tenant.ts';

/** Kubernetes takes at least five seconds to delete a namespace, so its successor is never taken for it. */
const REMEMBER_MS = 2000;
/** A namespace that is in use is read again so long before it is forgotten, so that no caller waits. */
const RENEWAL_MS = 500;

/** Asks the API server which namespace has a name. */
export function tenantLookup(client: KubeClient, adoptions: Installation['adoptRecords']): TenantOf {
  const known = new LRUCache<string, Tenant>({ max: 1000, ttl: REMEMBER_MS });

  const renewing = new Set<string>();

  async function lookUp(name: string): Promise<Tenant | undefined> {
    const found = await client.get<{ metadata: Metadata }>(NAMESPACES, { name });
    if (!found) return undefined;
    const { uid, creationTimestamp: createdAt, deletionTimestamp } = found.metadata;
    const adopted = adoptions.flatMap((one) => (one.namespace === name && one.uid === uid ? one.from : []));
    const tenant = { uid, createdAt, adopted };
    if (!deletionTimestamp) known.set(name, tenant);
    return tenant;
  }

  return async (name) => {
    const remembered = known.get(name);
    if (remembered && known.getRemainingTTL(name) < RENEWAL_MS && !renewing.has(name)) {
      renewing.add(name);
      const done = () => renewing.delete(name);
      lookUp(name).then(done, done);
    }
    return remembered ?? lookUp(name);
  };
}
