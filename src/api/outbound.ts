import { z } from 'zod';

/** A host and a port, and so no password, which would end up in every step. */
const PROXY_URL = /^(https?:\/\/[^\s/@?#]+\/?)?$/;

/** Certificates with any notes around them, but no other block, such as a private key. */
const CERTIFICATES = /^(([^-]|-{1,4}[^-])*-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\s]+-----END CERTIFICATE-----)*\s*$/;

/** How the gateway and steps reach what is outside the cluster: the chart's `outbound` values. */
export const outbound = z.strictObject({
  proxy: z
    .string()
    .regex(PROXY_URL, 'Write the proxy as http://HOST:PORT, and put its password into outbound.proxySecret.')
    .default('')
    .describe('An HTTP proxy, as http://HOST:PORT without credentials. Empty means none.'),
  proxySecret: z
    .string()
    .default('')
    .describe("A Secret in Sluice's namespace with the proxy's `username` and `password`. No step gets them."),
  noProxy: z
    .array(z.string().regex(/^[^\s,]+$/, 'Give each host, domain or network an entry of its own.'))
    .default([])
    .describe('Hosts, domains and networks to reach directly, besides loopback, .svc and .cluster.local.'),
  certificateAuthorities: z
    .string()
    .max(65_536)
    .regex(CERTIFICATES, 'Give certificates in PEM, and no key.')
    .default('')
    .describe('Certificates in PEM, to trust besides the usual authorities.'),
});
export type OutboundSettings = z.infer<typeof outbound>;

const INSIDE = ['localhost', '127.0.0.1', '::1', '.svc', '.cluster.local'];

export const directHosts = ({ noProxy }: OutboundSettings): string[] => [...INSIDE, ...noProxy];
