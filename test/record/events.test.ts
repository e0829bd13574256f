import { expect, test } from 'vitest';
import { Conflict } from '../../src/record/index.ts';
import { freshRecord } from './support.ts';

const run = { name: 'r', namespace: 'team', uid: 'u' };
const refused = (message) => ({ type: 'RunRefused', phase: 'Failed', reason: 'InvalidSpec', message, at: 1 });

test('of two writers at one place in a record, the first wins', async () => {
  const { record } = freshRecord();
  await record.events.append(run, 0, [refused('first')]);
  await expect(record.events.append(run, 0, [refused('second')])).rejects.toThrow(Conflict);
  expect(await Array.fromAsync(record.events.read(run.uid))).toEqual([{ ...refused('first'), seq: 0 }]);
});
