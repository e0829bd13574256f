import { z } from 'zod';
import { GROUP, LABELS } from './names.ts';

/** The proxy through which steps with `network: { allow }` connect. */
export const ALLOW_PROXY = {
  service: 'sluice-proxy',
  podLabels: { 'app.kubernetes.io/name': 'sluice', 'app.kubernetes.io/component': 'proxy' },
  port: 3128,
  /** Where its Pod has the operator's authority, and the outbound proxy's credentials. */
  folders: { operator: '/etc/sluice/operator', credentials: '/etc/sluice/credentials' },
} as const;

type Network = 'none' | 'open' | { allow: string[] };

/** A Pod with an allow-list is a closed one, with a further label whose NetworkPolicy lets it reach the proxy. */
export const ALLOW_LABELS = { [`${GROUP}/allow-list`]: 'true' };

export function networkLabels(network: Network = 'none'): Record<string, string> {
  return typeof network === 'string' ? { [LABELS.network]: network } : { [LABELS.network]: 'none', ...ALLOW_LABELS };
}

export const hasLabels = (labels: Record<string, string> | undefined, wanted: Record<string, string>): boolean =>
  Object.entries(wanted).every(([key, value]) => labels?.[key] === value);

const LABEL = '[A-Za-z0-9_]([-A-Za-z0-9_]{0,61}[A-Za-z0-9])?';
const NAME = `(\\*\\.)?${LABEL}(\\.${LABEL})*`;
const PORT = '([1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5])';
const OCTET = '(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])';
const RANGE = `${OCTET}(\\.${OCTET}){3}/(3[0-2]|[12]?[0-9])|[0-9a-fA-F]*:[0-9a-fA-F:]+/(12[0-8]|1[01][0-9]|[1-9]?[0-9])`;

export const allowedHost = z
  .string()
  .max(261)
  .regex(
    new RegExp(`^${NAME}(:${PORT})?$`),
    'Write a host name such as git.example.com, *.example.com or example.com:8443: no URL, network or template.',
  );

/** The chart's `allowProxy` values that the proxy itself reads. */
export const addressRules = z.strictObject({
  privateTargets: z
    .array(z.string().regex(new RegExp(`^(${NAME}|${RANGE})$`)))
    .default([])
    .describe('Host names and CIDRs that steps may list although their addresses are private or in the cluster.'),
  clusterRanges: z
    .array(z.string().regex(new RegExp(`^(${RANGE})$`)))
    .default([])
    .describe('CIDRs to treat as private, for a cluster whose Pods, Services or nodes have public addresses.'),
});
export type AddressRules = z.infer<typeof addressRules>;
