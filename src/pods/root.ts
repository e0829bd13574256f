import type { V1Container } from '@kubernetes/client-node';
import { type RootRules, rootFault } from '../api/user.ts';
import { HAND_BACK_ENV } from '../protocol/user.ts';
import { STEP_CONTAINER, WORKSPACE } from './containers.ts';
import type { ClaimMount } from './mounts.ts';

/** What the Pod Security level `baseline` permits. Without NET_RAW and NET_ADMIN, root cannot get past `network`. */
const CAPABILITIES = [
  ...['AUDIT_WRITE', 'CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'FSETID', 'KILL', 'MKNOD'],
  ...['NET_BIND_SERVICE', 'SETFCAP', 'SETGID', 'SETPCAP', 'SETUID', 'SYS_CHROOT'],
];

/** The installer's rules have changed since the Run was admitted, or it never was. */
export class RootRefused extends Error {}

/** A Pod's containers, with the step's own as root if its settings say so. */
export function withUser(
  containers: V1Container[],
  { user, runtimeClass }: { user?: string; runtimeClass?: string },
  mounts: ClaimMount[],
  rules: RootRules,
): V1Container[] {
  if (user !== 'root') return containers;
  const fault = rootFault(rules, runtimeClass);
  if (fault) throw new RootRefused(fault);
  const sharesWorkspace = mounts.some(({ path, readOnly }) => path === WORKSPACE && !readOnly);
  const asRoot = ({ env = [], securityContext, ...rest }: V1Container): V1Container => ({
    ...rest,
    env: [
      ...env.map((it) => (it.name === 'USER' && !it.valueFrom ? { ...it, value: 'root' } : it)),
      ...(sharesWorkspace ? [{ name: HAND_BACK_ENV, value: 'true' }] : []),
    ],
    securityContext: {
      ...securityContext,
      runAsNonRoot: false,
      runAsUser: 0,
      runAsGroup: 0,
      readOnlyRootFilesystem: false,
      capabilities: { drop: ['ALL'], add: CAPABILITIES },
    },
  });
  return containers.map((container) => (container.name === STEP_CONTAINER ? asRoot(container) : container));
}

/** What to do about the API server's refusal of a Pod, if that is because it is root. */
export const mendOfRoot = (cause: string): string =>
  /violates PodSecurity.*runAsUser=0/.test(cause)
    ? ' A step with "user: root" needs a namespace whose label pod-security.kubernetes.io/enforce is "baseline".'
    : '';
