// Runs in the host's network and the cluster's cgroups, and leads its own process group, while the way out is open.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, watch, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { KubeConfig } from '@kubernetes/client-node';
import { createClient } from '../../controller/client.ts';
import { PODS } from '../../controller/kinds.ts';
import { podsByAddress } from './addresses.ts';
import { hookFirewall, inNetworkOf, setFirewall } from './firewall.ts';
import type { Orders } from './index.ts';
import { corefileOf, firewallOf, mayLeave, outside, type PodFacts } from './rules.ts';

/** For labels that change on a running Pod. New Pods are seen at once. */
const LOOK_MS = 3000;

const { node, egress, slirp, kubeconfig }: Orders = JSON.parse(process.argv[2] ?? '');
const results = 'lib/cni/results';
const config = new KubeConfig();
config.loadFromFile(kubeconfig);
const client = createClient(config);
let applied = '';
/** Stays as it is while the API server is away. */
let allowed = new Set<string>();

async function admit(): Promise<void> {
  const { items } = await client.list<PodFacts>(PODS, { timeoutMs: LOOK_MS }).catch(() => ({ items: undefined }));
  if (items) allowed = new Set(items.filter(mayLeave).map(({ metadata }) => metadata.uid));
  const addresses = [...(await podsByAddress(results))].filter(([, uid]) => allowed.has(uid));
  const firewall = firewallOf(
    egress,
    addresses.map(([address]) => address),
  );
  if (firewall !== applied) await setFirewall(node, firewall);
  applied = firewall;
}

function start(program: string, args: string[]) {
  return spawn(program, args, { stdio: ['ignore', 'inherit', 'inherit', 'pipe'] }).on('exit', () => process.exit(1));
}

// Nobody would keep the addresses up to date, so the way out goes too.
process.on('exit', () => process.kill(-process.pid, 'SIGKILL'));

let changed = new AbortController();
mkdirSync(results, { recursive: true });
watch(results, () => changed.abort());
await admit();
await hookFirewall(node);

writeFileSync('etc/Corefile.open', corefileOf(egress));
start('nsenter', [...inNetworkOf(node, 'coredns'), '--conf=etc/Corefile.open']);
const network = ['--configure', `--cidr=${outside.range}`, '--ready-fd=3'];
const [program = '', ...launcher] = slirp;
const ready = start(program, [...launcher, ...network, String(node.pid), outside.device]).stdio[3];
if (ready) await once(ready, 'data');
process.send?.('open');

// The cluster's cgroups cannot be removed until this process has gone too.
while (existsSync(`/proc/${node.pid}/ns/net`)) {
  changed = new AbortController();
  await admit();
  await sleep(LOOK_MS, undefined, { signal: changed.signal }).catch(() => {});
}
process.exit();
