import { Collection } from 'mongodb';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hashOf } from '../../../src/protocol/blob-digest.ts';
import { content, freshStore, MINUTE, runNamed } from './support.ts';

const [run, retry] = [runNamed('run'), runNamed('retry')];
const base64 = (text) => Buffer.from(text).toString('base64');
const source = (worker) => ({ step: 'a', visit: 1, attempt: 1, worker });
const chunk = (seq, stream, data, more = {}) => ({ seq, stream, time: 1000 + seq, data: base64(data), ...more });

const LOGS = {
  short: [
    chunk(0, 'stdout', 'é ***', { masked: true, real: base64('é made-up'), secrets: ['made-up'] }),
    chunk(1, 'stderr', '***', { masked: true }),
    chunk(2, 'stdout', '\n'),
  ],
  long: Array.from({ length: 600 }, (_, seq) => chunk(seq, seq % 3 ? 'stdout' : 'stderr', content(0, 9000))),
};

/** Every answer that the store has about a Run's logs. */
async function answers({ logs }, { uid }) {
  const asked = [logs.survey(uid, Object.keys(LOGS)), logs.page('elsewhere', uid, 'short', 0)];
  for (const worker of [...Object.keys(LOGS), 'silent']) {
    asked.push(...[0, 2, 333, 600].map((from) => logs.page('team', uid, worker, from)));
    for (const stream of ['stdout', 'stderr']) {
      for (const most of [8, 2 ** 26]) asked.push(logs.text(uid, worker, stream, most), logs.unmasked(uid, worker, stream, most));
    }
  }
  return (await Promise.all(asked)).map((answer) => hashOf(Buffer.from(JSON.stringify([answer]))));
}

async function printed() {
  // Logs are not held to the quota for blobs.
  const store = freshStore('s3', { maxMiB: 1, namespaceMiB: 1 });
  const before = store.open('gridfs');
  await store.start(run);
  for (const [worker, chunks] of Object.entries(LOGS)) await before.logs.append(run, source(worker), chunks);
  const move = () => store.record.moveLogs(store.now() + 6 * MINUTE);
  const inMongo = () => store.db.collection('logs').countDocuments();
  return { ...store, before, move, inMongo, expected: await answers(before, run) };
}

test('logs move once their Run has ended, read the same, and go with the last record that has them', async () => {
  const { record, before, move, inMongo, expected, end, parts, sweep, now, wait } = await printed();
  await move();
  await end(run);
  await record.moveLogs(now());
  await before.moveLogs(now() + 6 * MINUTE);
  expect(await inMongo()).toBe(603);
  await move();
  expect([await inMongo(), (await parts()).length]).toEqual([0, 3]);
  expect(await answers(record, run)).toEqual(expected);
  await expect(before.logs.text(run.uid, 'short', 'stdout', 100)).rejects.toThrow('blobs.s3.bucket');

  for (const worker of Object.keys(LOGS)) await record.logs.copy(run.uid, retry.uid, worker);
  wait(MINUTE);
  await record.expire(now());
  await sweep();
  expect((await record.logs.page('team', run.uid, 'short', 0)).chunks).toEqual([]);
  expect(await answers(record, retry)).toEqual(expected);
  await end(retry);
  await record.expire(now() + 1);
  await sweep();
  expect(await parts()).toEqual([]);
});

test('a move that is cut short loses nothing, and the next one finishes it', async () => {
  const { record, move, inMongo, expected, end } = await printed();
  await end(run);
  const { deleteMany } = Collection.prototype;
  const spy = vi.spyOn(Collection.prototype, 'deleteMany').mockImplementationOnce(async function (...call) {
    await deleteMany.apply(this, call);
    throw new Error('crashed');
  });
  onTestFinished(() => spy.mockRestore());
  await expect(move()).rejects.toThrow('crashed');
  expect(await inMongo()).toBe(103);
  expect(await answers(record, run)).toEqual(expected);
  for (const worker of Object.keys(LOGS)) await record.logs.copy(run.uid, retry.uid, worker);
  await end(retry);
  await Promise.all([move(), move()]);
  expect(await inMongo()).toBe(0);
  expect([await answers(record, run), await answers(record, retry)]).toEqual([expected, expected]);
});
