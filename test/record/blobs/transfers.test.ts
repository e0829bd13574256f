import { describe, expect, inject, test, vi } from 'vitest';
import { issueTicket } from '../../../src/identity/tickets.ts';
import { PROCESS_HEADER } from '../../../src/protocol/agent.ts';
import { hashOf, refOf } from '../../../src/protocol/blob-digest.ts';
import { BLOB_PATHS, PART_BYTES } from '../../../src/protocol/blobs.ts';
import { RECORDS_PREFIX, TICKET_HEADER } from '../../../src/protocol/records.ts';
import { ownersFor, recordOf, whileRunning } from '../../../src/record/blobs/index.ts';
import { logsOf } from '../../../src/record/blobs/owners.ts';
import { clientOf, keys, PROCESS, serviceFor, startReplica, tokenOf } from './replicas.ts';
import { content, freshStore, MIB, MINUTE, runNamed, STORAGES, s3, whole } from './support.ts';

const [run, other] = [runNamed('run'), runNamed('other')];
const { signal } = new AbortController();
const small = Buffer.from('a small blob');
const refused = (status, message = '') => ({ status, message: expect.stringContaining(message) });

/** In chunks that do not divide a part, and all in one buffer. */
const opener = (data) =>
  vi.fn(async function* () {
    const buffer = Buffer.alloc(1_000_003);
    for (let at = 0; at < data.length; at += buffer.length) yield buffer.subarray(0, data.copy(buffer, 0, at));
  });

async function running(storage, values = undefined) {
  const store = freshStore(storage, values);
  const leader = await startReplica(store.record);
  leader.bind(run);
  return { ...store, leader, client: clientOf(leader, run) };
}

describe.each(STORAGES)('in %s', (storage) => {
  test.each([0, PART_BYTES, 5 * PART_BYTES + 3])('%i bytes go up through a follower and down again', async (bytes) => {
    const { leader, open, client } = await running(storage);
    const [data, follower] = [content(0, bytes), await startReplica(open(), leader)];
    const ref = await clientOf(follower, run).upload(opener(data), signal);
    expect(ref).toEqual(await refOf([data]));
    for (const reader of [client, clientOf(follower, run)]) {
      expect((await whole(reader.download(ref, signal))).equals(data)).toBe(true);
    }
  });

  test('a transfer goes on at another replica when its own is lost in the middle', async () => {
    const { leader, open } = await running(storage);
    const [data, next, service] = [content(8, 3), await startReplica(open()), await serviceFor(leader.port)];
    const [client, source] = [clientOf(service, run), opener(data)];
    next.bind(run);
    service.cutAfter(5.5 * PART_BYTES, () => Object.assign(service, { port: next.port }));
    const ref = await client.upload(source, signal);
    expect([service.port, source.mock.calls.length]).toEqual([next.port, 1]);
    service.cutAfter(5.5 * PART_BYTES, () => Object.assign(service, { port: leader.port }));
    expect((await whole(client.download(ref, signal))).equals(data)).toBe(true);
    expect(service.port).toBe(leader.port);
  });

  test('a transfer waits for a store that goes away in the middle', async () => {
    const mongoPort = Number(new URL(inject('mongoUri')).port);
    const port = storage === 's3' ? s3.port : mongoPort;
    const service = await serviceFor(port);
    const values =
      storage === 's3' ? { s3: { endpoint: `http://${service.address}` } } : { mongoHost: service.address };
    const [{ client }, data, outages] = [await running(storage, values), content(4, 3), []];
    const goAway = () => {
      service.isAway = true;
      outages.push(setTimeout(() => Object.assign(service, { isAway: false }), 700));
    };
    service.cutAfter(2.5 * PART_BYTES, goAway);
    const ref = await client.upload(opener(data), signal);
    service.cutAfter(2.5 * PART_BYTES, goAway);
    expect((await whole(client.download(ref, signal))).equals(data)).toBe(true);
    expect(outages).toHaveLength(2);
  });

  test('a damaged part ends a download before any of its bytes, for steps and for people', async () => {
    const { client, leader, blobs, parts, overwrite, start } = await running(storage);
    const ref = await client.upload(opener(content(1, 12)), signal);
    await overwrite((await parts())[1], small);
    const download = client.download(ref, signal);
    expect((await download.next()).value).toHaveLength(PART_BYTES);
    await expect(download.next()).rejects.toMatchObject(refused(409, 'was altered'));
    await Promise.all([start(run), blobs.copy(ownersFor(run), recordOf(run), [ref])]);
    await expect((await fetchAs(leader, 'reader', ref)).body.bytes()).rejects.toThrow();
    expect((await fetchAs(leader, 'reader', ref, PART_BYTES)).statusCode).toBe(409);
  });
});

test('an upload that was swept during a long outage begins again', async () => {
  const { client, blobs, wait, read } = await running('gridfs');
  const source = vi.fn(async function* () {
    if (source.mock.calls.length === 1) {
      wait(61 * MINUTE);
      await blobs.collect();
    }
    yield small;
  });
  expect(await read(whileRunning(run), await client.upload(source, signal))).toEqual(small);
  expect(source).toHaveBeenCalledTimes(2);
});

test('endless content is refused at the limit, and a failed upload leaves the quota at once', async () => {
  const { client, parts } = await running('gridfs', { maxMiB: 9, namespaceMiB: 12 });
  async function* endless() {
    for (const chunk = content(0, MIB); ; ) yield chunk;
  }
  await expect(client.upload(endless, signal)).rejects.toMatchObject(refused(413, 'limit of 9 MiB'));
  const unread = vi.fn();
  await expect(client.upload(unread, signal, 10 * MIB)).rejects.toMatchObject(refused(413));
  expect(unread).not.toHaveBeenCalled();
  async function* broken() {
    yield content(2);
    throw new Error('The file is gone.');
  }
  await expect(client.upload(broken, signal)).rejects.toThrow('The file is gone.');
  await client.upload(opener(content(0, 9 * MIB)), signal);
  expect((await parts()).length).toBeGreaterThanOrEqual(3);
});

test('a signal ends the wait for an operator that is away', async () => {
  const service = Object.assign(await serviceFor(0), { isAway: true });
  const [client, ref] = [clientOf(service, run), await refOf([small])];
  const timedOut = { name: 'TimeoutError' };
  await expect(client.upload(opener(small), AbortSignal.timeout(100))).rejects.toMatchObject(timedOut);
  await expect(whole(client.download(ref, AbortSignal.timeout(100)))).rejects.toMatchObject(timedOut);
});

test.each(['leader', 'follower'])("the %s serves only a running attempt, and only its Run's blobs", async (role) => {
  const { leader, open, blobs } = await running('gridfs');
  const replica = role === 'leader' ? leader : await startReplica(open(), leader);
  const ref = await clientOf(replica, run).upload(opener(small), signal);
  const download = (who, as, what = ref) => whole(clientOf(replica, who, as).download(what, signal));
  leader.bind(other);
  await expect(download(other)).rejects.toMatchObject(refused(404));
  await blobs.copy(ownersFor(run), whileRunning(other), [ref]);
  expect(await download(other)).toEqual(small);
  await expect(download(run, {}, await blobs.put(logsOf(run), [content(0, 9)]))).rejects.toMatchObject(refused(404));
  await expect(download(run, { token: 'team/run/run/pod/x' })).rejects.toMatchObject(refused(401));
  await expect(download(run, { process: 'another-process' })).rejects.toMatchObject(refused(410));
  leader.dismiss(run);
  await expect(download(run)).rejects.toMatchObject(refused(410));
  await expect(clientOf(replica, run).upload(opener(small), signal)).rejects.toMatchObject(refused(410));
});

test('a part with another hash, an empty one and an oversized one are refused', async () => {
  const { leader, blobs, parts } = await running('gridfs');
  const id = await blobs.uploads.begin(whileRunning(run));
  const headers = {
    authorization: `Bearer ${tokenOf(run)}`,
    [PROCESS_HEADER]: PROCESS,
    'content-type': 'application/octet-stream',
  };
  for (const [body, hashed = body] of [[small, Buffer.from('other')], [Buffer.alloc(0)], [content(1, 1)]]) {
    const url = `${BLOB_PATHS.uploads}/${id}/0?hash=${hashOf(hashed)}`;
    expect((await leader.app.inject({ method: 'PUT', url, headers, body })).statusCode).toBe(400);
  }
  expect(await parts()).toEqual([]);
});

function fetchAs(replica, username, { digest }, from = 0) {
  const headers = { [TICKET_HEADER]: issueTicket({ username }, Date.now(), keys) };
  return replica.call(`${RECORDS_PREFIX}/team/runs/${run.uid}/blobs/${digest}?from=${from}`, { headers });
}

test("a record's readers download its blobs as opaque bytes, from any place", async () => {
  const { leader, blobs, start, tenants } = await running('gridfs');
  await start(run);
  const data = content(1, 9);
  const ref = await blobs.put(recordOf(run), [data]);
  for (const from of [0, 5, PART_BYTES + 1, data.length]) {
    const { headers, body } = await fetchAs(leader, 'reader', ref, from);
    expect((await whole(body)).equals(data.subarray(from))).toBe(true);
    expect(headers).toMatchObject({
      'content-length': String(data.length - from),
      'content-type': 'application/octet-stream',
      'content-disposition': 'attachment',
      'x-content-type-options': 'nosniff',
    });
  }
  const statusOf = async (...call) => (await fetchAs(leader, ...call)).statusCode;
  expect(await statusOf('reader', ref, data.length + 1)).toBe(416);
  expect(await statusOf('stranger', ref)).toBe(403);
  for (const owner of [whileRunning(run), logsOf(run), recordOf(other)]) {
    expect(await statusOf('reader', await blobs.put(owner, [small]))).toBe(404);
  }
  tenants.team = { uid: 'second', createdAt: '2999-01-01T00:00:00Z', adopted: [] };
  expect(await statusOf('reader', ref)).toBe(404);
  tenants.team.adopted = ['first'];
  expect(await statusOf('reader', ref, data.length)).toBe(200);
});
