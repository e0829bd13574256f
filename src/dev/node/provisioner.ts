// Gives each claim a folder, on one node unless the claim is for many, and removes the folder with the claim.
// Any error ends the process: the supervisor starts it again, and it then sees every object anew.
import { chmodSync, mkdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import {
  ApiException,
  CoreV1Api,
  KubeConfig,
  makeInformer,
  type V1PersistentVolume,
  type V1PersistentVolumeClaim,
} from '@kubernetes/client-node';
import { allAddresses, nodeName, volumeProvisioner } from './addresses.ts';
import { nodeFolder } from './folders.ts';

const config = new KubeConfig();
config.loadFromDefault();
const api = config.makeApiClient(CoreV1Api);
const provisionedBy = 'pv.kubernetes.io/provisioned-by';
const folderOf = (volume: string, node: string) => resolve(nodeFolder('.', node), 'lib/volumes', volume);

/** Each node has its own /var/lib, so no other finds this folder. */
const onlyOn = (node: string, volume: string) => ({
  hostPath: { path: join('/var/lib/volumes', volume), type: 'Directory' },
  nodeAffinity: {
    required: {
      nodeSelectorTerms: [{ matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'In', values: [node] }] }],
    },
  },
});

const ignoring = (code: number) => (error: unknown) => {
  if (!(error instanceof ApiException && error.code === code)) throw error;
};

async function provision({ metadata = {}, spec = {} }: V1PersistentVolumeClaim): Promise<void> {
  const isOurs = metadata.annotations?.['volume.kubernetes.io/storage-provisioner'] === volumeProvisioner;
  if (!isOurs || spec.volumeName || metadata.deletionTimestamp) return;
  const name = `pvc-${metadata.uid}`;
  const isShared = spec.accessModes?.some((mode) => mode.endsWith('Many'));
  const node = (!isShared && metadata.annotations?.['volume.kubernetes.io/selected-node']) || nodeName;
  const folder = folderOf(name, node);
  mkdirSync(folder, { recursive: true });
  // The kubelet applies no fsGroup to a hostPath.
  chmodSync(folder, 0o777);
  const body: V1PersistentVolume = {
    metadata: { name, annotations: { [provisionedBy]: volumeProvisioner } },
    spec: {
      accessModes: spec.accessModes,
      capacity: spec.resources?.requests,
      storageClassName: spec.storageClassName,
      claimRef: { namespace: metadata.namespace, name: metadata.name, uid: metadata.uid },
      persistentVolumeReclaimPolicy: 'Delete',
      ...(isShared ? { hostPath: { path: folder, type: 'Directory' } } : onlyOn(node, name)),
    },
  };
  await api.createPersistentVolume({ body }).catch(ignoring(409));
}

async function reclaim({ metadata: { name, annotations } = {}, spec, status }: V1PersistentVolume): Promise<void> {
  const isUnwanted = status?.phase === 'Released' && spec?.persistentVolumeReclaimPolicy === 'Delete';
  if (!name || !isUnwanted || annotations?.[provisionedBy] !== volumeProvisioner) return;
  for (const node of allAddresses) await rm(folderOf(name, node.name), { recursive: true, force: true });
  await api.deletePersistentVolume({ name }).catch(ignoring(404));
}

function fail(error: unknown): never {
  console.error(error);
  process.exit(1);
}

const claims = makeInformer(config, '/api/v1/persistentvolumeclaims', () =>
  api.listPersistentVolumeClaimForAllNamespaces(),
);
const volumes = makeInformer(config, '/api/v1/persistentvolumes', () => api.listPersistentVolume());
for (const verb of ['add', 'update'] as const) {
  claims.on(verb, provision);
  volumes.on(verb, reclaim);
}
for (const informer of [claims, volumes]) {
  informer.on('error', fail);
  await informer.start();
}
