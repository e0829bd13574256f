import { request } from 'node:https';
import { onTestFinished } from 'vitest';
import { blobSettings } from '../../../src/api/blobs.ts';
import { PROCESS_HEADER } from '../../../src/protocol/agent.ts';
import { openRecord } from '../../../src/record/index.ts';
import { startRunner } from '../../process/runner/operator.ts';
import { freshRecord } from '../support.ts';
import { keys, PROCESS, startReplica, tokenOf } from './replicas.ts';

export const run = { namespace: 'team', name: 'run', uid: 'run' };

/** Starts real runners against a real replica's routes for blobs and a real MongoDB. */
export async function operator(settings = {}) {
  const options = { settings: blobSettings.parse(settings), measure: async () => undefined };
  const record = openRecord(
    freshRecord().uri,
    async () => ({ uid: 'team', createdAt: '2026-01-01T00:00:00Z', adopted: [] }),
    options,
  );
  onTestFinished(record.close);
  const replica = await startReplica(record);
  replica.bind(run);
  const seen = { parts: 0, isAway: false, refused: 0 };

  function pass(incoming, reply) {
    if (seen.isAway) {
      seen.refused += 1;
      return void reply.writeHead(503).end();
    }
    if (incoming.method === 'PUT') seen.parts += 1;
    const headers = { ...incoming.headers, [PROCESS_HEADER]: PROCESS };
    const trust = { ca: keys.tls.cert, allowPartialTrustChain: true, servername: 'sluice.test' };
    const to = {
      host: '127.0.0.1',
      port: replica.port,
      path: incoming.url,
      method: incoming.method,
      headers,
      ...trust,
    };
    const outgoing = request(to, (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers)));
    incoming.pipe(outgoing).on('error', () => reply.destroy());
  }

  function onServer(server) {
    const [own] = server.listeners('request');
    server.removeAllListeners('request');
    server.on('request', (...call) => (/^\/runner\/v1\/(uploads|blobs)/.test(call[0].url) ? pass : own)(...call));
  }

  const start = (script, transfers, command = {}, options = {}) =>
    startRunner({ onTestFinished }, script, {
      ...options,
      token: tokenOf(run),
      onServer,
      command: { transfers: { passes: [], timeoutSecs: 50, ...transfers }, ...command },
    });
  const step = async (...what) => {
    const { done, workspace } = await start(...what);
    return { ...(await done), workspace };
  };
  return { record, replica, seen, start, step };
}
