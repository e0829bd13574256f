import type { Installation } from '../api/installation.ts';
import { OPERATOR, webhookConfigurationName } from '../api/names.ts';
import type { KubeClient } from '../controller/client.ts';
import { MUTATING_WEBHOOKS } from '../controller/kinds.ts';
import type { Logger } from '../controller/log.ts';
import type { KeyPair } from './certificates.ts';
import { type Material, renewed } from './material.ts';
import { ensureSecret } from './secret.ts';
import { type Signer, signerOf } from './signer.ts';
import { keepUp } from './upkeep.ts';

/** `ca` and `tls` change on renewal: read them when they are needed. */
export interface Keys extends Signer {
  /** The authorities to trust, in PEM. */
  readonly ca: string;
  readonly serverName: string;
  readonly tls: KeyPair;
  onRenewed(listener: () => void): void;
  stop(): void;
}

interface WebhookConfiguration {
  metadata: { resourceVersion: string };
  webhooks?: Array<{ clientConfig: { caBundle?: string } }>;
}

/** Makes the API server trust `ca`. */
async function publishBundle(client: KubeClient, namespace: string, ca: string): Promise<void> {
  const ref = { name: webhookConfigurationName(namespace) };
  const configuration = await client.get<WebhookConfiguration>(MUTATING_WEBHOOKS, ref);
  if (!configuration) throw new Error(`The MutatingWebhookConfiguration ${ref.name} does not exist.`);
  const value = Buffer.from(ca).toString('base64');
  const changes = (configuration.webhooks ?? []).flatMap(({ clientConfig }, index) =>
    clientConfig.caBundle === value ? [] : [{ op: 'add', path: `/webhooks/${index}/clientConfig/caBundle`, value }],
  );
  if (changes.length === 0) return;
  const unchanged = { op: 'replace', path: '/metadata/resourceVersion', value: configuration.metadata.resourceVersion };
  await client.patch(MUTATING_WEBHOOKS, ref, [unchanged, ...changes], { type: 'json' });
}

/** Reads the operator's keys, or makes them, and keeps them and the webhook's `caBundle` fresh until `stop`. */
export async function loadKeys(client: KubeClient, { namespace }: Installation, log: Logger): Promise<Keys> {
  const serverName = `${OPERATOR.service}.${namespace}.svc`;
  const names = [serverName, `${serverName}.cluster.local`, `${OPERATOR.service}.${namespace}`, OPERATOR.service];
  // A Secret that was wiped is filled from memory, since running Pods and signed Runs depend on those keys.
  const ensure = (remembered: Partial<Material>) =>
    ensureSecret(client, { namespace, name: OPERATOR.keys }, (found) =>
      renewed(Object.keys(found).length > 0 ? found : remembered, names, Date.now()),
    );

  let material = await ensure({});
  const listeners: Array<() => void> = [];

  async function refresh(): Promise<void> {
    const fresh = await ensure(material);
    const isRenewed = fresh['tls.crt'] !== material['tls.crt'] || fresh['ca.crt'] !== material['ca.crt'];
    material = fresh;
    if (isRenewed) {
      log.info('The certificates were renewed');
      for (const listener of listeners) listener();
    }
    await publishBundle(client, namespace, material['ca.crt']);
  }

  // So that a ready operator is a trusted one. The upkeep repeats and reports a failure.
  await publishBundle(client, namespace, material['ca.crt']).catch(() => {});
  return {
    ...signerOf(() => material['signing.key']),
    serverName,
    get ca() {
      return material['ca.crt'];
    },
    get tls() {
      return { key: material['tls.key'], cert: material['tls.crt'] };
    },
    onRenewed: (listener) => void listeners.push(listener),
    stop: keepUp('the certificates', refresh, log),
  };
}
