import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { retry } from '../../../src/dev/retry.ts';
import { BOOT_MS } from '../../../src/reconcilers/run/scheduling/boots.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from '../support/cluster.ts';
import { gateWith, leaseShows } from '../support/leases.ts';
import { addNode, cutPower, removeNodes } from '../support/nodes.ts';
import { operatorIsUp } from '../support/operator.ts';
import { claim, startRun, stepOf } from '../support/runs.ts';

const [FIRST, SMALL, LARGE] = ['sluice', 'sluice-2', 'sluice-3'];
const on = (node) => ({ nodeSelector: { 'kubernetes.io/hostname': node } });
const workspace = { size: '10Mi' };
let namespace: string;

/** The node of each attempt, in the order of their starts. */
async function nodesOf(run) {
  const events = await run.events();
  const nodeOf = ({ worker }) => events.find((it) => it.type === 'PodChanged' && it.worker === worker && it.node)?.node;
  return events.filter(({ type }) => type === 'AttemptStarted').map(nodeOf);
}

beforeAll(async () => {
  await Promise.all([addNode(2, { cores: 1 }), addNode(3, { cores: 2 }), operatorIsUp()]);
  namespace = await freshNamespace();
});

afterAll(async () => {
  // Pods on a node that is down would hold on to their claims.
  await addNode(3, { cores: 2 });
  await kubectl(['delete', '-n', namespace, 'runs,pods,pvc', '--all', '--timeout=120s']);
  // A volume is released a moment after its claim has gone.
  await retry(removeNodes, 60_000);
  await kubectl(['delete', 'namespace', namespace, '--wait=false']);
  expect((await kubectl(['get', 'nodes', '-o', 'name'])).stdout).toBe(`node/${FIRST}`);
});

/** The most Pods that were booting when one was made, from the first step's start on. */
function mostBooting(events) {
  const [booting, counts] = [new Map(), []];
  const begun = events.findIndex(({ type }) => type === 'AttemptStarted');
  for (const [index, { type, worker, state, at }] of events.entries()) {
    if (type === 'AttemptStarted' || (type === 'PodChanged' && state === 'Running')) booting.delete(worker);
    if (type !== 'PodCreated') continue;
    booting.set(worker, at);
    if (index > begun) counts.push([...booting.values()].filter((since) => at < since + BOOT_MS).length);
  }
  return Math.max(...counts);
}

test.each([
  [SMALL, [1, 2]],
  [LARGE, [3, 4]],
])('parallel steps and early Pods stay with a workspace on %s, and boot as its cores allow', async (node, allowed) => {
  const items = [1, 2, 3, 4, 5];
  const run = await startRun(namespace, `fan-${node}`, {
    workspace,
    steps: [
      { name: 'first', script: 'echo 0 >0', next: ['fan'] },
      {
        name: 'fan',
        forEach: { items, parallelism: 5 },
        script: 'test -e 0; echo {{ item }} >{{ item }}',
        next: ['last'],
      },
      { name: 'last', script: 'cat 0 1 2 3 4 5', ...on(node) },
    ],
  });
  await run.succeeds();
  expect((await run.logs('last')).stdout).toBe('0\n1\n2\n3\n4\n5\n');
  expect(await nodesOf(run)).toEqual(Array(7).fill(node));
  const events = await run.events();
  const used = new Set(events.flatMap(({ type, worker }) => (type === 'AttemptStarted' ? worker : [])));
  expect(events.some(({ type, early, worker }) => type === 'PodCreated' && early && used.has(worker))).toBe(true);
  expect(allowed).toContain(mostBooting(events));
});

describe.concurrent('across nodes', () => {
  test('a workspace is made beside a claim that only a later step mounts', async () => {
    await apply(namespace, claim('data'));
    const data = { name: 'data', type: 'directory', mount: { access: 'rw' } };
    const start = (name, workflow) => startRun(namespace, name, { arguments: [data], ...workflow }, { data: 'data' });
    // Left to itself, the scheduler would choose a node with more room.
    await (
      await start('seed', { steps: [{ name: 'put', script: 'echo kept >/mnt/data/file', ...on(SMALL) }] })
    ).succeeds();
    const run = await start('later', {
      workspace,
      steps: [
        { name: 'blind', script: 'test ! -e /mnt/data; echo made >note', mounts: { data: 'none' }, next: ['sees'] },
        { name: 'sees', script: 'cat note /mnt/data/file', earlyPod: false },
      ],
    });
    await run.reaches('blind', 'Succeeded');
    expect((await nodesOf(run))[0]).toBe(SMALL);
    await run.succeeds();
    expect((await run.logs('sees')).stdout).toBe('made\nkept\n');
    await expect(removeNodes()).rejects.toThrow(`${namespace}/data`);
  });

  test('a closed step reaches no server on another node, which an open step does', async () => {
    const server = {
      name: 'web',
      image: 'localhost/busybox:1',
      command: ['httpd', '-f', '-p', '8080', '-h', '/bin'],
      readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 },
      securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
    };
    const securityContext = { runAsNonRoot: true, runAsUser: 4321, seccompProfile: { type: 'RuntimeDefault' } };
    const metadata = { name: 'web', labels: { app: 'web' } };
    const spec = { ...on(SMALL), securityContext, terminationGracePeriodSeconds: 0, containers: [server] };
    const service = { selector: metadata.labels, ports: [{ port: 8080 }] };
    await apply(
      namespace,
      { apiVersion: 'v1', kind: 'Pod', metadata, spec },
      { apiVersion: 'v1', kind: 'Service', metadata, spec: service },
    );
    await kubectl(['wait', '-n', namespace, 'pod/web', '--for=condition=Ready', '--timeout=150s']);
    const [pod, site] = await Promise.all(['pod', 'service'].map((kind) => getJson(namespace, kind, 'web')));
    const addresses = [pod.status.podIP, site.spec.clusterIP];
    const each = (command) => `for a in ${addresses.join(' ')}; do ${command}; done`;
    const connect = 'busybox nc -w 2 $a 8080 -e true 2>/dev/null';
    const run = await startRun(namespace, 'closed', {
      defaults: on(LARGE),
      steps: [
        { name: 'open', network: 'open', script: each(`until ${connect}; do sleep 1; done`), next: ['closed'] },
        { name: 'closed', network: 'none', script: each(`if ${connect}; then echo reached; else echo refused; fi`) },
      ],
    });
    await run.succeeds();
    expect((await run.logs('closed')).stdout).toBe('refused\nrefused\n');
  });
});

test('when a node is lost, a retry moves on, unless a lease or a workspace holds it until the node is back', async () => {
  const label = (node) => kubectl(['label', 'node', node, 'pool=doomed']);
  const leases = [{ resource: 'x' }];
  const step = { name: 'work', graceSecs: 1, retry: { limit: 1, backoffSecs: 0 }, nodeSelector: { pool: 'doomed' } };
  const sleeps = 'echo began; sleep 600';
  await label(LARGE);
  const runs = await Promise.all([
    startRun(namespace, 'plain', { steps: [{ ...step, script: sleeps }] }),
    startRun(namespace, 'holder', { steps: [{ ...step, script: sleeps, leases }] }),
    startRun(namespace, 'tied', {
      workspace,
      steps: [{ ...step, script: `test -e note || { touch note; ${sleeps}; }` }],
    }),
  ]);
  const [plain, holder, tied] = runs;
  await Promise.all(runs.map((run) => run.reaches('work', 'Running')));
  await eventually(async () => expect((await tied.logs('work')).stdout).toBe('began\n'));
  await startRun(namespace, 'next', { steps: [gateWith(leases)] });
  await leaseShows(namespace, 'x', ['holder'], ['next']);

  await cutPower(3);
  await label(SMALL);
  // Kubernetes evicts by such a taint too, but only after six minutes.
  await kubectl(['taint', 'node', LARGE, 'lost:NoExecute']);

  await eventually(async () => expect(await nodesOf(plain)).toEqual([LARGE, SMALL]));
  await tied.reaches('work', 'VolumeUnavailable', 'reason');
  expect(stepOf(await tied.status(), 'work').message).toContain('out of reach until that node is back');
  for (const run of runs) {
    await eventually(async () =>
      expect(await run.events('AttemptEnded')).toMatchObject([{ result: { reason: 'PodLost' }, lingers: true }]),
    );
  }
  expect(await nodesOf(holder)).toEqual([LARGE]);
  await holder.cancel();
  await eventually(async () =>
    expect((await leaseShows(namespace, 'x', ['holder'], ['next'])).status.state).toBe('HolderUnreachable'),
  );

  await addNode(3, { cores: 2 });
  await kubectl(['taint', 'node', LARGE, 'lost-']);
  await leaseShows(namespace, 'x', ['next']);
  await tied.succeeds();
  expect(await nodesOf(tied)).toEqual([LARGE, LARGE]);
});
