// Runs on each node, and keeps its firewall to the cluster's NetworkPolicies.
// Any error ends the process: the rules stay as they are, and the supervisor starts it again.
import { execFileSync } from 'node:child_process';
import { mkdirSync, watch } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { KubeConfig, type V1Namespace, type V1Pod } from '@kubernetes/client-node';
import type { Stored } from '../../controller/cache.ts';
import { createClient } from '../../controller/client.ts';
import { Informer } from '../../controller/informer.ts';
import { NAMESPACES, NETWORK_POLICIES, PODS } from '../../controller/kinds.ts';
import { createLogger } from '../../controller/log.ts';
import type { Policy } from '../../pods/selectors.ts';
import { podsByAddress } from '../egress/addresses.ts';
import { type Endpoint, firewallOf, POLICY_SWITCH } from './rules.ts';

type Pod = V1Pod & Stored;

/** All nodes share this folder. */
const RESULTS = '/var/lib/cni/results';
/** Lets the changes of a burst share one update. A Pod's containers take longer than this to start. */
const GATHER_MS = 30;

let changed = Promise.withResolvers<void>();
let areAddressesStale = true;

const config = new KubeConfig();
config.loadFromDefault();
const client = createClient(config);
const options = { log: createLogger('warn'), onChange: () => changed.resolve() };
const pods = new Informer<Pod>(client, PODS, { ...options, index: ({ metadata }) => [metadata.uid] });
const namespaces = new Informer<V1Namespace & Stored>(client, NAMESPACES, options);
const policies = new Informer<Policy & Stored>(client, NETWORK_POLICIES, options);
const metadataOf = (namespace: string) => namespaces.get(undefined, namespace)?.metadata;

let uids = new Map<string, string>();
let running = new Map<string, Pod>();
let applied = '';

async function findPods(): Promise<void> {
  if (areAddressesStale) {
    areAddressesStale = false;
    const found = await podsByAddress(RESULTS);
    // The rules for a free address do no harm, so they go with the next new Pod, which halves the updates.
    if (found.entries().some(([address, uid]) => uids.get(address) !== uid)) uids = found;
  }
  // A Pod that was deleted by force may still be running, and keeps its rules.
  const lastSeen = new Map(running.values().map((pod) => [pod.metadata.uid, pod]));
  running = new Map(
    uids.entries().flatMap(([address, uid]) => {
      const pod = pods.byIndex(uid)[0] ?? lastSeen.get(uid);
      return pod ? [[address, pod] as const] : [];
    }),
  );
}

function endpointOf(address: string, { metadata: { namespace = '', labels = {} }, spec }: Pod): Endpoint {
  const ports = [...(spec?.containers ?? []), ...(spec?.initContainers ?? [])].flatMap((it) => it.ports ?? []);
  return { address, namespace, namespaceLabels: metadataOf(namespace)?.labels ?? {}, labels, ports };
}

function enforce(): void {
  const isEnforced = ({ metadata }: Policy) =>
    metadataOf(metadata.namespace)?.annotations?.[POLICY_SWITCH] !== 'ignored';
  const endpoints = Array.from(running, ([address, pod]) => endpointOf(address, pod));
  const input = firewallOf(policies.list().filter(isEnforced), endpoints);
  if (input !== applied) execFileSync('iptables-restore', ['--noflush', '--wait'], { input });
  applied = input;
}

mkdirSync(RESULTS, { recursive: true });
watch(RESULTS, () => {
  areAddressesStale = true;
  changed.resolve();
});
await Promise.all([pods, namespaces, policies].map((informer) => informer.start()));
for (;;) {
  changed = Promise.withResolvers();
  await findPods();
  enforce();
  await changed.promise;
  await sleep(GATHER_MS);
}
