import type { V1Container, V1EnvVar, V1Volume } from '@kubernetes/client-node';
import type { Installation } from '../api/installation.ts';
import type { StepSettings } from '../api/workflow.ts';
import { GIT_HOST_ENV } from '../protocol/git.ts';
import { RUNNER_AUDIENCE, RUNNER_ENV } from '../protocol/runner.ts';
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
const HOME = '/tmp';

/** Only the kubelet and the Pod see this token, unlike anything in the Pod's spec. */
const PROOF = { name: 'proof', mountPath: '/opt/sluice/proof', readOnly: true };
const PROOF_VOLUME: V1Volume = {
  name: PROOF.name,
  projected: { sources: [{ serviceAccountToken: { audience: RUNNER_AUDIENCE, path: 'token' } }] },
};

/** The kubelet would expand `$(NAME)`. */
const literal = (value: string) => ({ value: value.replaceAll('$', () => '$$') });

/** Plain `env` values are templates, and reach the command over the channel. */
function environment({ env = {} }: StepSettings, mounts: ClaimMount[], channel: Channel): V1EnvVar[] {
  const variables = new Map<string, Omit<V1EnvVar, 'name'>>([
    ['HOME', literal(HOME)],
    ['USER', literal('sluice')],
  ]);
  for (const { pathVar, path } of mounts) if (pathVar) variables.set(pathVar, literal(path));
  for (const [name, value] of Object.entries(env)) {
    if (typeof value !== 'string') variables.set(name, { valueFrom: value });
  }
  // The host stands beside a credential in its Secret, but is none, and git's errors need it.
  const secrets = [...variables]
    .flatMap(([name, { valueFrom }]) => (valueFrom && name !== GIT_HOST_ENV.ofSecret ? name : []))
    .join(',');
  const own = { ...channel, proof: `${PROOF.mountPath}/token`, secrets };
  for (const key of ['url', 'serverName', 'ca', 'pod', 'proof', 'secrets'] as const) {
    variables.set(RUNNER_ENV[key], literal(own[key]));
  }
  return [...variables].map(([name, source]) => ({ name, ...source }));
}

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
    env: environment(settings, mounts, channel),
    volumeMounts: [...scratch, PROOF, ...claimVolumeMounts(mounts)],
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
    volumes: [...scratch.map(({ name }) => ({ name, emptyDir: {} })), PROOF_VOLUME, ...claimVolumes(mounts)],
  };
}
