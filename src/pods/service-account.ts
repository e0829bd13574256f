import type { V1PodSpec, V1Volume } from '@kubernetes/client-node';
import { LABELS } from '../api/names.ts';
import type { StepSettings } from '../api/workflow.ts';
import { ACCOUNT_FOLDER, ACCOUNT_TOKEN_ENV } from '../protocol/services.ts';

/** What Kubernetes mounts by itself, but it would give that to every container, the services' too. */
const VOLUME: V1Volume = {
  name: 'service-account',
  projected: {
    sources: [
      { serviceAccountToken: { path: 'token' } },
      { configMap: { name: 'kube-root-ca.crt', items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
      { downwardAPI: { items: [{ path: 'namespace', fieldRef: { fieldPath: 'metadata.namespace' } }] } },
    ],
  },
};

export function withServiceAccount(spec: V1PodSpec, { serviceAccount }: StepSettings): V1PodSpec {
  const [step, ...others] = spec.containers;
  if (!step || !serviceAccount) return spec;
  const env = [...(step.env ?? []), { name: ACCOUNT_TOKEN_ENV, value: `${ACCOUNT_FOLDER}/token` }];
  const volumeMounts = [...(step.volumeMounts ?? []), { name: VOLUME.name, mountPath: ACCOUNT_FOLDER, readOnly: true }];
  return {
    ...spec,
    serviceAccountName: serviceAccount,
    containers: [{ ...step, env, volumeMounts }, ...others],
    volumes: [...(spec.volumes ?? []), VOLUME],
  };
}

/** An open Pod does not get the label, since the policy that selects it would close everything else. */
export const accountLabels = ({ serviceAccount, network }: StepSettings): Record<string, string> =>
  serviceAccount && network !== 'open' ? { [LABELS.apiServer]: 'true' } : {};
