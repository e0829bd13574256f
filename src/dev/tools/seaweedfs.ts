import { join } from 'node:path';
import { condaPackages } from './conda.ts';

/** Installs the S3 store that the tests use below SLUICE_HOME, once, and returns its program. */
export async function installSeaweedFs(): Promise<string> {
  return join(await condaPackages('seaweedfs', ['seaweedfs=4.18']), 'bin/weed');
}
