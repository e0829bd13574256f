import { KubeConfig } from '@kubernetes/client-node';
import { MongoClient } from 'mongodb';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { DEFAULT_NAMESPACE, OPERATOR, webhookConfigurationName } from '../../src/api/names.ts';
import { KubeClient } from '../../src/controller/client.ts';
import { clusterNamed } from '../../src/dev/places.ts';
import { RECORDS_PREFIX, TICKET_HEADER, TICKET_MARK } from '../../src/protocol/records.ts';
import { Conflict, openRecord, type RecordStore } from '../../src/record/index.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { forward } from './support/forward.ts';
import { resource, runNamed, startRun } from './support/runs.ts';
import { certificateUser, tokenUser, type User } from './support/users.ts';

const proxy = (port) => `/api/v1/namespaces/${DEFAULT_NAMESPACE}/services/https:${OPERATOR.service}:${port}/proxy`;
const DELETE_DESK = ['delete', 'secret', OPERATOR.ticketSecret, '-n', DEFAULT_NAMESPACE];

function clientOf(kubeconfig) {
  const config = new KubeConfig();
  config.loadFromFile(kubeconfig);
  const client = new KubeClient(config);
  onTestFinished(() => client.close());
  return client;
}

describe('reading records', () => {
  let namespace: string;
  let elsewhere: string;
  let uid: string;
  const users: Record<string, User> = {};

  async function ticketOf(user) {
    const { stderr } = await user.kubectl([...DELETE_DESK, '--dry-run=server'], { reject: false });
    expect(stderr).toContain(TICKET_MARK);
    return stderr.split(TICKET_MARK)[1].trim();
  }

  function reader(user, ticket?) {
    const client = clientOf(user.kubeconfig);
    const headers = ticket === undefined ? {} : { [TICKET_HEADER]: ticket };
    return (path) => client.request('GET', `${proxy('api')}${RECORDS_PREFIX}/${path}`, { headers });
  }

  beforeAll(async () => {
    [namespace, elsewhere] = await Promise.all([freshNamespace(), freshNamespace()]);
    [users.token, users.certificate, users.outsider] = await Promise.all([
      tokenUser(namespace, 'viewer', 'sluice-viewer'),
      certificateUser(namespace, 'ann', 'sluice-approver'),
      tokenUser(elsewhere, 'outsider', 'sluice-viewer'),
    ]);
    const spec = { workflow: { steps: [{ name: 'ask', gate: { question: 'Go?' } }] } };
    await apply(namespace, { apiVersion: 'sluice.dev/v1', kind: 'Run', metadata: { name: 'gone' }, spec });
    await eventually(async () => (await getJson(namespace, 'run', 'gone')).status.gates.length === 1);
    uid = (await getJson(namespace, 'run', 'gone')).metadata.uid;
    await users.certificate.kubectl(['annotate', 'run', 'gone', 'gate.sluice.dev/ask=approve']);
    await kubectl(['wait', 'run/gone', '-n', namespace, '--for=condition=Succeeded', '--timeout=90s']);
    await kubectl(['delete', 'run', 'gone', '-n', namespace]);
  });

  test.each(['token', 'certificate'])('a %s user reads the record of a deleted Run', async (kind) => {
    const read = reader(users[kind], await ticketOf(users[kind]));
    const summary = { uid, name: 'gone', status: { phase: 'Succeeded' } };
    await eventually(() => expect(read(`${namespace}/runs`)).resolves.toMatchObject([summary]));
    expect(await read(`${namespace}/runs/gone`)).toMatchObject(summary);
    const { events } = await read(`${namespace}/runs/${uid}/events`);
    expect(events.map(({ seq }) => seq)).toEqual([...events.keys()]);
    expect(events.find(({ type }) => type === 'GateAnswered').input.by).toBe(users.certificate.name);
    expect((await read(`${namespace}/runs/${uid}/events?from=2`)).events).toEqual(events.slice(2));
    await expect(read(`${namespace}/runs/${'x'.repeat(253)}`)).rejects.toThrow('is recorded in the namespace');
    await expect(read(`${namespace}/runs?limit=0`)).rejects.toMatchObject({ code: 400 });
  });

  test('a user of another namespace reads nothing of it, even knowing its UID', async () => {
    const read = reader(users.outsider, await ticketOf(users.outsider));
    for (const path of ['runs', 'runs/gone', `runs/${uid}/events`, `runs/${uid}/logs/worker`]) {
      await expect(read(`${namespace}/${path}`)).rejects.toThrow('may not get Runs');
    }
    expect(await read(`${elsewhere}/runs`)).toEqual([]);
    expect(await read(`${elsewhere}/runs/${uid}/events`)).toEqual({ events: [], more: false });
    await expect(read(`${elsewhere}/runs/${uid}`)).rejects.toMatchObject({ code: 404 });
  });

  test('a missing or altered ticket is refused', async () => {
    const [body] = (await ticketOf(users.token)).split('.');
    const [, signature] = (await ticketOf(users.outsider)).split('.');
    for (const ticket of [undefined, `${body}.${signature}`]) {
      await expect(reader(users.token, ticket)(`${namespace}/runs`)).rejects.toThrow('missing, expired or not from');
    }
  });

  test('a ticket stops working when its user loses the right', async () => {
    const leaver = await tokenUser(namespace, 'leaver', 'sluice-viewer');
    const read = reader(leaver, await ticketOf(leaver));
    expect(await read(`${namespace}/runs`)).toHaveLength(1);
    await kubectl(['delete', 'rolebinding', leaver.binding, '-n', namespace]);
    await eventually(() => expect(read(`${namespace}/runs`)).rejects.toMatchObject({ code: 403 }), 30_000);
  });

  test('a new namespace of the same name finds nothing of the earlier one', async () => {
    const reused = await freshNamespace();
    const { uid: earlier } = (await getJson(reused, 'namespace', reused)).metadata;
    const workflow = { steps: [{ name: 'ask', gate: { question: 'Go?' } }] };
    const run = await startRun(reused, 'old', workflow);
    await run.reaches('ask', 'Waiting');
    const { uid: runUid } = (await getJson(reused, 'run', 'old')).metadata;
    await kubectl(['delete', 'namespace', reused]);
    const administrator = { kubeconfig: clusterNamed().kubeconfig, kubectl };
    const before = reader(administrator, await ticketOf(administrator));
    expect(await before(`${reused}/runs`)).toMatchObject([{ uid: runUid, namespaceUid: earlier }]);

    await kubectl(['create', 'namespace', reused]);
    const successor = await tokenUser(reused, 'successor', 'sluice-viewer');
    const read = reader(successor, await ticketOf(successor));
    expect(await read(`${reused}/runs`)).toEqual([]);
    expect(await read(`${reused}/runs/${runUid}/events`)).toEqual({ events: [], more: false });
    await expect(read(`${reused}/runs/old`)).rejects.toMatchObject({ code: 404 });
    await apply(reused, resource('Run', 'again', { workflow, retryOf: { name: runUid } }));
    expect(await runNamed(reused, 'again').finished()).toMatchObject({
      reason: 'InvalidRetry',
      message: expect.stringContaining('No Run'),
    });
  });

  test('the webhook answers no caller but the API server, and gives no ticket to one that has learnt its path', async () => {
    const oldObject = { data: { proof: btoa('a guess') } };
    const userInfo = { username: users.token.name };
    const request = { uid: '1', operation: 'DELETE', namespace: DEFAULT_NAMESPACE, dryRun: true, userInfo, oldObject };
    // Users may not even reach this port through the proxy; the administrator stands in for a Pod that can.
    const client = clientOf(clusterNamed().kubeconfig);
    const post = (path) => client.request('POST', proxy('admission') + path, { body: { request } });
    // After an upgrade the public paths close only once the earlier replicas are gone.
    for (const path of ['/admit/ticket', '/admit/runs', '/admit/workflows']) {
      await eventually(() => expect(post(path)).rejects.toThrow('answers only the API server'));
    }
    const { webhooks } = await getJson(
      namespace,
      'mutatingwebhookconfiguration',
      webhookConfigurationName(DEFAULT_NAMESPACE),
    );
    const { response } = await post(webhooks.find(({ name }) => name.startsWith('ticket.')).clientConfig.service.path);
    expect(response.status.message).toMatch(/^No ticket/);
  });

  test('a user can neither read nor delete the ticket Secret', async () => {
    await expect(users.token.kubectl(['get', ...DELETE_DESK.slice(1)])).rejects.toThrow('Forbidden');
    await expect(users.token.kubectl(DELETE_DESK)).rejects.toThrow('hands out tickets');
  });
});

describe('MongoDB', () => {
  const database = `test-${crypto.randomUUID()}`;
  const source = { step: 'build', visit: 1, attempt: 1, worker: 'pod-1' };
  const newRun = () => ({ name: 'run', namespace: 'team', uid: crypto.randomUUID() });
  const chunk = (seq, stream, bytes) => ({
    seq,
    stream,
    time: 1000 + seq,
    data: Buffer.from(bytes).toString('base64'),
  });
  let tunnel: Awaited<ReturnType<typeof forward>>;
  let record: RecordStore;
  let direct: MongoClient;

  beforeAll(async () => {
    tunnel = await forward('service/sluice-mongodb', 27017);
    const uri = new URL(atob((await getJson(DEFAULT_NAMESPACE, 'secret', 'sluice-mongodb')).data.uri));
    Object.assign(uri, { host: `127.0.0.1:${tunnel.port}`, pathname: database });
    record = openRecord(uri.href);
    direct = new MongoClient(uri.href);
    // On a busy machine, making the indexes takes longer than one operation may.
    await eventually(record.ping);
  });

  afterAll(async () => {
    await direct.db().dropDatabase();
    await Promise.all([record.close(), direct.close()]);
    tunnel[Symbol.dispose]();
  });

  test('refuses a client without the password', async () => {
    using own = await forward('service/sluice-mongodb', 27017);
    const stranger = new MongoClient(`mongodb://127.0.0.1:${own.port}/sluice?directConnection=true`);
    onTestFinished(() => stranger.close());
    await expect(stranger.db().collection('events').findOne()).rejects.toThrow('requires authentication');
  });

  test('lets one of several appends at the same place win, whole', async () => {
    const run = newRun();
    const batchOf = (worker) => ['PodCreated', 'PodRemoved'].map((type) => ({ type, worker, step: 's', at: 5 }));
    const results = await Promise.allSettled(
      ['a', 'b', 'c'].map((name) => record.events.append(run, 0, batchOf(name))),
    );
    expect(results.filter(({ reason }) => reason instanceof Conflict)).toHaveLength(2);
    const winner = 'abc'[results.findIndex(({ status }) => status === 'fulfilled')];
    const stored = await Array.fromAsync(record.events.read(run.uid));
    expect(stored).toEqual(batchOf(winner).map((event, seq) => ({ ...event, seq })));
    const { events } = await direct.db().collection('events').findOne({ uid: run.uid });
    expect(events[0]).toMatchObject({ worker: winner, at: new Date(5) });
  });

  test("keeps users' keys, pages long records, and refuses a newer format", async () => {
    const run = newRun();
    const outputs = JSON.parse('{"__proto__": "a", "$ref": "b", "_bsontype": "\\ud800", "x.y": "\\u0000"}');
    const event = { type: 'OutputsRendered', outputs, error: 'e'.repeat(2.5 * 2 ** 20), at: 1 };
    for (const seq of [0, 1, 2]) await record.events.append(run, seq, [event]);
    const [first, last] = [await record.events.page('team', run.uid, 0), await record.events.page('team', run.uid, 2)];
    expect([first.events.length, first.more, last.events.length, last.more]).toEqual([2, true, 1, false]);
    expect(JSON.stringify(last.events[0].outputs)).toBe(JSON.stringify(outputs));
    await direct
      .db()
      .collection('events')
      .updateMany({ uid: run.uid }, { $set: { format: 99 } });
    await expect(record.events.page('team', run.uid, 2)).rejects.toThrow('has format 99');
  });

  test('stores a repeated log chunk once, and decodes a character that two chunks share', async () => {
    const run = newRun();
    const chunks = [chunk(0, 'stdout', [0x61, 0xc3]), chunk(1, 'stderr', [0xff, 0]), chunk(2, 'stdout', [0xa9])];
    await record.logs.append(run, source, chunks.slice(0, 2));
    await record.logs.append(run, source, chunks);
    expect(await record.logs.page('team', run.uid, 'pod-1', 0)).toEqual({ chunks, more: false });
    expect((await record.logs.page('other', run.uid, 'pod-1', 0)).chunks).toEqual([]);
    expect(await record.logs.text(run.uid, 'pod-1', 'stdout', 3)).toBe('aé');
    expect(await record.logs.text(run.uid, 'pod-1', 'stdout', 2)).toBeUndefined();
    expect(await record.logs.text(run.uid, 'pod-2', 'stdout', 2)).toBe('');
    const stored = await direct.db().collection('logs').findOne({ uid: run.uid, seq: 1 });
    expect(stored).toMatchObject({ ...source, stream: 'stderr', time: new Date(1001) });
  });

  test('deletes all of a record that is past its retention, but not the copies of its logs', async () => {
    const [old, recent] = [newRun(), newRun()].map((run) => ({ ...run, namespace: 'expiring' }));
    const caching = { hash: 'h', ttlSecs: 60 };
    for (const [run, finishedAt] of [
      [old, '2020-01-01T00:00:00.000Z'],
      [recent, '2022-01-01T00:00:00.000Z'],
    ]) {
      await record.runs.save({ ...run, createdAt: finishedAt, status: { phase: 'Failed', finishedAt } });
      await record.events.append(run, 0, [{ type: 'PodCreated', worker: 'pod-1', step: 'build', at: 1 }]);
    }
    await record.logs.append(old, source, [chunk(0, 'stdout', 'kept')]);
    await record.logs.copy(old.uid, recent.uid, 'pod-1');
    await record.cache.keep(caching, { exitCode: 0, reason: '', reused: { kind: 'cache', run: old } }, Date.now());
    expect(await record.cache.find('expiring', caching, Date.now())).toMatchObject({ exitCode: 0 });

    expect(await record.expire(Date.parse('2021-01-01'))).toBe(false);
    const count = (name, { uid }) => direct.db().collection(name).countDocuments({ uid });
    const left = (run) => Promise.all(['runs', 'events', 'logs', 'cache'].map((name) => count(name, run)));
    expect([await left(old), await left(recent)]).toEqual([
      [0, 0, 0, 0],
      [1, 1, 1, 0],
    ]);
    expect(await record.logs.text(recent.uid, 'pod-1', 'stdout', 10)).toBe('kept');
  });

  test('finds the newest Run of a name, and never makes a finished one unfinished', async () => {
    const [older, newer] = [newRun(), newRun()].map((run) => ({ ...run, createdAt: '2030-01-01T00:00:00Z' }));
    const at = (run, phase) => ({ ...run, status: { phase } });
    for (const summary of [at(older, 'Running'), at(newer, 'Running'), at(older, 'Failed'), at(older, 'Running')]) {
      await record.runs.save(summary);
    }
    expect(await record.runs.list('team', 5)).toEqual([at(newer, 'Running'), at(older, 'Failed')]);
    expect((await record.runs.find('team', 'run')).uid).toBe(newer.uid);
    expect((await record.runs.find('team', older.uid)).uid).toBe(older.uid);
    expect(await record.runs.unfinished()).toEqual([{ name: newer.name, namespace: newer.namespace, uid: newer.uid }]);
  });
});
