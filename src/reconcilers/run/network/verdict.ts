import { OPERATOR } from '../../../api/names.ts';
import type { Probed } from '../../../protocol/network.ts';
import { POLL_MS } from '../../../protocol/runner.ts';
import type { Hold } from './faults.ts';

/** An early Pod probes again after every second poll, since enforcement can also end. */
export const FRESH_MS = POLL_MS * 1.5;

export interface Evidence {
  probed: Probed;
  /** What is wrong with the policies as they are written. */
  fault?: Hold;
  /** Since a policy that bears on the Pod last changed. */
  unchangedMs: number;
  /** A thorough probe was blocked on the Pod's node, and none has got through there since. */
  isNodeProven: boolean;
}

/** `probe` asks for another probe. With a `hold`, there is a reason to think that the Pod is not closed. */
export type Verdict = { kind: 'closed' } | { kind: 'probe'; thorough: boolean; hold?: Hold };

const NOT_ENFORCED =
  'The cluster does not enforce the NetworkPolicy of this step, which could therefore reach the network. ' +
  'Install a network plugin that enforces NetworkPolicies, or give the step `network: open` if it may use the network.';

const NOT_REACHED =
  "Sluice cannot tell whether this step's network is closed, because its Pod does not reach the operator's Pods by " +
  `their own addresses. Allow TCP ports ${OPERATOR.ports.api} and ${OPERATOR.ports.probe} between Pods.`;

const held = (hold: Hold): Verdict => ({ kind: 'probe', thorough: true, hold });

/**
 * Whether a closed Pod may be offered a command. Where nothing is enforced, a quick probe whose packets were all lost
 * would look blocked, so it counts only on a node that is known to enforce.
 */
export function verdictOn({ probed, fault, unchangedMs, isNodeProven }: Evidence): Verdict {
  if (fault) return held(fault);
  if (probed.outcome !== 'blocked') {
    return held({ message: probed.outcome === 'reached' ? NOT_ENFORCED : NOT_REACHED, isFinal: false });
  }
  const isFresh = probed.ageMs <= Math.min(FRESH_MS, unchangedMs);
  return isFresh && (probed.thorough || isNodeProven) ? { kind: 'closed' } : { kind: 'probe', thorough: !isNodeProven };
}
