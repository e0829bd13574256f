import { mkdtempSync, rmSync } from 'node:fs';
import { copyFile, mkdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { copyLibraries } from '../../../src/build/runtime.ts';
import { writeFiles } from '../../../src/dev/files.ts';
import { busyboxLayer } from '../../../src/dev/images/layers.ts';
import { cachedLayer } from '../../../src/dev/images/oci.ts';
import { projectRoot } from '../../../src/dev/places.ts';
import { condaPackages } from '../../../src/dev/tools/conda.ts';
import { debianPackages, libraryFolder, loaderOf } from '../../../src/dev/tools/debian.ts';
import { installTools } from '../../../src/dev/tools/install.ts';
import { archiveOf } from '../support/archives.ts';
import { apply, freshNamespace, kubectl } from '../support/cluster.ts';
import { resource, runNamed, sluice, startRun } from '../support/runs.ts';

const dir = mkdtempSync(join(tmpdir(), 'sluice-images-'));
afterAll(() => rmSync(dir, { recursive: true }));

let namespace: string;
let busybox: Awaited<ReturnType<typeof busyboxLayer>>;
beforeAll(async () => {
  [namespace, busybox] = await Promise.all([freshNamespace(), installTools().then(busyboxLayer)]);
});

const load = async (file, ...flags) => (await sluice(namespace, ['dev', 'load', file, ...flags])).stdout;

/** Debian's registry and conda-forge's crane, which stand for their makers' images. Those cannot be pulled. */
async function programsLayer() {
  const [tools, debian, conda] = await Promise.all([
    installTools(),
    debianPackages('registry', ['docker-registry']),
    condaPackages('crane', ['crane=0.21.6']),
  ]);
  return cachedLayer('registry', [String(programsLayer), debian, conda], async (root) => {
    const toolchain = { loader: loaderOf(debian), libraryPath: libraryFolder(debian), strip: join(tools.bin, 'strip') };
    for (const folder of ['bin', 'lib64']) await mkdir(join(root, folder));
    await copyFile(join(conda, 'bin/crane'), join(root, 'bin/crane'));
    await copyFile(join(debian, 'usr/bin/docker-registry'), join(root, 'bin/registry'));
    await copyFile(loaderOf(debian), join(root, 'lib64/ld-linux-x86-64.so.2'));
    await copyLibraries(join(root, 'bin/registry'), libraryFolder(root), toolchain);
    const storage = { filesystem: { rootdirectory: '/var/lib/registry' } };
    await writeFiles(root, {
      'etc/registry.yml': JSON.stringify({ version: '0.1', http: { addr: ':5000' }, storage }),
    });
  });
}

describe.concurrent('images of your own', () => {
  test('`dev load` takes both formats and short names, and a step without its image is told so', async () => {
    const saying = (word, ending) => ({ layers: [busybox], config: { Env: [`WORD=${word}`] }, ending });
    const full = `docker.io/library/${namespace}`;
    expect(await load(await archiveOf(dir, 'docker', `${namespace}:latest`, saying('old')))).toBe(`${full}:latest\n`);
    expect(await load(await archiveOf(dir, 'oci', `${namespace}:1`, saying('one', 'tar.gz')))).toBe(`${full}:1\n`);
    const nameless = await archiveOf(dir, 'oci', undefined, saying('new'));
    await expect(load(nameless)).rejects.toThrow('Give it one with --name');
    expect(await load(nameless, '--name', namespace)).toBe(`${full}:latest\n`);
    await expect(load(busybox.file)).rejects.toThrow('is not an OCI or Docker archive');
    await expect(load(import.meta.filename)).rejects.toThrow('cannot be read as an archive');

    const step = (name, image) => ({ name, image, script: 'echo "$WORD"' });
    const [run, absent] = await Promise.all([
      startRun(namespace, 'loaded', { steps: [step('latest', namespace), step('one', `${namespace}:1`)] }),
      startRun(namespace, 'absent', { steps: [step('absent', `${namespace}:2`)] }),
    ]);
    await run.succeeds();
    expect([(await run.logs('latest')).stdout, (await run.logs('one')).stdout]).toEqual(['new\n', 'one\n']);
    expect(await absent.finished()).toMatchObject({ message: expect.stringContaining('sluice dev load FILE') });
  });

  test('the example builds an image, pushes it to a registry in the cluster, and runs it', async () => {
    const crane = 'cgr.dev/chainguard/crane:latest-dev';
    const image = {
      layers: [busybox, await programsLayer()],
      config: { Cmd: ['registry', 'serve', '/etc/registry.yml'] },
    };
    for (const name of ['registry:2', crane]) await load(await archiveOf(dir, 'docker', name, image));
    const files = ['registry', 'build-image'].map((name) => `--filename=${projectRoot}/examples/image/${name}.yaml`);
    await kubectl(['apply', '-n', namespace, ...files]);
    await kubectl(['rollout', 'status', '-n', namespace, 'deployment/registry', '--timeout=200s']);

    const base = `registry.${namespace}.svc.cluster.local:5000/base:1`;
    const script = `tar -cf base.tar -C / bin/busybox bin/sh
      until crane append --insecure --new_layer base.tar --new_tag ${base}; do sleep 1; done
      crane mutate --insecure --set-platform linux/amd64 --env PATH=/bin ${base}`;
    const seed = { name: 'seed', image: crane, network: 'open', timeoutSecs: 120, script };
    await (await startRun(namespace, 'seed', { steps: [seed] })).succeeds();

    await apply(namespace, resource('Run', 'built', { workflowRef: { name: 'build-image' }, arguments: { base } }));
    const run = runNamed(namespace, 'built');
    await run.succeeds();
    expect((await run.logs('try')).stdout).toBe('Hello from a new image.\n');
  });
});
