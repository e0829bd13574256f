import { ANNOTATIONS, OPERATOR, webhookConfigurationName } from '../../api/names.ts';
import { hasCode, type KubeClient } from '../../controller/client.ts';
import { MUTATING_WEBHOOKS, PODS } from '../../controller/kinds.ts';
import type { Configuration } from './paths.ts';
import { LOOKUP } from './surroundings.ts';

const TRIES = 5;

interface Marked {
  metadata: { resourceVersion: string; annotations?: Record<string, string> };
}

interface Stored extends Marked {
  webhooks?: Array<{ name: string; clientConfig: { service?: { path?: string } } }>;
}

const isMarked = ({ metadata }: Marked) => metadata.annotations?.[ANNOTATIONS.secretPaths] === 'true';

/** The installation's MutatingWebhookConfiguration, changed by compare-and-swap. */
export function webhookConfiguration(client: KubeClient, namespace: string): Configuration {
  const ref = { name: webhookConfigurationName(namespace) };
  const labelSelector = Object.entries(OPERATOR.podLabels)
    .map((label) => label.join('='))
    .join();
  const replicas = { namespace, labelSelector, fieldSelector: 'status.phase!=Failed,status.phase!=Succeeded' };

  const updateOnce: Configuration['update'] = async (wanted) => {
    const stored = await client.get<Stored>(MUTATING_WEBHOOKS, ref, LOOKUP);
    if (!stored) throw new Error(`The MutatingWebhookConfiguration ${ref.name} does not exist.`);
    const found = (stored.webhooks ?? []).map(({ name, clientConfig }) => ({
      kind: name.split('.')[0] ?? '',
      path: clientConfig.service?.path,
    }));
    const isLeftToOperator = isMarked(stored);
    const hasEarlierReplica =
      isLeftToOperator && !(await client.list<Marked>(PODS, { ...replicas, ...LOOKUP })).items.every(isMarked);
    const webhooks = wanted({ webhooks: found, isLeftToOperator, hasEarlierReplica });
    const changes = webhooks.flatMap(({ path: value }, at) =>
      value === found[at]?.path ? [] : [{ op: 'add', path: `/webhooks/${at}/clientConfig/service/path`, value }],
    );
    const unchanged = { op: 'replace', path: '/metadata/resourceVersion', value: stored.metadata.resourceVersion };
    if (changes.length > 0)
      await client.patch(MUTATING_WEBHOOKS, ref, [unchanged, ...changes], { type: 'json', ...LOOKUP });
    return webhooks;
  };

  return {
    async update(wanted) {
      for (let tried = 1; ; tried++) {
        try {
          return await updateOnce(wanted);
        } catch (error) {
          if (!hasCode(error, 409) || tried === TRIES) throw error;
        }
      }
    },
  };
}
