import type { V1Container, V1Volume } from '@kubernetes/client-node';
import type { Installation } from '../api/installation.ts';
import type { StepSettings } from '../api/workflow.ts';
import { RUNNER_AUDIENCE } from '../protocol/runner.ts';
import { environmentOf, HOME } from './environment.ts';
import { fileMounts, fileVolumes, secretFiles } from './files.ts';
import { type ClaimMount, claimVolumeMounts, claimVolumes } from './mounts.ts';
import { resourcesOf } from './resources.ts';
import { RUNNER, RUNNER_COMMAND, SPOOL } from './runner-command.ts';

/** How a runner reaches the operator. */
export interface Channel {
  url: string;
  serverName: string;
  ca: string;
  /** The Pod's signed name. */
  pod: string;
}

export const STEP_CONTAINER = 'step';
export const INSTALL_CONTAINER = 'install-runner';
export const WORKSPACE = '/workspace';

/** Only the kubelet and the Pod see this token, unlike anything in the Pod's spec. */
const PROOF = { name: 'proof', mountPath: '/opt/sluice/proof', readOnly: true };
const PROOF_VOLUME: V1Volume = {
  name: PROOF.name,
  projected: { sources: [{ serviceAccountToken: { audience: RUNNER_AUDIENCE, path: 'token' } }] },
};

/** Sluice's image, or one of the Dockerfile's other targets under the same tag. These have this very runner. */
export const isSluicesOwn = (image: string, installation: Installation): boolean =>
  image.replace(/-(agents|nix)(:[^/:]+)$/, '$2') === installation.image;

/** A step's containers, with the volumes that they mount. */
export function containersOf(
  settings: StepSettings,
  mounts: ClaimMount[],
  installation: Installation,
  channel: Channel,
): { containers: V1Container[]; initContainers?: V1Container[]; volumes: V1Volume[] } {
  const image = settings.image ?? (installation.steps.image || installation.image);
  const hasRunner = isSluicesOwn(image, installation);
  const scratch = [
    { name: 'tmp', mountPath: HOME },
    { name: 'spool', mountPath: SPOOL },
    { name: 'workspace', mountPath: WORKSPACE },
    ...(hasRunner ? [] : [{ name: 'runner', mountPath: RUNNER, readOnly: true }]),
  ].filter(({ mountPath }) => !mounts.some((mount) => mount.path === mountPath));
  const common = {
    resources: resourcesOf(installation.steps.resources, settings.resources),
    terminationMessagePolicy: 'FallbackToLogsOnError',
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] } },
  };
  const step = {
    name: STEP_CONTAINER,
    image,
    command: RUNNER_COMMAND,
    workingDir: WORKSPACE,
    ...environmentOf(settings, mounts, {
      ...channel,
      proof: `${PROOF.mountPath}/token`,
      secretFiles: secretFiles(settings.files),
    }),
    volumeMounts: [...scratch, PROOF, ...claimVolumeMounts(mounts), ...fileMounts(settings.files)],
    ...common,
  };
  const installRunner = {
    name: INSTALL_CONTAINER,
    image: installation.image,
    command: ['cp', '-R', `${RUNNER}/.`, '/mnt'],
    volumeMounts: [{ name: 'runner', mountPath: '/mnt' }],
    ...common,
  };
  return {
    containers: [step],
    initContainers: hasRunner ? undefined : [installRunner],
    volumes: [
      ...scratch.map(({ name }) => ({ name, emptyDir: {} })),
      PROOF_VOLUME,
      ...claimVolumes(mounts),
      ...fileVolumes(settings.files),
    ],
  };
}
