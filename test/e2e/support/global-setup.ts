import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../../../src/dev/files.ts';
import { down, up } from '../../../src/dev/lifecycle.ts';
import { clusterEnv, clusterNamed, sluiceHome } from '../../../src/dev/places.ts';
import { checkPrerequisites } from '../../../src/dev/tools/install.ts';
import { CATALOGUE, installModels } from './models.ts';

const settings = [
  'replicas=2',
  'allowProxy.privateTargets={*.svc.cluster.local}',
  'libraryNamespace=default',
  'steps.allowRoot=true',
  'steps.startErrorGraceSecs=3',
  'steps.allowedRuntimeClasses={no-such-class}',
];

/** A test run that is killed cannot take its clusters down, so the next one does. */
async function removeAbandonedClusters() {
  const clusters = join(sluiceHome(), 'clusters');
  for (const name of existsSync(clusters) ? readdirSync(clusters) : []) {
    const owner = /^e2e-of-pid-(\d+)$/.exec(name)?.[1];
    if (owner && (Number(owner) === process.pid || !existsSync(`/proc/${owner}`))) await down(clusterNamed(name));
  }
}

/** Brings a cluster up with the tests' chart values, and with these besides. */
export const upWith = (cluster, set = [], bare = false) =>
  up(cluster, { set: [...settings, ...set], values: [join(cluster.dir, 'catalogue.json')], agents: true, bare });

export default async function setup() {
  // Both cluster projects call this, in one process, and share what the first call makes.
  if (process.env.SLUICE_E2E_OWNER === String(process.pid)) return;
  process.env.SLUICE_E2E_OWNER = String(process.pid);

  checkPrerequisites();
  await removeAbandonedClusters();
  const named = process.env.SLUICE_CLUSTER;
  const cluster = clusterNamed(named || `e2e-of-pid-${process.pid}`);
  const teardown = named ? undefined : () => down(cluster);
  try {
    const bare = Boolean(process.env.SLUICE_E2E_BARE);
    mkdirSync(cluster.dir, { recursive: true, mode: 0o700 });
    await writeFiles(cluster.dir, { 'catalogue.json': JSON.stringify({ agents: CATALOGUE }) });
    await upWith(cluster, [], bare);
    Object.assign(process.env, clusterEnv(cluster));
    if (!bare) await installModels();
  } catch (error) {
    await teardown?.();
    throw error;
  }
  return teardown;
}
