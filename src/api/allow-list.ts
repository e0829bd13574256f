import { z } from 'zod';

/** The proxy through which steps with `network: { allow }` connect. */
export const ALLOW_PROXY = {
  service: 'sluice-proxy',
  podLabels: { 'app.kubernetes.io/name': 'sluice', 'app.kubernetes.io/component': 'proxy' },
  port: 3128,
} as const;

export type NetworkKind = 'none' | 'open' | 'allow';

/** The value of a Pod's network label, by which its NetworkPolicy selects it. */
export const networkKind = (network: 'none' | 'open' | { allow: string[] } = 'none'): NetworkKind =>
  typeof network === 'string' ? network : 'allow';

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
    .describe("CIDRs to treat as private, for a cluster whose Pods, Services or nodes have public addresses."),
});
export type AddressRules = z.infer<typeof addressRules>;
