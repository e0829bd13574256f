import { installation } from '../api/installation.ts';
import { DEFAULT_NAMESPACE as namespace, OPERATOR } from '../api/names.ts';
import { BUNDLED } from '../record/bundled.ts';
import { Access, HookAccess } from './access.ts';
import { AllowProxy } from './allow-proxy.ts';
import { Definitions } from './definitions.ts';
import { HookService } from './hooks.ts';
import { Mongodb } from './mongodb.ts';
import { fromSecret, type PodSettings } from './objects.ts';
import { Operator } from './operator.ts';
import { synthesize } from './placeholders.ts';
import { chartValues } from './values.ts';
import { Webhooks } from './webhooks.ts';

/** What the chart installs by default. */
export function plainInstall(version: string): unknown[] {
  const { mongodb, replicas, resources, recordReaders, ...values } = chartValues.parse({});
  const image = { reference: `${values.image.repository}:${version}`, pullPolicy: values.image.pullPolicy };
  const config = JSON.stringify(installation.parse({ namespace, image: image.reference }));
  const pod: PodSettings = {
    placement: {},
    labels: (own) => ({ ...values.podLabels, ...own }),
    annotations: (own) => (Object.keys(own).length > 0 ? own : undefined),
    id: (fixed) => fixed,
  };
  const shared = { namespace, pod };
  const database = fromSecret('MONGODB_PASSWORD', { name: BUNDLED.name, key: 'password', optional: true });
  return synthesize((scope) => [
    new Definitions(scope),
    new Access(scope, { namespace, recordReaders, readableSecrets: [OPERATOR.keys] }),
    new Mongodb(scope, {
      ...shared,
      image: { ...image, reference: `${mongodb.image.repository}:${mongodb.image.tag}` },
      operatorImage: image,
      passwordSecret: BUNDLED.name,
      resources: mongodb.resources,
      storage: { size: mongodb.storage.size },
    }),
    new Operator(scope, { ...shared, image, replicas, resources, config, database }),
    new AllowProxy(scope, {
      ...shared,
      ...values.allowProxy,
      image,
      config: JSON.stringify({ clusterRanges: [], namespace, outbound: values.outbound, privateTargets: [] }),
    }),
    new HookService(scope, { namespace }),
    new HookAccess(scope, { namespace }),
    new Webhooks(scope, { namespace }),
  ]);
}
