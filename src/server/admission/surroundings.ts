import { WORKFLOWS } from '../../api/kinds.ts';
import type { KubeClient } from '../../controller/client.ts';
import { CLAIMS, type Kind, pathOf } from '../../controller/kinds.ts';
import type { Surroundings } from './validate.ts';

const METADATA_ONLY = { accept: 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1' };

/** Less than the API server gives a webhook, so that the user hears the cause. */
export const LOOKUP = { timeoutMs: 4000 };

/** Reads live: a cache could miss what the same `kubectl apply` stored a moment ago. */
export function surroundingsOf(client: KubeClient, namespace: string): Surroundings {
  async function names(kind: Kind): Promise<string[]> {
    const { items } = await client.request<{ items: Array<{ metadata: { name: string } }> | null }>(
      'GET',
      pathOf(kind, { namespace }),
      { ...LOOKUP, headers: METADATA_ONLY },
    );
    return (items ?? []).map(({ metadata }) => metadata.name);
  }
  return {
    workflow: (name) => client.get(WORKFLOWS, { namespace, name }, LOOKUP),
    // Only for a hint, which is not worth a refusal.
    workflowNames: () => names(WORKFLOWS).catch(() => []),
    claimNames: () => names(CLAIMS),
  };
}
