import type { V1ContainerStatus } from '@kubernetes/client-node';

/**
 * How likely an error is to pass by itself. `never` fails the step at once, `unlikely` after the installer's
 * `startErrorGraceSecs`, and `likely` only at the start deadline.
 */
export type Healing = 'never' | 'unlikely' | 'likely';

export interface StartError {
  reason: string;
  message: string;
  healing: Healing;
}

const ORDINARY_WAITS = ['ContainerCreating', 'PodInitializing'];
const HOPELESS_WAITS = ['InvalidImageName', 'ErrImageNeverPull'];
const PULL_ERRORS = ['ErrImagePull', 'ImagePullBackOff', 'RegistryUnavailable'];

/** The registry has answered, in the words of containerd or CRI-O. Any other pull error may be an outage. */
const NO_SUCH_IMAGE = /: not found|^not found|manifest unknown|name unknown|pull access denied|no match for platform/i;
/** The kubelet or the runtime was too busy to answer. */
const TIMED_OUT = /timed out waiting|deadline exceeded/;

function healingOf(reason: string, message: string): Healing {
  if (HOPELESS_WAITS.includes(reason)) return 'never';
  if (PULL_ERRORS.includes(reason)) return NO_SUCH_IMAGE.test(message) ? 'unlikely' : 'likely';
  // Only a container that restarts, such as an injected sidecar, can be in a crash loop.
  return reason === 'CrashLoopBackOff' || TIMED_OUT.test(message) ? 'likely' : 'unlikely';
}

/** What keeps a container from starting, if anything does. */
export function startErrorOf({ image, state }: V1ContainerStatus): StartError | undefined {
  const { reason, message = reason ?? '' } = state?.waiting ?? {};
  if (!reason || ORDINARY_WAITS.includes(reason)) return undefined;
  const subject = /Image|Registry|Signature/.test(reason) ? `Image ${JSON.stringify(image)}: ` : '';
  return { reason, message: `${subject}${message}`, healing: healingOf(reason, message) };
}
