import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ACCOUNT_TOKEN_ENV, SERVICES_ENV } from '../../../src/protocol/services.ts';
import { runScript } from './operator.ts';

async function listening(port: number, host: string) {
  const server = createServer((socket) => socket.destroy());
  onTestFinished(() => void server.close());
  await once(server.listen(port, host), 'listening');
  return server.address().port;
}

test("a runner names its services' ports until they answer", async (context) => {
  // Held on another loopback address, so that no other test is likely to be given it.
  const port = await listening(0, '127.0.0.2');
  const told = [];
  function order({ silentPorts }) {
    if (told.push(silentPorts) === 2) void listening(port, '127.0.0.1');
    return silentPorts && { kind: 'wait' };
  }
  const env = { [SERVICES_ENV]: JSON.stringify([{ name: 'db', port }, { name: 'portless' }]) };
  expect((await runScript(context, 'echo ran', { env, order })).out).toBe('ran\n');
  expect([told[0], told[1], told.at(-1)]).toEqual([[port], [port], undefined]);
});

test("a ServiceAccount's token is masked, also once it has been renewed", async (context) => {
  const file = join(mkdtempSync(join(tmpdir(), 'sluice-account-')), 'token');
  writeFileSync(file, 'made-up-first');
  const script = `cat ${file}; echo; printf made-up-second >${file}; cat ${file}; echo`;
  const options = { env: { [ACCOUNT_TOKEN_ENV]: file }, command: { mask: { read: [] } } };
  expect((await runScript(context, script, options)).out).toBe('***\n***\n');
});
