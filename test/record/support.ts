import { randomBytes } from 'node:crypto';
import { MongoClient } from 'mongodb';
import { inject, onTestFinished } from 'vitest';
import { openRecord } from '../../src/record/index.ts';

/** The emptied databases of this file's earlier tests. Making the indexes anew would take longer than most tests. */
const emptied = [];

async function empty(db) {
  const collections = await db.listCollections().toArray();
  await Promise.all(
    collections.map(({ name, options }) =>
      options.validator ? db.collection(name).drop() : db.collection(name).deleteMany({}),
    ),
  );
}

/**
 * An empty database for one test: as Sluice opens it, and as `db` for what only an administrator would do.
 * With `isNew` it has no collections or indexes either.
 */
export function freshRecord({ isNew = false } = {}) {
  const uri = new URL(inject('mongoUri'));
  const name = (!isNew && emptied.shift()) || `test-${randomBytes(6).toString('hex')}`;
  uri.pathname = `/${name}`;
  const [record, client] = [openRecord(uri.href), new MongoClient(uri.href)];
  onTestFinished(async ({ task }) => {
    await record.close();
    // A test that failed may have left something running.
    if (!isNew && task.result?.state !== 'fail') await empty(client.db()).then(() => emptied.push(name));
    await client.close();
  });
  return { uri: uri.href, record, db: client.db() };
}
