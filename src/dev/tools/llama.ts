import { join } from 'node:path';
import { condaPackages } from './conda.ts';

/** Installs the model server that the tests use below SLUICE_HOME, once, and returns its program. */
export async function installLlamaServer(): Promise<string> {
  return join(await condaPackages('llama-cpp', ['llama.cpp=9222=cpu*']), 'bin/llama-server');
}
