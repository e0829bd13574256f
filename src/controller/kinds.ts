export interface Kind {
  /** Empty for the core group. */
  group: string;
  version: string;
  plural: string;
}

export interface Ref {
  namespace?: string;
  name: string;
}

const kind = (group: string, plural: string): Kind => ({ group, version: 'v1', plural });

export const PODS = kind('', 'pods');
export const NODES = kind('', 'nodes');
export const SECRETS = kind('', 'secrets');
export const SERVICES = kind('', 'services');
export const CLAIMS = kind('', 'persistentvolumeclaims');
export const EVENTS = kind('', 'events');
export const NAMESPACES = kind('', 'namespaces');
export const CONFIG_MAPS = kind('', 'configmaps');
export const NETWORK_POLICIES = kind('networking.k8s.io', 'networkpolicies');
export const ELECTION_LEASES = kind('coordination.k8s.io', 'leases');
export const MUTATING_WEBHOOKS = kind('admissionregistration.k8s.io', 'mutatingwebhookconfigurations');
export const TOKEN_REVIEWS = kind('authentication.k8s.io', 'tokenreviews');
export const ACCESS_REVIEWS = kind('authorization.k8s.io', 'subjectaccessreviews');

/** Escaping leaves dots alone, and URL parsing would then resolve them to another object. */
function segment(name: string): string {
  if (['', '.', '..'].includes(name)) throw new Error(`${JSON.stringify(name)} is not the name of a Kubernetes object`);
  return encodeURIComponent(name);
}

/** The path of an object or, without a name, of its collection. */
export function pathOf({ group, version, plural }: Kind, { namespace, name }: Partial<Ref> = {}): string {
  const root = group === '' ? `/api/${version}` : `/apis/${group}/${version}`;
  const scope = namespace === undefined ? '' : `/namespaces/${segment(namespace)}`;
  return `${root}${scope}/${plural}${name === undefined ? '' : `/${segment(name)}`}`;
}
