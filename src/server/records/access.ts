import { LRUCache } from 'lru-cache';
import { GROUP } from '../../api/names.ts';
import type { CallOptions, KubeClient } from '../../controller/client.ts';
import { ACCESS_REVIEWS } from '../../controller/kinds.ts';
import type { UserInfo } from '../../identity/tickets.ts';

/** How long a revoked right still works, and a granted one may not yet. */
const REMEMBER_MS = 3000;

export type MayRead = (user: UserInfo, namespace: string) => Promise<boolean>;

/** Asks the API server whether a user may use a verb on the Runs of a namespace. */
export async function mayUseRuns(
  client: KubeClient,
  { username, ...rest }: UserInfo,
  verb: string,
  namespace: string,
  options?: CallOptions,
): Promise<boolean> {
  const spec = { user: username, ...rest, resourceAttributes: { verb, group: GROUP, resource: 'runs', namespace } };
  const review = { apiVersion: 'authorization.k8s.io/v1', kind: 'SubjectAccessReview', spec };
  return (await client.create<{ status: { allowed: boolean } }>(ACCESS_REVIEWS, review, options)).status.allowed;
}

/** Whether a user may `get` the Runs of a namespace, remembered for a moment. */
export function accessCheck(client: KubeClient): MayRead {
  const answers = new LRUCache<string, boolean>({ max: 1000, ttl: REMEMBER_MS });

  return async (user, namespace) => {
    const key = JSON.stringify([user, namespace]);
    const remembered = answers.get(key);
    if (remembered !== undefined) return remembered;
    const allowed = await mayUseRuns(client, user, 'get', namespace);
    answers.set(key, allowed);
    return allowed;
  };
}
