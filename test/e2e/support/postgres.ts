import { chmod, cp, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { copyLibraries } from '../../../src/build/runtime.ts';
import { writeFiles } from '../../../src/dev/files.ts';
import { userlandLayer } from '../../../src/dev/images/layers.ts';
import { cachedLayer, importImage } from '../../../src/dev/images/oci.ts';
import { clusterNamed } from '../../../src/dev/places.ts';
import { debianPackages, libraryFolder, loaderOf } from '../../../src/dev/tools/debian.ts';
import { installTools } from '../../../src/dev/tools/install.ts';

const HOME = 'usr/lib/postgresql/15';

// It listens on loopback only, where the kubelet could not probe it.
const ENTRYPOINT = `#!/bin/bash -e
mkdir -p "$PGDATA"
initdb --no-sync --username=postgres --auth=scram-sha-256 --pwfile=<(echo "$POSTGRES_PASSWORD")
exec "$@"
`;

async function postgresLayer(tools) {
  const debian = await debianPackages('postgresql', ['postgresql']);
  return cachedLayer('postgresql', [String(postgresLayer), ENTRYPOINT, debian], async (root) => {
    const programs = ['initdb', 'postgres', 'psql', 'pg_isready'].map((name) => `${HOME}/bin/${name}`);
    const modules = ['plpgsql', 'dict_snowball'].map((name) => `${HOME}/lib/${name}.so`);
    for (const path of [...programs, ...modules, 'usr/share/postgresql/15', 'usr/share/zoneinfo/Etc']) {
      await cp(join(debian, path), join(root, path), { recursive: true, verbatimSymlinks: true });
    }
    const chain = { loader: loaderOf(debian), libraryPath: libraryFolder(debian), strip: join(tools.bin, 'strip') };
    for (const program of programs) await copyLibraries(join(debian, program), libraryFolder(root), chain);
    await writeFiles(root, { 'usr/local/bin/entrypoint': ENTRYPOINT }, 0o755);
    for (const folder of ['var/lib/postgresql', 'var/run/postgresql']) {
      await mkdir(join(root, folder), { recursive: true });
      await chmod(join(root, folder), 0o1777);
    }
  });
}

/**
 * Loads Debian's PostgreSQL, laid out as in the official image of version 18: it names no user, and makes its data and
 * its socket in folders of the image that anyone may write to.
 */
export async function loadPostgres(): Promise<string> {
  const tools = await installTools();
  const layers = [await userlandLayer(tools), await postgresLayer(tools)];
  const [repository, tag] = ['localhost/postgres', layers[1].digest.slice(-12)];
  const Env = [`PATH=/${HOME}/bin:/usr/local/bin:/usr/bin:/bin`, 'PGDATA=/var/lib/postgresql/15/docker'];
  const config = { Env, Entrypoint: ['entrypoint'], Cmd: ['postgres'] };
  await importImage(clusterNamed(), tools, { repository, tag, layers, config });
  return `${repository}:${tag}`;
}
