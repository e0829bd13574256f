import type { Db } from 'mongodb';
import { beforeEach, expect, test } from 'vitest';
import { Conflict, type RecordStore } from '../../src/record/index.ts';
import { freshRecord } from './support.ts';

const source = { step: 'build', visit: 1, attempt: 1, worker: 'pod-1' };
const newRun = () => ({ name: 'run', namespace: 'team', uid: crypto.randomUUID() });
const chunk = (seq, stream, bytes) => ({
  seq,
  stream,
  time: 1000 + seq,
  data: Buffer.from(bytes).toString('base64'),
});
let record: RecordStore;
let db: Db;

beforeEach(() => {
  ({ record, db } = freshRecord());
});

test('the record lets one of several appends at the same place win, whole', async () => {
  const run = newRun();
  const batchOf = (worker) => ['PodCreated', 'PodRemoved'].map((type) => ({ type, worker, step: 's', at: 5 }));
  const results = await Promise.allSettled(['a', 'b', 'c'].map((name) => record.events.append(run, 0, batchOf(name))));
  expect(results.filter(({ reason }) => reason instanceof Conflict)).toHaveLength(2);
  const winner = 'abc'[results.findIndex(({ status }) => status === 'fulfilled')];
  const stored = await Array.fromAsync(record.events.read(run.uid));
  expect(stored).toEqual(batchOf(winner).map((event, seq) => ({ ...event, seq })));
  const { events } = await db.collection('events').findOne({ uid: run.uid });
  expect(events[0]).toMatchObject({ worker: winner, at: new Date(5) });
});

test("it keeps users' keys, pages long records, and refuses a newer format", async () => {
  const run = newRun();
  const outputs = JSON.parse('{"__proto__": "a", "$ref": "b", "_bsontype": "\\ud800", "x.y": "\\u0000"}');
  const event = { type: 'OutputsRendered', outputs, error: 'e'.repeat(2.5 * 2 ** 20), at: 1 };
  for (const seq of [0, 1, 2]) await record.events.append(run, seq, [event]);
  const [first, last] = [await record.events.page('team', run.uid, 0), await record.events.page('team', run.uid, 2)];
  expect([first.events.length, first.more, last.events.length, last.more]).toEqual([2, true, 1, false]);
  expect(JSON.stringify(last.events[0].outputs)).toBe(JSON.stringify(outputs));
  await db.collection('events').updateMany({ uid: run.uid }, { $set: { format: 99 } });
  await expect(record.events.page('team', run.uid, 2)).rejects.toThrow('has format 99');
});

test('it stores a repeated log chunk once, and decodes a character that two chunks share', async () => {
  const run = newRun();
  const chunks = [chunk(0, 'stdout', [0x61, 0xc3]), chunk(1, 'stderr', [0xff, 0]), chunk(2, 'stdout', [0xa9])];
  await record.logs.append(run, source, chunks.slice(0, 2));
  await record.logs.append(run, source, chunks);
  expect(await record.logs.page('team', run.uid, 'pod-1', 0)).toEqual({ chunks, more: false });
  expect((await record.logs.page('other', run.uid, 'pod-1', 0)).chunks).toEqual([]);
  expect(await record.logs.text(run.uid, 'pod-1', 'stdout', 3)).toBe('aé');
  expect(await record.logs.text(run.uid, 'pod-1', 'stdout', 2)).toBeUndefined();
  expect(await record.logs.text(run.uid, 'pod-2', 'stdout', 2)).toBe('');
  const stored = await db.collection('logs').findOne({ uid: run.uid, seq: 1 });
  expect(stored).toMatchObject({ ...source, stream: 'stderr', time: new Date(1001) });
});

test('it deletes all of a record that is past its retention, but not the copies of its logs', async () => {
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
  const count = (name, { uid }) => db.collection(name).countDocuments({ uid });
  const left = (run) => Promise.all(['runs', 'events', 'logs', 'cache'].map((name) => count(name, run)));
  expect([await left(old), await left(recent)]).toEqual([
    [0, 0, 0, 0],
    [1, 1, 1, 0],
  ]);
  expect(await record.logs.text(recent.uid, 'pod-1', 'stdout', 10)).toBe('kept');
});

test('it finds the newest Run of a name, and never makes a finished one unfinished', async () => {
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

test('of two writers of a ledger one wins, and a ledger from a newer Sluice is refused', async () => {
  const { leases } = record;
  const entry = { run: { uid: 'u' }, claims: [], within: [], standing: { kind: 'granted' } };
  for (const version of [1, 2]) {
    const seen = await leases.read('team');
    const results = await Promise.allSettled(['$a', '$b'].map((id) => leases.swap(seen, [{ id, ...entry }])));
    const { fulfilled, rejected } = Object.groupBy(results, ({ status }) => status);
    expect(rejected).toMatchObject([{ reason: expect.any(Conflict) }]);
    expect(await leases.all()).toEqual([{ ...fulfilled[0].value, version }]);
  }
  await db.collection('leases').updateOne({}, { $inc: { format: 1 } });
  await expect(leases.read('team')).rejects.toThrow('Upgrade Sluice');
});

test("the record keeps a child's calls as long as its root's, and tallies verdicts", async () => {
  const namespace = 'team';
  const [root, child] = ['root', 'child'].map((name) => ({ namespace, name, uid: name }));
  const task = { step: 's', visit: 1, attempt: 1 };
  const tokens = { input: 1, cacheRead: 2, cacheWrite: 3, output: 4 };
  const accounts = [root, child].map(({ uid }) => ({ uid, ...task }));
  const call = { id: 'a', pair: 'h#m', accounts, tokens, costUsd: 0.5, status: 200, startedAt: 5, ms: 6 };
  await record.calls.open(namespace, 'lane', call);
  expect(await record.calls.ofRun('root', new Set())).toEqual([]);
  await record.calls.settle(call);
  expect(await record.calls.ofRun('root', new Set(['a']))).toEqual([]);

  const posted = ['old', '$new'].map((text) => ({ text, run: 'child', workflow: 'w', step: 's', at: '2020-01-01' }));
  for (const _repeat of [1, 2]) await record.experiences.add({ run: child, worker: 'pod' }, posted);
  expect(await record.experiences.list(namespace, { workflow: 'w', limit: 9 })).toEqual(posted.toReversed());
  expect(await record.experiences.list(namespace, { workflow: 'other', limit: 9 })).toEqual([]);
  await record.events.append(child, 0, [
    { type: 'Diagnosed', ...task, diagnosis: { action: 'retry', source: 'model', reasoning: '' }, at: 1 },
    { type: 'VisitEnded', ...task, result: { exitCode: 0, reason: '' }, at: 2 },
  ]);
  expect(await record.verdicts(namespace)).toEqual([
    { action: 'retry', source: 'model', outcome: 'succeeded', count: 1 },
  ]);
  expect(await record.verdicts('another')).toEqual([]);

  for (const [run, left] of [
    [child, [call]],
    [root, []],
  ]) {
    await record.runs.save({
      ...run,
      createdAt: '2020',
      status: { phase: 'Succeeded', finishedAt: '2020-01-01T00:00:00Z' },
    });
    await record.expire(Date.now());
    expect(await record.calls.ofRun('root', new Set())).toEqual(left);
  }
});
