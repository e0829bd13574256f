// Loading the whole Kubernetes library would take most of a command's time, so only a bundle of KubeConfig is loaded.
import { hash, randomUUID } from 'node:crypto';
import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

type Entry = typeof import('./client-entry.ts');

/** A checkout runs from its source, and makes the bundle once for each state of the lock file. */
async function bundleOfCheckout(): Promise<string> {
  const root = resolve(import.meta.dirname, '../../..');
  const version = hash('sha256', readFileSync(join(root, 'package-lock.json'))).slice(0, 12);
  const file = join(root, 'node_modules/.cache/sluice', `kubernetes-client-${version}.mjs`);
  if (!existsSync(file)) {
    const { build } = await import('esbuild');
    // Renamed when it is whole, since several commands may start at once.
    const outfile = `${file}.${randomUUID()}`;
    await build({
      entryPoints: [join(import.meta.dirname, 'client-entry.ts')],
      outfile,
      bundle: true,
      platform: 'node',
      format: 'esm',
      // The command line loads undici in any case.
      external: ['undici'],
      banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
      logLevel: 'silent',
    });
    renameSync(outfile, file);
  }
  return pathToFileURL(file).href;
}

// An installed command line is a bundle already. A checkout that cannot be written to loads the whole library.
const bundle = import.meta.url.endsWith('.ts') ? await bundleOfCheckout().catch(() => undefined) : undefined;
export const { KubeConfig }: Entry = await (bundle ? import(bundle) : import('./client-entry.ts'));
export type KubeConfig = InstanceType<typeof KubeConfig>;
