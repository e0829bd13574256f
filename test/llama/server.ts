import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { vi } from 'vitest';
import { installLlamaServer } from '../../src/dev/tools/llama.ts';
import { freePort } from '../record/mongod.ts';
import { tinyModel } from './model.ts';

export const CONTEXT_TOKENS = 512;

/** llama.cpp's own server on loopback, with the tiny model. */
export async function startLlama(more: string[] = [], port = undefined) {
  const folder = await mkdtemp(join(tmpdir(), 'sluice-llama-'));
  const file = join(folder, 'tiny.gguf');
  await writeFile(file, tinyModel());
  port ??= await freePort();
  const flags = ['--model', file, '--host', '127.0.0.1', '--port', `${port}`, '--ctx-size', `${CONTEXT_TOKENS}`];
  const small = ['--parallel', '1', '--threads', '1', '--offline', '--metrics'];
  const server = execa(await installLlamaServer(), [...flags, ...small, ...more], { extendEnv: false, reject: false });
  const url = `http://127.0.0.1:${port}`;
  async function stop() {
    server.kill('SIGKILL');
    await server;
    await rm(folder, { recursive: true, force: true });
  }
  const isWell = async () => (await fetch(`${url}/health`).catch(() => undefined))?.ok;
  const exited = server.then(({ stderr }) => Promise.reject(new Error(`llama-server has ended:\n${stderr}`)));
  await Promise.race([vi.waitUntil(isWell, { timeout: 100_000, interval: 100 }), exited]).catch(async (error) => {
    await stop();
    throw error;
  });
  return { url, port, stop };
}
