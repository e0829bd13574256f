/**
 * A request here, with the runner's token and `Upgrade: sluice-proxy`, turns its connection into one to an HTTP proxy.
 * The operator adds the credentials, so that no Pod has them.
 */
export const PROXY_TUNNEL = { path: '/runner/v1/proxy', protocol: 'sluice-proxy' } as const;

/** How the command of a step with a network reaches what is outside the cluster. */
export interface Outbound {
  /** Without a `url`, the way to the proxy is through the operator. */
  proxy?: { url?: string; direct: string[] };
  /** In place of `proxy`, for a step with an allow-list. */
  allow?: string[];
  /** With `allow`, unless the installation lacks that proxy. It takes the same request, with `pass` as the token. */
  allowProxy?: { url: string; pass: string };
  /** In PEM. */
  authorities?: string;
}
