import { existsSync } from 'node:fs';
import { glob, mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { fingerprint } from '../../../src/dev/cache.ts';
import { writeFiles } from '../../../src/dev/files.ts';
import { cachedLayer, importImage } from '../../../src/dev/images/oci.ts';
import { clusterNamed, projectRoot, sluiceHome } from '../../../src/dev/places.ts';
import { installBuildah } from '../../../src/dev/tools/buildah.ts';
import { download, findMirror, imageRelease, unpack } from '../../../src/dev/tools/debian.ts';
import { installTools } from '../../../src/dev/tools/install.ts';

const REPOSITORY = 'localhost/sluice-built';
const TARGETS = { sluice: REPOSITORY, nix: `${REPOSITORY}-nix`, agents: `${REPOSITORY}-agents` };

/** Debian's essential packages and apt, installed for real, so that the Dockerfile's own apt commands run. */
const debianLayer = (mirror) =>
  cachedLayer('debian', [String(debianLayer), imageRelease, mirror], async (root) => {
    const archives = await download(join(root, 'apt'), ['?essential', 'apt', 'mawk'], imageRelease);
    await unpack(archives, root);
    await writeFiles(root, {
      'var/lib/dpkg/status': '',
      'etc/apt/sources.list': `deb ${mirror} ${imageRelease} main\n`,
      'etc/dpkg/dpkg.cfg.d/slim': 'force-unsafe-io\npath-exclude /usr/share/doc/*\npath-exclude /usr/share/locale/*\n',
      'etc/apt/apt.conf.d/slim': 'Acquire::Languages "none";\nAcquire::Retries "3";\n',
      // As in Debian's own images, no layer keeps what apt has downloaded.
      'etc/apt/apt.conf.d/clean':
        'DPkg::Post-Invoke { "rm -f /var/cache/apt/archives/*.deb /var/cache/apt/*.bin"; };\n',
    });
    // The other packages' scripts need these first.
    const isEarly = (file) => /\/(base-passwd|mawk)_/.test(file);
    for (const files of [archives.filter(isEarly), archives.filter((file) => !isEarly(file))]) {
      const inside = files.map((file) => file.slice(root.length));
      const env = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin', DEBIAN_FRONTEND: 'noninteractive' };
      await execa('chroot', [root, 'dpkg', '--install', '--force-depends', ...inside], { env, extendEnv: false });
    }
    for (const path of ['apt', 'dev/null', 'usr/share/doc', 'usr/share/locale'])
      await rm(join(root, path), { recursive: true, force: true });
  });

/** conda-forge's Node and npm. Their libraries stay beside them, where Debian's programs do not look. */
const nodeLayer = (tools) =>
  cachedLayer('node-and-npm', [String(nodeLayer), tools.node], async (root) => {
    const [from, to] = [join(dirname(tools.node), '..'), join(root, 'opt/node')];
    for (const folder of ['opt/node/bin', 'opt/node/lib', 'usr/local/bin'])
      await mkdir(join(root, folder), { recursive: true });
    await execa('cp', [tools.node, join(to, 'bin')]);
    const libraries = await Array.fromAsync(
      glob(['lib/*.so*', 'lib/node_modules'], { cwd: from, exclude: ['lib/lib*san.*'] }),
    );
    await execa('cp', ['--archive', ...libraries, join(to, 'lib')], { cwd: from });
    await symlink('/opt/node/bin/node', join(root, 'usr/local/bin/node'));
    await symlink('/opt/node/lib/node_modules/npm/bin/npm-cli.js', join(root, 'usr/local/bin/npm'));
  });

/** Has npm in the build use this machine's cache, registry and certificate authorities. */
async function npmOfThisMachine() {
  const setting = async (name) => (await execa('npm', ['config', 'get', name])).stdout;
  const [cache, registry] = await Promise.all(['cache', 'registry'].map(setting));
  await mkdir(cache, { recursive: true });
  const env = ['npm_config_cache=/npm-cache', 'npm_config_prefer_offline=true', `npm_config_registry=${registry}`];
  const volumes = [`${cache}:/npm-cache`];
  const authorities = process.env.NODE_EXTRA_CA_CERTS;
  if (!authorities || !existsSync(authorities)) return { env, volumes };
  return { env: [...env, 'NODE_EXTRA_CA_CERTS=/npm-ca.pem'], volumes: [...volumes, `${authorities}:/npm-ca.pem:ro`] };
}

/** Builds the default target and the `others` in `dir`, on a base that stands for `node:24-trixie-slim`, which cannot be pulled. */
async function buildTargets(dir: string, others: string[]) {
  const tools = await installTools();
  const [program, npm, ...layers] = await Promise.all([
    installBuildah(tools),
    npmOfThisMachine(),
    findMirror().then(debianLayer),
    nodeLayer(tools),
  ]);
  const storage = [`--root=${dir}/root`, `--runroot=${dir}/run`, '--storage-driver=overlay'];
  const policy = `--signature-policy=${dir}/policy.json`;
  // In a mount namespace of its own, a build that is cut short leaves nothing mounted.
  const buildah = async (...args) =>
    (await execa('unshare', ['--mount', program, ...storage, ...args], { env: { TMPDIR: dir } })).stdout;
  await writeFiles(dir, { 'policy.json': JSON.stringify({ default: [{ type: 'insecureAcceptAnything' }] }) });
  const base = await buildah('from', policy, 'scratch');
  for (const { file } of layers) await buildah('add', base, file, '/');
  const path = 'PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
  await buildah('config', ...[path, ...npm.env].map((it) => `--env=${it}`), base);
  await buildah('commit', policy, '--rm', base, 'localhost/base');

  const flags = ['--jobs=2', '--isolation=chroot', '--pull-never', '--build-arg=BASE=localhost/base'];
  flags.push(...npm.volumes.map((it) => `--volume=${it}`));
  async function build(target, ...options) {
    await buildah('build', policy, ...flags, ...options, `--tag=${target}`, projectRoot);
    // An OCI layout would be compressed whatever the flag says.
    await buildah('push', policy, '--disable-compression', target, `dir:${dir}/${target}`);
    const blob = ({ digest }) => join(dir, target, digest.slice('sha256:'.length));
    const read = async (file) => JSON.parse(await readFile(file, 'utf8'));
    const manifest = await read(join(dir, target, 'manifest.json'));
    const { config } = await read(blob(manifest.config));
    config.Env = config.Env.filter((it) => !npm.env.includes(it));
    return { repository: TARGETS[target], config, layers: manifest.layers.map((it) => ({ ...it, file: blob(it) })) };
  }
  const first = await build('sluice');
  // The others go on from that image, where they would build its stage again.
  const onward = '--build-context=sluice=docker-image://localhost/sluice';
  return [first, ...(await Promise.all(others.map((it) => build(it, `--target=${it}`, onward))))];
}

async function contextTag() {
  const patterns = ['Dockerfile', 'package*.json', 'scripts/apt-provide', 'harnesses/*', 'src/**'];
  const entries = await Array.fromAsync(glob(patterns, { cwd: projectRoot, withFileTypes: true }));
  const files = entries.filter((it) => it.isFile()).map((it) => join(it.parentPath, it.name));
  return fingerprint(await Promise.all(files.sort().map((file) => readFile(file, 'utf8'))));
}

/** Builds the Dockerfile's targets with buildah and loads them, once for each cluster and state of the source. */
export async function builtImages(others = ['nix', 'agents']) {
  const [cluster, tag] = [clusterNamed(), await contextTag()];
  const note = join(cluster.dir, `built-${[tag, ...others].join('-')}.json`);
  if (!existsSync(note)) {
    const dir = await mkdtemp(join(sluiceHome(), 'buildah-'));
    try {
      const images = await buildTargets(dir, others);
      for (const image of images) await importImage(cluster, await installTools(), { ...image, tag });
      await writeFile(note, JSON.stringify(images.map(({ config }) => config)));
    } finally {
      await rm(dir, { recursive: true });
    }
  }
  const [sluice, nix, agents] = Object.values(TARGETS).map((repository) => `${repository}:${tag}`);
  return { repository: REPOSITORY, tag, sluice, nix, agents, configs: JSON.parse(await readFile(note, 'utf8')) };
}
