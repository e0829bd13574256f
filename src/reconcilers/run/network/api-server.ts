import type { V1EndpointSlice, V1PodSpec, V1Service } from '@kubernetes/client-node';
import { LABELS } from '../../../api/names.ts';
import type { Stored } from '../../../controller/cache.ts';
import { ApiError } from '../../../controller/errors.ts';
import { Informer } from '../../../controller/informer.ts';
import { type Kind, SERVICES } from '../../../controller/kinds.ts';
import type { Listener } from '../../../pods/network.ts';
import type { Labels } from '../../../pods/selectors.ts';
import type { Context } from '../../context.ts';

const KUBERNETES = { namespace: 'default', name: 'kubernetes' };
const ENDPOINT_SLICES: Kind = { group: 'discovery.k8s.io', version: 'v1', plural: 'endpointslices' };
const NAMES = ['kubernetes', 'kubernetes.default', 'kubernetes.default.svc', 'kubernetes.default.svc.cluster.local'];

/** Most network plugins see an API server's own address, and some the Service's. Empty until both are known. */
export function listenersOf(service: V1Service | undefined, slice: V1EndpointSlice | undefined): Listener[] {
  const at = (addresses: string[] = [], ports: Array<{ port?: number }> = []) =>
    addresses.toSorted().flatMap((address) => ports.flatMap(({ port }) => (port ? { address, port } : [])));
  const virtual = at(service?.spec?.clusterIPs, service?.spec?.ports);
  const real = at(
    slice?.endpoints?.flatMap(({ addresses }) => addresses),
    slice?.ports,
  );
  return virtual.length > 0 && real.length > 0 ? [...virtual, ...real] : [];
}

/** Follows where the API server listens, which changes when a managed control plane is replaced. */
export class ApiServerWatcher {
  readonly #service: Informer<V1Service & Stored>;
  readonly #slice: Informer<V1EndpointSlice & Stored>;

  constructor({ client, log }: Context, onChange: () => void) {
    const options = {
      namespace: KUBERNETES.namespace,
      fieldSelector: `metadata.name=${KUBERNETES.name}`,
      log,
      onChange,
    };
    this.#service = new Informer(client, SERVICES, options);
    this.#slice = new Informer(client, ENDPOINT_SLICES, options);
  }

  get listeners(): Listener[] {
    const { namespace, name } = KUBERNETES;
    return listenersOf(this.#service.get(namespace, name), this.#slice.get(namespace, name));
  }

  start(): void {
    for (const informer of [this.#service, this.#slice]) void informer.start();
  }

  stop(): void {
    for (const informer of [this.#service, this.#slice]) informer.stop();
  }
}

/** A closed Pod has no DNS, so one with a ServiceAccount gets the API server's names in /etc/hosts. */
export async function withApiServer<T extends { metadata: { namespace: string; labels: Labels }; spec: V1PodSpec }>(
  { client, installation }: Pick<Context, 'client' | 'installation'>,
  pod: T,
): Promise<T> {
  if (pod.spec.serviceAccountName && pod.metadata.namespace === installation.namespace) {
    const why =
      "No step may have a serviceAccount in Sluice's own namespace, where the operator's is. Use another namespace.";
    throw new ApiError(403, 'Forbidden', why);
  }
  if (!pod.metadata.labels[LABELS.apiServer]) return pod;
  const ip = (await client.get<V1Service>(SERVICES, KUBERNETES))?.spec?.clusterIP;
  return ip ? { ...pod, spec: { ...pod.spec, hostAliases: [{ ip, hostnames: NAMES }] } } : pod;
}
