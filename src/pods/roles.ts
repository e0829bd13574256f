import { secretOf } from '../api/environment.ts';
import type { Installation } from '../api/installation.ts';
import { MOUNT_CHECK } from '../api/names.ts';
import type { Pinned, RunIdentity } from '../api/pinned.ts';
import type { Step } from '../api/step.ts';
import { type StepSettings, settingsOf, settingsOfTool } from '../api/workflow.ts';
import { GIT_HOST_ENV } from '../protocol/git.ts';
import type { PodInputs } from '../protocol/inputs.ts';
import { isSluicesOwn, WORKSPACE } from './containers.ts';
import { mountCheckMounts } from './mount-check.ts';
import { type ClaimMount, directoryMounts } from './mounts.ts';
import { workspaceOf } from './names.ts';
import { storeMounts } from './store.ts';

export interface Purpose {
  run: RunIdentity;
  pinned: Pinned;
  /** A step's name, or MOUNT_CHECK. */
  step: string;
  /** `checkout`, `inspect`, `diagnose` or `tool.NAME`. Absent for the step's own work. */
  role?: string;
  /** Takes the place of the settings that are templates. */
  rendered?: PodInputs;
  installation: Installation;
}

/** What a Pod is given. */
export interface PodContents {
  settings: StepSettings;
  mounts: ClaimMount[];
  isUnderLease?: boolean;
}

const readOnly = (mounts: ClaimMount[]) => mounts.map((mount) => ({ ...mount, readOnly: true }));

/** Sluice's own Pods go where the step goes, but take neither its image nor its Secrets. */
function beside(own: StepSettings, image: string): StepSettings {
  const { runtimeClass, nodeSelector, tolerations, affinity, priorityClassName, podLabels, podAnnotations } = own;
  return { image, runtimeClass, nodeSelector, tolerations, affinity, priorityClassName, podLabels, podAnnotations };
}

/** The step's Secrets under names that only the runner sees, so that it can mask them in the diff. */
function forMasking({ env = {}, envFrom, files }: StepSettings): StepSettings {
  const keys = Object.values(env).flatMap((value) => secretOf(value) ?? []);
  return {
    env: Object.fromEntries(
      keys.map((key, at) => [`SLUICE_RUNNER_SECRET_${at}`, { secretKeyRef: { ...key, optional: true } }]),
    ),
    envFrom: envFrom?.flatMap(({ secretRef }) =>
      secretRef ? { secretRef: { ...secretRef, optional: true }, prefix: 'SLUICE_' } : [],
    ),
    files: files?.flatMap(({ secretKeyRef }) => (secretKeyRef ? { secretKeyRef, path: '/tmp/unlinked' } : [])),
  };
}

function credentialOf({ checkout }: Step): StepSettings['env'] {
  const name = checkout?.secretRef?.name;
  if (!name) return {};
  return {
    GIT_USERNAME: { secretKeyRef: { name, key: 'username' } },
    GIT_PASSWORD: { secretKeyRef: { name, key: 'password' } },
  };
}

/** The Secret that has git's password may also say which host that is for. */
function withGitHost(settings: StepSettings): StepSettings {
  const password = secretOf(settings.env?.GIT_PASSWORD);
  if (!password) return settings;
  const host = { secretKeyRef: { name: password.name, key: 'host', optional: true } };
  return { ...settings, env: { ...settings.env, [GIT_HOST_ENV.ofSecret]: host } };
}

function contentsOfRole({ run, pinned, role, installation }: Purpose, step: Step): PodContents {
  const own = settingsOf(pinned.workflow, step);
  const claim = workspaceOf(run, pinned);
  const workspace = claim ? [{ claim, path: WORKSPACE, readOnly: false }] : [];
  const agentImage = installation.agents.image || undefined;
  if (role === 'inspect') {
    return { settings: { ...beside(own, installation.image), ...forMasking(own) }, mounts: readOnly(workspace) };
  }
  if (role === 'diagnose') return { settings: beside(own, agentImage ?? installation.image), mounts: [] };
  if (role === 'checkout') {
    const settings = { ...beside(own, installation.image), network: 'open', env: credentialOf(step) } as const;
    // It has to move what an attempt left that was root, and was killed before it could hand its files back.
    return {
      settings: { ...settings, user: own.user },
      mounts: [...workspace, ...readOnly(directoryMounts(pinned, step))],
    };
  }
  const tool = pinned.workflow.tools?.find(({ name }) => role === `tool.${name}`);
  // Read-only, so that a tool cannot leave its credential where the agent would find it.
  if (tool)
    return {
      settings: settingsOfTool(pinned.workflow, tool),
      mounts: [...readOnly(workspace), ...directoryMounts(pinned, tool)],
    };
  const image = own.image ?? (step.agent && agentImage);
  const isUsersImage = !isSluicesOwn(image ?? (installation.steps.image || installation.image), installation);
  return {
    settings: { ...own, image },
    mounts: [...workspace, ...directoryMounts(pinned, step), ...storeMounts(pinned, step, isUsersImage)],
  };
}

export function podContentsOf(purpose: Purpose): PodContents {
  const { pinned, installation } = purpose;
  if (purpose.step === MOUNT_CHECK) {
    return { settings: beside(pinned.workflow.defaults ?? {}, installation.image), mounts: mountCheckMounts(pinned) };
  }
  const step = pinned.workflow.steps.find(({ name }) => name === purpose.step);
  if (!step) throw new Error(`The Workflow has no step ${JSON.stringify(purpose.step)}.`);
  const isUnderLease = [step.leases, pinned.workflow.leases, pinned.within].some((held) => held?.length);
  const { settings, mounts } = contentsOfRole(purpose, step);
  // A hit restores no files, so a cached step must not leave any. Its checkout is made for a hit too.
  const isCached = step.cache && purpose.role !== 'checkout';
  const { variant, ...rendered } = purpose.rendered ?? {};
  return {
    settings: withGitHost({ ...settings, ...rendered }),
    mounts: isCached ? readOnly(mounts) : mounts,
    isUnderLease,
  };
}
