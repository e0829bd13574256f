import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { containerdSocket } from '../../../src/dev/node/addresses.ts';
import { requirePid } from '../../../src/dev/node/process.ts';
import { clusterNamed } from '../../../src/dev/places.ts';
import { installTools } from '../../../src/dev/tools/install.ts';
import { eventually, freshNamespace, kubectl } from '../support/cluster.ts';
import { gateWith, leaseShows, leasesIn, noLeasesIn } from '../support/leases.ts';
import { killLeader, leader, operatorIsUp } from '../support/operator.ts';
import { startRun } from '../support/runs.ts';

let namespace: string;
beforeEach(async () => {
  await operatorIsUp();
  namespace = await freshNamespace();
});

const leases = [{ resource: 'x' }];
const hold = (name) => startRun(namespace, name, { steps: [gateWith(leases)] });
const shows = (holders, waiters?) => leaseShows(namespace, 'x', holders, waiters);

async function signalKubelet(signal: 'STOP' | 'CONT') {
  const node = `/proc/${requirePid(clusterNamed())}`;
  const pid = await readFile(`${node}/root/run/kubelet.pid`, 'utf8');
  await execa('nsenter', [`--pid=${node}/ns/pid_for_children`, 'sh', '-c', 'kill -s "$1" "$2"', 'sh', signal, pid]);
}

async function killRunner(pod) {
  const id = pod.status.containerStatuses[0].containerID.replace('containerd://', '');
  const target = [`--address=/proc/${requirePid(clusterNamed())}/root${containerdSocket}`, '--namespace=k8s.io'];
  const ctr = join((await installTools()).bin, 'ctr');
  await execa(ctr, [...target, 'tasks', 'kill', '--signal', 'SIGKILL', id], { timeout: 30_000 });
}

test('a killed operator keeps the holder and the order of its waiters', async () => {
  // Not in the order of their names, which is how a new leader comes across them.
  const names = ['holder', 'c', 'a', 'b'];
  const runs = [];
  for (const [at, name] of names.entries()) {
    runs.push(await hold(name));
    await shows(['holder'], names.slice(1, at + 1));
  }
  const killed = await killLeader();
  await kubectl(['delete', '-n', namespace, 'slease', '--all']);

  for (const [at, run] of runs.entries()) {
    await shows([run.name], names.slice(at + 1));
    await run.answer('hold');
  }
  expect(await leader()).not.toBe(killed);
  await noLeasesIn(namespace);
});

test('a holder on a silent node keeps its lease until someone runs the command that its Lease gives', async () => {
  const holder = await startRun(namespace, 'holder', {
    steps: [{ name: 'work', script: 'sleep 600', graceSecs: 1, leases }],
  });
  await holder.reaches('work', 'Running');
  const pod = await eventually(
    async () => (await holder.pods()).find(({ status }) => status.phase === 'Running') ?? false,
  );
  const next = await hold('next');
  await shows(['holder'], ['next']);

  onTestFinished(() => signalKubelet('CONT'));
  await signalKubelet('STOP');
  await killRunner(pod);
  await kubectl(['delete', '-n', namespace, 'pod', pod.metadata.name, '--force', '--wait=false']);

  await eventually(async () => (await leasesIn(namespace))[0].status.state === 'HolderUnreachable');
  const { status } = await shows(['holder'], ['next']);
  expect(status.holders[0].unreachablePod).toBe(pod.metadata.name);
  await eventually(async () => expect((await next.status()).steps[0].message).toContain('HolderUnreachable'));

  const { message } = status.conditions.find(({ type }) => type === 'HolderUnreachable');
  await execa('sh', ['-c', message.slice(message.indexOf('kubectl '))], { timeout: 60_000 });
  await shows(['next']);
});
