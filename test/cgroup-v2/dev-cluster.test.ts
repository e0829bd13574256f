// The embedded cluster on what most users have: systemd, cgroup v2, AppArmor, and a kernel made of modules.
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { quote } from '../../src/protocol/shell.ts';
import { bootMachine } from './machine.ts';

let machine: Awaited<ReturnType<typeof bootMachine>>;

beforeAll(async () => {
  machine = await bootMachine();
});
afterAll(() => machine?.remove());
afterEach(async ({ task }) => {
  if (task.result?.state !== 'fail') return;
  await machine.run('find "$SLUICE_HOME/clusters/dev/log" -type f -exec tail -v -n 15 {} + | cut -c -400 || true');
});

const onCluster = (script: string) => machine.run(`. /root/env\n${script}`);
const clusterCgroups = () => machine.run("find /sys/fs/cgroup -type d -name 'sluice*' -o -name 'kubepods*'");

/** Runs a workflow to its end, and returns its status. */
async function finish(name: string, workflow: object) {
  const run = { apiVersion: 'sluice.dev/v1', kind: 'Run', metadata: { name }, spec: { workflow } };
  await onCluster(`kubectl create --validate=false --filename=- <<<${quote(JSON.stringify(run))}
    kubectl wait run/${name} --for=condition=Finished --timeout=5m || {
      kubectl describe runs,pods
      exit 1
    }`);
  return JSON.parse(await onCluster(`kubectl get run/${name} --output=jsonpath='{.status}'`));
}

test('the machine has systemd, cgroup v2 and AppArmor, and no network device', async () => {
  const facts = await machine.run(`cat /proc/1/comm
    stat --file-system --format=%T /sys/fs/cgroup
    cat /sys/module/apparmor/parameters/enabled
    ls /sys/class/net`);
  expect(facts.split('\n')).toEqual(['systemd', 'cgroup2fs', 'Y', 'lo']);
});

test('`dev up` installs Sluice', async () => {
  await machine.run('/opt/bin/sluice dev up && /opt/bin/sluice dev env >/root/env');
  expect(await clusterCgroups()).toMatch(/^\/sys\/fs\/cgroup\/sluice-dev-\w+\/kubepods$/m);
});

test('root may have an inotify instance for every container', async () => {
  expect(await machine.run('cat /proc/sys/fs/inotify/max_user_instances')).toBe('8192');
});

test('systemd leaves the controllers alone when it reloads', async () => {
  const controllers = await machine.run('systemctl daemon-reload && cat /sys/fs/cgroup/sluice-*/cgroup.controllers');
  expect(controllers.split(' ')).toEqual(expect.arrayContaining(['cpu', 'cpuset', 'io', 'memory', 'pids']));
});

test('a step runs in gVisor', async () => {
  const script = 'echo "{\\"kernel\\": \\"$(dmesg | sed -n 1p)\\"}" >"$SLUICE_OUTPUT"';
  const outputs = { kernel: '{{ steps.look.output.kernel }}' };
  expect(await finish('look', { steps: [{ name: 'look', script }], outputs })).toMatchObject({
    phase: 'Succeeded',
    outputs: { kernel: expect.stringContaining('Starting gVisor') },
  });
});

test('a step that goes past its memory limit is OOMKilled', async () => {
  const hog = { name: 'hog', script: 'tail /dev/zero', resources: { limits: { memory: '192Mi' } } };
  expect((await finish('hog', { steps: [hog] })).steps).toMatchObject([{ phase: 'Failed', reason: 'OOMKilled' }]);
});

test("`dev up --internet` adds its processes to the running node's cgroup", async () => {
  await machine.run('/opt/bin/sluice dev up --bare --internet');
  const membership = await machine.run('cat "/proc/$(cat "$SLUICE_HOME/clusters/dev/egress.pid")/cgroup"');
  expect(membership).toMatch(/^0::\/sluice-dev-\w+\/node$/);
});

test('no part of the node has had to start again', async () => {
  expect(await machine.run('cat "$SLUICE_HOME/clusters/dev/log/supervisor.log"')).toBe('');
});

test('`dev down` leaves no cgroup', async () => {
  await machine.run('/opt/bin/sluice dev down');
  expect(await clusterCgroups()).toBe('');
});
