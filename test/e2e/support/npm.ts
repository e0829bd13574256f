// npm for a cluster without internet: an image that has it, and a registry with this checkout's packages.
import { existsSync, readFileSync } from 'node:fs';
import { cp, mkdir, symlink, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { execa } from 'execa';
import { nodeLayer, userlandLayer } from '../../../src/dev/images/layers.ts';
import { cachedLayer, importImage } from '../../../src/dev/images/oci.ts';
import { clusterNamed, projectRoot } from '../../../src/dev/places.ts';
import { installTools } from '../../../src/dev/tools/install.ts';
import { apply, eventually, kubectl } from './cluster.ts';

// /NAME lists a package's versions, and /NAME/VERSION.tgz is one of them.
const SERVER = `
const fs = require('node:fs');
require('node:http').createServer((request, reply) => {
  const name = decodeURIComponent(request.url).slice(1);
  const path = '/packages/' + name;
  if (!fs.existsSync(path)) return reply.writeHead(404).end();
  if (name.endsWith('.tgz')) return fs.createReadStream(path).pipe(reply);
  const versions = fs.readdirSync(path).map((file) => {
    const [version, tarball] = [file.slice(0, -4), 'http://' + request.headers.host + '/' + name + '/' + file];
    return [version, { name, version, dist: { tarball } }];
  });
  reply.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ name, versions: Object.fromEntries(versions) }));
}).listen(8080);`;

/** The lock file's packages that are installed here, which leaves out those of other platforms. */
function installedPackages() {
  const { packages } = JSON.parse(readFileSync(join(projectRoot, 'package-lock.json'), 'utf8'));
  return Object.keys(packages)
    .filter((path) => packages[path].integrity && existsSync(join(projectRoot, path)))
    .map((path) => {
      const { name = path.split('node_modules/').at(-1), version, integrity } = packages[path];
      return { name, version, integrity };
    });
}

/** The archives come from npm's cache, since `npm ci` checks them against the lock file. */
function packagesLayer(npm: string) {
  const packages = installedPackages();
  return cachedLayer('packages', packages, async (root) => {
    const run = (...args: string[]) => execa('node', [join(npm, 'bin/npm-cli.js'), ...args]);
    const cache = join((await run('config', 'get', 'cache')).stdout, '_cacache');
    const cacache = createRequire(`${npm}/`)('cacache');
    for (const { name, version, integrity } of packages) {
      if (!(await cacache.get.hasContent(cache, integrity))) await run('cache', 'add', `${name}@${version}`);
      await mkdir(join(root, 'packages', name), { recursive: true });
      await writeFile(join(root, 'packages', name, `${version}.tgz`), await cacache.get.byDigest(cache, integrity));
    }
  });
}

/** Loads an image that stands for `node:24`, and starts the registry. Returns their names. */
export async function startNpm(namespace: string) {
  const tools = await installTools();
  const npm = join(tools.node, '../../lib/node_modules/npm');
  const npmLayer = await cachedLayer('npm', npm, async (root) => {
    await cp(npm, join(root, 'usr/local/lib/npm'), { recursive: true });
    await mkdir(join(root, 'usr/local/bin'));
    await symlink('../lib/npm/bin/npm-cli.js', join(root, 'usr/local/bin/npm'));
  });
  async function load(repository: string, layer) {
    const layers = [await userlandLayer(tools), await nodeLayer(tools), layer];
    const [tag, config] = [layer.digest.slice(-12), { Env: ['PATH=/usr/local/bin:/usr/bin:/bin'], User: '65532' }];
    await importImage(clusterNamed(), tools, { repository, tag, layers, config });
    return `${repository}:${tag}`;
  }

  const [metadata, labels] = [{ name: 'npm' }, { app: 'npm' }];
  const container = {
    name: 'npm',
    image: await load('localhost/packages', await packagesLayer(npm)),
    command: ['node', '--eval', SERVER],
    readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 },
    securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
  };
  const securityContext = { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } };
  await apply(
    namespace,
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector: labels, ports: [{ port: 8080 }] } },
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { ...metadata, labels },
      spec: { containers: [container], securityContext, terminationGracePeriodSeconds: 0 },
    },
  );
  const image = await load('localhost/node', npmLayer);
  const registry = `http://npm.${namespace}.svc.cluster.local:8080`;
  await kubectl(['wait', '-n', namespace, 'pod/npm', '--for=condition=Ready', '--timeout=120s']);
  await eventually(() => kubectl(['exec', '-n', namespace, 'npm', '--', 'wget', '-qO-', `${registry}/yaml`]));
  return { image, registry };
}
