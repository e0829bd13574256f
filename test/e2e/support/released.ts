import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { projectRoot } from '../../../src/dev/places.ts';

const RELEASED = '110ea7e';

// Not that commit's `dev up`, which would restart a cluster whose settings have changed since.
const INSTALL = `
  import { loadSluiceImage } from './src/dev/images/load.ts';
  import { clusterNamed } from './src/dev/places.ts';
  import { installSluice } from './src/dev/release.ts';
  import { installTools } from './src/dev/tools/install.ts';
  const image = await loadSluiceImage(clusterNamed(), await installTools());
  await installSluice(clusterNamed(), { image, set: ['replicas=2'] });`;

/** Builds the released commit's image in `dir`, with today's packages, and installs its chart. Needs git's history. */
export async function installReleased(dir: string) {
  const cwd = join(dir, RELEASED);
  mkdirSync(cwd);
  await execa('git', ['archive', RELEASED], { cwd: projectRoot }).pipe('tar', ['--extract'], { cwd });
  symlinkSync(join(projectRoot, 'node_modules'), join(cwd, 'node_modules'));
  await execa(process.execPath, ['--input-type=module', '--eval', INSTALL], { cwd, timeout: 200_000 });
}

/** Writes the released commit's chart into `dir`, and returns its path. */
export async function releasedChart(dir: string) {
  await execa('git', ['archive', RELEASED, 'charts'], { cwd: projectRoot }).pipe('tar', ['--extract'], { cwd: dir });
  return join(dir, 'charts/sluice');
}
