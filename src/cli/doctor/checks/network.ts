import { NOT_CLOSED } from '../../../protocol/network.ts';
import { blockedBy, fault, ok, type Verdict } from '../finding.ts';
import { hasSucceeded, messageIn, type Probe } from '../probes.ts';

/** The operator gives this reason both while it waits for the policy and when it gives up. */
export const isNotClosed = ({ status }: Probe): boolean => status?.reason === NOT_CLOSED;

/** Sluice starts a closed step's command only once it has seen the policy hold, so such a step is the whole test. */
export function judgeNetwork(closed: Probe): Verdict {
  if (hasSucceeded(closed)) return ok('NetworkPolicies are enforced on a step with "network: none".');
  if (!isNotClosed(closed)) return blockedBy('sandbox');
  return fault(NOT_CLOSED, 'Steps with "network: none", the default, cannot run.', messageIn(closed));
}
