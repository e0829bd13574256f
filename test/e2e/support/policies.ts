import { DEFAULT_NAMESPACE } from '../../../src/api/names.ts';
import { POLICY_SWITCH } from '../../../src/dev/policies/rules.ts';
import { quote } from '../../../src/protocol/shell.ts';
import { apply, getJson, kubectl } from './cluster.ts';

/** Makes the embedded cluster enforce a namespace's NetworkPolicies, or ignore them as some clusters do. */
export const setEnforcement = (namespace: string, isOn: boolean) =>
  kubectl(['annotate', '--overwrite', 'namespace', namespace, `${POLICY_SWITCH}${isOn ? '-' : '=ignored'}`]);

const ECHO = `
require('node:net').createServer((socket) => socket.destroy()).listen(8080);
const udp = require('node:dgram').createSocket('udp4', (data, from) => udp.send(data, from.port, from.address)).bind(8080);`;

/** Answers on port 8080, by TCP and UDP, until it is stopped. */
export const echoScript = `exec node --eval ${quote(ECHO)}`;

// The datagram is a DNS query, so that a name server answers it too.
const REACH = `
const [targets, awaited] = process.argv.slice(1).map((text) => JSON.parse(text));
const query = Buffer.from('00010100000100000000000001610000010001', 'hex');
const reached = new Set();
const finish = () => {
  console.log(JSON.stringify(Object.keys(targets).filter((name) => reached.has(name))));
  process.exit();
};
const note = (name) => {
  reached.add(name);
  if (awaited.every((it) => reached.has(it))) setTimeout(finish, 1200);
};
setTimeout(finish, 30000);
for (const [name, target] of Object.entries(targets)) {
  const { protocol, hostname, port } = new URL(target);
  const attempt = () => {
    if (protocol === 'tcp:') require('node:net').connect(port, hostname, () => note(name)).on('error', () => {});
    else require('node:dgram').createSocket('udp4', () => note(name)).on('error', () => {}).send(query, port, hostname);
  };
  attempt();
  setInterval(() => reached.has(name) || attempt(), 500);
}`;

/**
 * Tries all `targets` at once, which are `tcp://` and `udp://` addresses by name, and prints the names of those that
 * answered. It goes on until the `awaited` ones have, and then gives the others a little longer.
 */
export const reachScript = (targets: Record<string, string>, awaited: string[]) =>
  `node --eval ${[REACH, JSON.stringify(targets), JSON.stringify(awaited)].map(quote).join(' ')}`;

export async function reachedFrom(namespace: string, pod: string, targets: Record<string, string>, awaited: string[]) {
  return JSON.parse(
    (await kubectl(['exec', '-n', namespace, pod, '--', 'sh', '-c', reachScript(targets, awaited)])).stdout,
  );
}

/** Starts the Pod `echo`, with a Service that has it on port 80. */
export async function startEchoServer(namespace: string) {
  const [metadata, labels] = [{ name: 'echo' }, { app: 'echo' }];
  const operator = await getJson(DEFAULT_NAMESPACE, 'deployment', 'sluice');
  const container = {
    name: 'echo',
    image: operator.spec.template.spec.containers[0].image,
    command: ['sh', '-c', echoScript],
    resources: { requests: { cpu: '50m' } },
    readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 },
    securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
  };
  const securityContext = { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } };
  const ports = ['TCP', 'UDP'].map((protocol) => ({
    name: protocol.toLowerCase(),
    protocol,
    port: 80,
    targetPort: 8080,
  }));
  await apply(
    namespace,
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector: labels, ports } },
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { ...metadata, labels },
      spec: { containers: [container], securityContext, terminationGracePeriodSeconds: 0 },
    },
  );
  await kubectl(['wait', '-n', namespace, 'pod/echo', '--for=condition=Ready', '--timeout=120s']);
  const [{ status }, { spec }] = await Promise.all(['pod', 'service'].map((kind) => getJson(namespace, kind, 'echo')));
  return { podIP: status.podIP, hostIP: status.hostIP, clusterIP: spec.clusterIP };
}
