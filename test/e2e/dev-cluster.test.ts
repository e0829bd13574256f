import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { restartApiServer } from '../../src/dev/cluster.ts';
import { nodeIp } from '../../src/dev/node/addresses.ts';
import { nodeOf } from '../../src/dev/node/folders.ts';
import { readRecord, requirePid, runningPid } from '../../src/dev/node/process.ts';
import { clusterNamed, projectRoot } from '../../src/dev/places.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';

const claim = (name: string, mode: string) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name },
  spec: { accessModes: [mode], resources: { requests: { storage: '1Mi' } } },
});

const pod = (name: string, script: string, claims: string[]) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, labels: { app: name } },
  spec: {
    runtimeClassName: 'gvisor',
    terminationGracePeriodSeconds: 1,
    securityContext: { runAsNonRoot: true, runAsUser: 4321, seccompProfile: { type: 'RuntimeDefault' } },
    volumes: claims.map((claimName) => ({ name: claimName, persistentVolumeClaim: { claimName } })),
    containers: [
      {
        name: 'main',
        image: 'localhost/busybox:1',
        command: ['sh', '-c', script],
        securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
        volumeMounts: claims.map((claimName) => ({ name: claimName, mountPath: `/${claimName}` })),
      },
    ],
  },
});

describe('a Pod in the cluster', () => {
  let namespace: string;
  const inPod = (script: string) =>
    kubectl(['exec', '-n', namespace, 'web', '--', 'sh', '-c', script], { reject: false });

  beforeAll(async () => {
    namespace = await freshNamespace();
    const service = { selector: { app: 'web' }, ports: [{ port: 80, targetPort: 8080 }] };
    await apply(
      namespace,
      claim('one', 'ReadWriteOnce'),
      claim('many', 'ReadWriteMany'),
      { apiVersion: 'v1', kind: 'Service', metadata: { name: 'site' }, spec: service },
      pod('web', 'dmesg && echo hello | tee /one/a >/many/index.html && httpd -f -p 8080 -h /many', ['one', 'many']),
    );
    await kubectl(['wait', '-n', namespace, 'pod/web', '--for=condition=Ready', '--timeout=150s']);
  });

  test('runs in gVisor, and its log can be read', async () => {
    await eventually(async () => expect((await kubectl(['logs', '-n', namespace, 'web'])).stdout).toContain('gVisor'));
  });

  test('reaches a Service by its short and its full name', async () => {
    const script = `timeout 5 wget -qO- http://site && timeout 5 wget -qO- http://site.${namespace}.svc.cluster.local`;
    await eventually(async () => expect((await inPod(script)).stdout).toBe('hello\nhello'));
  });

  test("is reached through the API server's service proxy", async () => {
    const path = `/api/v1/namespaces/${namespace}/services/site:80/proxy/`;
    expect((await eventually(() => kubectl(['get', '--raw', path]))).stdout).toBe('hello');
  });

  test('finds the API server open, and the kubelet, etcd and kube-proxy closed', async () => {
    const ports = '6443 10250 10255 10256 2379 2380';
    const { stdout } = await inPod(`for p in ${ports}; do nc -w 3 ${nodeIp} $p -e true && echo $p; done`);
    expect(stdout).toBe('6443');
  });

  test('writes to claims, whose folders go when they do', async () => {
    const { volumeName } = (await getJson(namespace, 'pvc', 'one')).spec;
    const folder = join(clusterNamed().dir, 'lib/volumes', volumeName);
    expect(readFileSync(join(folder, 'a'), 'utf8')).toBe('hello\n');
    await kubectl(['delete', '-n', namespace, 'pod/web', 'pvc/one', 'pvc/many']);
    await eventually(async () => (await kubectl(['get', 'pv', volumeName, '--ignore-not-found'])).stdout === '');
    expect(existsSync(folder)).toBe(false);
  });
});

describe('a second cluster', () => {
  const cluster = clusterNamed(`e2e-of-pid-${process.pid}`);
  const env = { SLUICE_CLUSTER: cluster.name };
  const dev = (...args: string[]) => execa(join(projectRoot, 'bin/sluice'), ['dev', ...args], { env });
  const shell = async (script: string, input = '') =>
    (await execa('sh', ['-ec', `eval "$(sluice dev env)"; ${script}`], { env, input })).stdout;
  const linkOf = (path: string) => {
    try {
      return readlinkSync(path);
    } catch {
      return undefined;
    }
  };

  afterAll(() => dev('down'));

  test('comes up, and a repeated `up` leaves it running', async () => {
    await dev('up', '--bare');
    const pid = requirePid(cluster);
    await dev('up', '--bare');
    expect(requirePid(cluster)).toBe(pid);
    const objects = [claim('data', 'ReadWriteOnce'), pod('counter', 'echo run >>/data/runs; sleep 9999', ['data'])];
    await shell('kubectl apply -f -', objects.map((object) => JSON.stringify(object)).join('\n'));
    await eventually(async () => (await shell('kubectl exec counter -- cat /data/runs')) === 'run');
    expect((await kubectl(['get', 'pod', 'counter', '-n', 'default', '--ignore-not-found'])).stdout).toBe('');
  });

  test('starts a component again when it dies', async () => {
    await restartApiServer(cluster);
    expect(readFileSync(join(cluster.dir, 'log/supervisor.log'), 'utf8')).toContain(
      'kube-apiserver ended with SIGKILL',
    );
    expect(await shell('kubectl get pods -o name')).toBe('pod/counter');
  });

  test('gains a node while the first keeps running', async () => {
    const pid = requirePid(cluster);
    await expect(dev('up', '--nodes', '9')).rejects.toThrow('from 1 to 8');
    await dev('up', '--bare', '--nodes', '2');
    expect(requirePid(cluster)).toBe(pid);
    expect(await shell('kubectl get nodes -o name')).toBe('node/sluice\nnode/sluice-2');
  });

  test('comes back from a crash with its nodes, Pods and volumes', async () => {
    process.kill(requirePid(cluster), 'SIGKILL');
    await expect(dev('env')).rejects.toThrow('is not running');
    await dev('up', '--bare');
    await eventually(async () => (await shell('kubectl exec counter -- cat /data/runs')) === 'run\nrun');
  });

  test('leaves no process, cgroup, mount or file after `down`', async () => {
    const nodes = [nodeOf(cluster, 1), nodeOf(cluster, 2)];
    const pidNamespaces = nodes.map((node) => readlinkSync(`/proc/${runningPid(node)}/ns/pid_for_children`));
    const processes = readdirSync('/proc').filter((pid) => pidNamespaces.includes(linkOf(`/proc/${pid}/ns/pid`)));
    const cgroups = nodes.flatMap((node) => readRecord(node).cgroups);
    expect(processes.length).toBeGreaterThan(10);
    expect(cgroups.filter(existsSync)).not.toEqual([]);
    await dev('down');
    expect([cluster.dir, ...cgroups].filter(existsSync)).toEqual([]);
    expect(processes.filter((pid) => linkOf(`/proc/${pid}/exe`))).toEqual([]);
    expect(readFileSync('/proc/mounts', 'utf8')).not.toContain(cluster.dir);
  });
});
