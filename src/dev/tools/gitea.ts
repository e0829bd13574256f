import { join } from 'node:path';
import { condaPackages } from './conda.ts';

/** Installs the git server that the tests use below SLUICE_HOME, once, and returns its program. */
export async function installGitea(): Promise<string> {
  return join(await condaPackages('gitea', ['gitea=1.25.5']), 'bin/gitea');
}
