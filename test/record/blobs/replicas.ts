import { once } from 'node:events';
import { Agent } from 'node:https';
import { connect, createServer } from 'node:net';
import { Agent as Dispatcher, request } from 'undici';
import { onTestFinished } from 'vitest';
import { issueServing, makeAuthority } from '../../../src/identity/certificates.ts';
import { signerOf } from '../../../src/identity/signer.ts';
import { workerToken } from '../../../src/identity/workers.ts';
import { keyOf } from '../../../src/reconcilers/run/caches/keys.ts';
import { RunnerHub } from '../../../src/reconcilers/run/runners/hub.ts';
import { blobClient } from '../../../src/runner/blobs/index.ts';
import { registerRunnerBlobs } from '../../../src/server/blobs/runner-routes.ts';
import { answerErrors } from '../../../src/server/errors.ts';
import { secureApp } from '../../../src/server/listeners.ts';
import { registerRecords } from '../../../src/server/records/routes.ts';
import * as messages from '../../../src/server/runner/messages.ts';

const authority = await makeAuthority(Date.now());
const trust = { ca: authority.cert, servername: 'sluice.test' };
export const keys = {
  ...signerOf(() => 'made-up'),
  tls: await issueServing(authority, [trust.servername], Date.now()),
  onRenewed() {},
};
export const PROCESS = 'the-process';

/** Passes connections on to a port, as a Service does. `cutAfter` breaks them all once so many more bytes have passed. */
export async function serviceFor(port) {
  const sockets = new Set();
  let cut = { at: Infinity };
  const cutAll = () => {
    for (const socket of sockets) socket.destroy();
  };
  const server = createServer((near) => {
    if (service.isAway) return void near.destroy();
    const far = connect(service.port, '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.pipe(to);
      from.on('error', () => {}).on('close', () => sockets.delete(from) && to.destroy());
      from.on('data', ({ length }) => {
        service.bytes += length;
        if (service.bytes < cut.at) return;
        cut.act();
        cut = { at: Infinity };
        cutAll();
      });
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    cutAll();
  });
  const service = {
    port,
    bytes: 0,
    address: `127.0.0.1:${server.address().port}`,
    cutAfter(bytes, act = () => {}) {
      cut = { at: service.bytes + bytes, act };
    },
  };
  return service;
}

/** A replica's routes for blobs. With a `leader`, it follows that one. Only the user `reader` may read records. */
export async function startReplica(record, leader = undefined) {
  const hub = leader
    ? undefined
    : new RunnerHub(
        () => {},
        () => {},
        Date.now,
      );
  const client = { create: async (_kind, { spec }) => ({ status: { allowed: spec.user === 'reader' } }) };
  async function forward({ headers: { authorization } }, { path, body }) {
    const answer = await leader.app.inject({ method: 'POST', url: path, headers: { authorization }, body });
    return { status: answer.statusCode, text: answer.body };
  }
  const app = secureApp(keys);
  answerErrors(app, { warn() {} });
  app.register((scope) => registerRecords(scope, { client, keys, record }));
  app.register((scope) => registerRunnerBlobs(scope, { keys, record }, { hub: () => hub }, forward));
  await app.listen({ host: '127.0.0.1', port: 0 });
  const dispatcher = new Dispatcher({ connect: trust });
  onTestFinished(async () => {
    await dispatcher.destroy();
    app.server.closeAllConnections();
    await app.close();
  });
  const { port } = app.server.address();
  const assign = (run, assignment) =>
    hub.assign(keyOf(run), { workers: new Map([['pod', assignment]]), isOver: false });
  return {
    app,
    port,
    address: `127.0.0.1:${port}`,
    bind: (run, command = undefined) =>
      assign(run, {
        kind: 'bound',
        command,
        ...messages.grant.parse({ process: PROCESS }),
        attempt: { step: 'a', visit: 1, attempt: 1 },
      }),
    dismiss: (run) => assign(run, { kind: 'spent' }),
    call: (path, options) => request(`https://127.0.0.1:${port}${path}`, { dispatcher, ...options }),
  };
}

export const tokenOf = (run) => workerToken({ run, worker: 'pod' }, keys);

export function clientOf({ address }, run, { process = PROCESS, token = tokenOf(run) } = {}) {
  const agent = new Agent({ keepAlive: true, ...trust });
  onTestFinished(() => agent.destroy());
  return blobClient({ origin: new URL(`https://${address}`), agent, token }, process);
}
