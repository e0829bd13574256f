import { expect, onTestFinished, test } from 'vitest';
import { openRecord } from '../../src/record/index.ts';
import { freshRecord } from './support.ts';

const runOf = (uid, namespace = 'team') => ({ namespace, name: uid, uid });
const [STARTED, ASKED] = ['RunStarted', 'GateOpened'].map((type) => ({ type, at: 1 }));
const ENDED = { type: 'RunEnded', phase: 'Failed', at: 2 };
const linesOf = (entries) => entries.map(({ position, run, seq, type }) => `${position} ${run.name}/${seq} ${type}`);

test('the feed lists milestones in the order of their appends, by namespace and from any place', async () => {
  const { record, db } = freshRecord();
  await record.events.append(runOf('a'), 0, [STARTED, { type: 'StepDue', at: 1 }, ASKED]);
  await record.events.append(runOf('b', 'other'), 0, [{ ...ENDED, type: 'RunRefused' }]);
  await record.events.append(runOf('a'), 3, [{ type: 'AttemptEnded', at: 1 }]);
  await record.events.append(runOf('a'), 4, [ENDED]);
  // An append between two steps has nothing more to write.
  expect(await db.collection('events').distinct('_id', { unlisted: { $exists: false } })).toEqual(['a/3']);

  expect(await record.feed.fill()).toEqual({ last: 4, more: false });
  expect(linesOf(await record.feed.read('team', 0))).toEqual(['1 a/0 Started', '2 a/2 GateOpened', '4 a/4 Failed']);
  expect(linesOf(await record.feed.read('team', 2))).toEqual(['4 a/4 Failed']);
  expect(linesOf(await record.feed.read('team', 0, 2))).toEqual(['4 a/4 Failed']);
  expect(await record.feed.namespacesAfter(3)).toEqual(['team']);
});

test('a fill that is cut short, or runs beside another, neither loses nor doubles nor leaves a gap', async () => {
  const { record, db, uri } = freshRecord();
  const deposed = openRecord(uri);
  onTestFinished(deposed.close);
  const names = Array.from({ length: 40 }, (_, at) => `run-${at}`);
  await record.events.append(runOf('cut'), 0, [STARTED, ASKED]);
  const unlisted = await db.collection('events').findOne();
  await record.feed.fill();
  await db.collection('events').replaceOne({}, unlisted);
  await db.collection('feed').deleteOne({ _id: 2 });

  await Promise.all(
    names.map(async (name, at) => {
      await record.events.append(runOf(name), 0, [STARTED]);
      await (at % 2 ? record : deposed).feed.fill().catch((error) => expect(error.code).toBe(11000));
    }),
  );
  await record.feed.fill();
  const entries = await record.feed.read('team', 0);
  expect(entries.map(({ position }) => position)).toEqual(Array.from({ length: 42 }, (_, at) => at + 1));
  expect(entries.map(({ run }) => run.name).toSorted()).toEqual(['cut', 'cut', ...names.toSorted()]);
});

test("the end that repairs a record is listed, though it takes a gate's place", async () => {
  const { record } = freshRecord();
  await record.events.append(runOf('a'), 0, [STARTED]);
  await record.events.append(runOf('a'), 1, [ASKED]);
  await record.feed.fill();
  await record.events.replaceFrom(runOf('a'), 1, [ENDED]);
  await record.feed.fill();
  expect(linesOf(await record.feed.read('team', 2))).toEqual(['3 a/1 Failed']);
});

test('positions never go back, for a reader or once old entries have gone', async () => {
  const { record, db } = freshRecord();
  for (const position of [5, 3]) await record.feed.save('reader', position);
  expect([await record.feed.positionOf('reader'), await record.feed.positionOf('new')]).toEqual([5, 0]);

  await record.events.append(runOf('a'), 0, [STARTED, ASKED]);
  await record.feed.fill();
  await db.collection('feed').updateMany({}, { $set: { listedAt: new Date(0) } });
  await record.feed.trim();
  await record.events.append(runOf('a'), 2, [ENDED]);
  await record.feed.fill();
  expect(await db.collection('feed').distinct('_id')).toEqual([2, 3]);
  expect(linesOf(await record.feed.read('team', 0))).toEqual(['3 a/2 Failed']);
});
