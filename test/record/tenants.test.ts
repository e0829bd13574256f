import { randomUUID } from 'node:crypto';
import { MongoClient } from 'mongodb';
import { afterAll, afterEach, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { installation } from '../../src/api/installation.ts';
import { retry } from '../../src/dev/retry.ts';
import { expireRecords } from '../../src/reconcilers/retention.ts';
import { openRecord } from '../../src/record/index.ts';

const namespace = 'team';
const DAY = 24 * 3600 * 1000;
const EARLIER = { uid: 'earlier', createdAt: '2025-01-01T00:00:00Z', adopted: [] };
const LATER = { uid: 'later', createdAt: '2025-06-01T00:00:00Z', adopted: [] };
const [MARCH, JULY] = ['2025-03-01T00:00:00Z', '2025-07-01T00:00:00Z'];
const task = { step: 's', visit: 1, attempt: 1 };
const caching = { hash: 'h', ttlSecs: 3600 };

// One database serves all, since making its indexes takes longer than any test.
const uri = Object.assign(new URL(inject('mongoUri')), { pathname: `/test-${randomUUID()}` }).href;
const client = new MongoClient(uri);
const db = client.db();
beforeAll(async () => {
  const record = openRecord(uri);
  await retry(record.ping, 50_000).finally(record.close);
}, 60_000);
afterEach(async () => {
  for (const collection of await db.collections()) await collection.deleteMany({});
});
afterAll(() => client.close());

/** `cluster.tenant` is the namespace that has the name. `unmarking` writes as if none had it, and so without a UID. */
function setUp(tenant) {
  const cluster = { tenant };
  const [record, unmarking] = [openRecord(uri, async () => cluster.tenant), openRecord(uri)];
  onTestFinished(() => Promise.all([record.close(), unmarking.close()]));
  return { cluster, record, unmarking };
}

const startOf = (uid, workflowName = 'fix', more = {}) => ({
  type: 'RunStarted',
  run: { namespace, name: 'r', uid },
  workflowName,
  pinned: { workflow: { steps: [] }, args: {}, directories: {} },
  ...more,
});
const lesson = (text, at) => ({ text, run: 'r', workflow: 'fix', step: 's', at });
const summaryOf = (uid, createdAt) => ({
  namespace,
  name: 'r',
  uid,
  createdAt,
  status: { phase: 'Succeeded', finishedAt: createdAt },
});

/** A finished Run that left one of everything. */
async function finish(record, uid, time, start = startOf(uid)) {
  const { run } = start;
  const at = Date.parse(time);
  const diagnosed = { type: 'Diagnosed', ...task, diagnosis: { action: 'retry', source: 'model' }, at };
  await record.events.append(run, 0, [{ ...start, at }, diagnosed]);
  await record.runs.save(summaryOf(uid, time));
  await record.cache.keep(caching, { exitCode: 0, reason: '', reused: { kind: 'cache', run } }, Date.now());
  await record.experiences.add({ run, worker: 'pod' }, [lesson(uid, time)]);
}

const texts = (experiences) => experiences.map(({ text }) => text);

/** Everything by which the namespace might learn of that Run. */
async function traces(record, uid) {
  return {
    listed: (await record.owned.list(namespace, 10)).some((run) => run.uid === uid),
    byName: (await record.owned.find(namespace, 'r'))?.uid === uid,
    byUid: (await record.owned.find(namespace, uid)) !== undefined,
    pages: await record.owned.has(namespace, uid),
    cache: (await record.cache.find(namespace, caching, Date.now())) !== undefined,
    verdicts: (await record.verdicts(namespace)).length > 0,
    experiences: texts(await record.experiences.list(namespace, { limit: 10 })).includes(uid),
    prompts: texts(await record.experiences.shownTo(startOf('next'), 10)).includes(uid),
  };
}

describe('what a namespace finds of a Run under its name', () => {
  test.each([
    ['its own', 'record', MARCH, EARLIER, true],
    ["an earlier namespace's", 'record', MARCH, LATER, false],
    ["another cluster's, though newer than itself", 'record', JULY, LATER, false],
    ['one that it adopted', 'record', MARCH, { ...LATER, adopted: ['earlier'] }, true],
    ['one besides those it adopted', 'record', MARCH, { ...LATER, adopted: ['third', 'unmarked'] }, false],
    ['any, if it adopted all', 'record', MARCH, { ...LATER, adopted: ['*'] }, true],
    ['any, while it does not exist', 'record', MARCH, undefined, true],
    ['its own without a UID', 'unmarking', MARCH, EARLIER, true],
    ['its own without a UID, from its first second', 'unmarking', '2025-06-01T00:00:00.250Z', LATER, true],
    ["an earlier namespace's without a UID", 'unmarking', MARCH, LATER, false],
    ['the same, adopted', 'unmarking', MARCH, { ...LATER, adopted: ['unmarked'] }, true],
  ])('%s', async (_name, writer, time, reader, isFound) => {
    const world = setUp(EARLIER);
    await finish(world[writer], 'u', time);
    world.cluster.tenant = reader;
    const found = await traces(world.record, 'u');
    expect(found).toEqual(Object.fromEntries(Object.keys(found).map((key) => [key, isFound])));
  });

  test.each([
    ['with a UID', 'record', JULY],
    ['without one', 'unmarking', MARCH],
  ])(
    "nothing of an earlier namespace's Run %s that the operator ends after the change",
    async (_name, writer, time) => {
      const world = setUp(EARLIER);
      await world[writer].runs.save({ ...summaryOf('u', time), status: { phase: 'Running' } });
      const restarted = openRecord(uri, async () => LATER);
      onTestFinished(() => restarted.close());
      await restarted.runs.save(summaryOf('u', time));
      expect(await restarted.runs.unfinished()).toEqual([]);
      expect(await restarted.owned.list(namespace, 10)).toEqual([]);
    },
  );

  test("none of the room that an earlier namespace's logs take", async () => {
    const { record, cluster } = setUp(EARLIER);
    const take = (uid) => record.logs.quota.take({ namespace, name: 'r', uid }, 600, 1000);
    expect([await take('u'), await take('u')]).toEqual([undefined, 'namespace']);
    await expect.poll(() => db.collection('usage').countDocuments(), { timeout: 30_000 }).toBe(1);
    cluster.tenant = LATER;
    // What is in use is measured only every few seconds.
    await expect.poll(() => take('next'), { timeout: 30_000 }).toBeUndefined();
    expect(await take('next')).toBe('namespace');
  });

  test('the events of its own Run that has no summary yet', async () => {
    const { record, cluster } = setUp(EARLIER);
    await record.events.append(startOf('u').run, 0, [{ ...startOf('u'), at: Date.parse(MARCH) }]);
    expect(await record.owned.has(namespace, 'u')).toBe(true);
    cluster.tenant = LATER;
    expect(await record.owned.has(namespace, 'u')).toBe(false);
  });
});

describe('experiences', () => {
  const sweep = (record, now, retention = {}) =>
    expireRecords({
      record,
      installation: installation.parse({ namespace: 's', image: 'i', retention }),
      now: () => now,
    });
  const listed = async (record) => texts(await record.experiences.list(namespace, { limit: 10 }));

  test("reach their own Workflow's Runs only, and a child's only those below the same parent", async () => {
    const { record } = setUp(EARLIER);
    const below = (uid, parent) => startOf(uid, 'review', { parent: { run: { uid: parent } } });
    await finish(record, 'fixer', MARCH);
    await finish(record, 'deployer', MARCH, startOf('deployer', 'deploy'));
    await finish(record, 'child', MARCH, below('child', 'fixer'));
    const shown = async (start) => texts(await record.experiences.shownTo(start, 10));
    expect(await shown(startOf('next'))).toEqual(['fixer']);
    expect(await shown(below('next', 'fixer'))).toEqual(['child']);
    expect(await shown(below('next', 'deployer'))).toEqual([]);
    expect(await shown(startOf('next', 'review'))).toEqual([]);
  });

  test("of an outsider's Run reach only Runs for the same outsider, which read the trusted ones too", async () => {
    const { record } = setUp(EARLIER);
    const startFor = (uid, isolation) => ({ ...startOf(uid), startedBy: { isolation } });
    await finish(record, 'trusted', MARCH);
    await finish(record, 'eve', JULY, startFor('eve', 'of-eve'));
    const shown = async (isolation) => texts(await record.experiences.shownTo(startFor('next', isolation), 10));
    expect(await shown(undefined)).toEqual(['trusted']);
    expect(await shown('of-mal')).toEqual(['trusted']);
    expect(await shown('of-eve')).toEqual(['eve', 'trusted']);
  });

  test.each([
    ['stay for 89 days', 89, {}, ['u']],
    ['go after 90', 91, {}, []],
    ['stay if their time is 0', 900, { experienceSecs: 0 }, ['u']],
    ["go with their Run's record", 2, { experienceSecs: 0, recordSecs: 3600 }, []],
  ])('%s', async (_name, days, retention, left) => {
    const { record } = setUp(EARLIER);
    await finish(record, 'u', MARCH);
    await sweep(record, Date.parse(MARCH) + days * DAY, retention);
    expect(await listed(record)).toEqual(left);
  });

  test('that were stored without a scope open whole, get one from their record, and expire counting from then', async () => {
    const { record } = setUp(EARLIER);
    await record.events.append(startOf('kept').run, 0, [{ ...startOf('kept'), at: 1 }]);
    const lessons = [lesson('kept', JULY), lesson('gone', MARCH)];
    await db
      .collection('experiences')
      .insertMany(lessons.map((it) => ({ _id: `${it.text}/pod/0`, ...it, format: 1, namespace, index: 0 })));
    expect(await record.experiences.list(namespace, { limit: 10 })).toEqual(lessons);

    const upgrade = Date.parse(JULY) + 400 * DAY;
    await sweep(record, upgrade);
    expect(await record.experiences.list(namespace, { limit: 10 })).toEqual(lessons);
    expect(await record.experiences.shownTo(startOf('next'), 10)).toEqual([lessons[0]]);
    await sweep(record, upgrade, { recordSecs: 3600 });
    expect(await listed(record)).toEqual(['kept']);
    await sweep(record, upgrade + 91 * DAY);
    expect(await listed(record)).toEqual([]);
  });
});
