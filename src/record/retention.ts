import type { Database } from './database.ts';
import { NO_SCOPE } from './experiences.ts';
import { expireMovedLogs } from './moved-logs.ts';

const BATCH = 100;

/** The summary goes last, so that a sweep that is cut short finds the rest again. */
const COLLECTIONS = [
  'cache',
  'calls',
  'connections',
  'damaged',
  'experiences',
  'logs',
  'movedLogs',
  'references',
  'samples',
  'spirals',
  'turns',
  'events',
  'usage',
  'runs',
];

/** Deletes some of the records of Runs that ended before a time. Returns whether there may be more. */
export async function expireRecords(database: Database, before: number): Promise<boolean> {
  const db = await database.open();
  const old = { 'status.finishedAt': { $lt: new Date(before).toISOString() } };
  const runs = await db
    .collection<{ uid: string }>('runs')
    .find(old, { projection: { uid: 1 }, limit: BATCH })
    .toArray();
  for (const { uid } of runs) {
    for (const name of COLLECTIONS) await db.collection(name).deleteMany({ uid });
    await expireMovedLogs(db, uid);
  }
  // These have no record left to go with.
  await db.collection('experiences').deleteMany({ scope: NO_SCOPE, at: old['status.finishedAt'] });
  return runs.length === BATCH;
}
