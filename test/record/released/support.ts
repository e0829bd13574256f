import { afterAll, onTestFinished } from 'vitest';
import { LIMITS } from '../../../src/api/limits.ts';
import { openRecord } from '../../../src/record/index.ts';
import { createSandbox } from '../../../src/sandbox/index.ts';
import { collections, identities, indexes, manifestOf, NAMESPACE } from '../../support/released.ts';
import { freshRecord } from '../support.ts';

/** A moment after the documents were written. The tests' clock stands there. */
export const THEN = Date.parse('2026-12-29T10:05:00Z');

export const sandbox = createSandbox();
afterAll(() => sandbox.close());

/** A database as commit 110ea7e left it, opened by today's code. */
export async function releasedRecord() {
  const { uri, db } = freshRecord({ isNew: true });
  const { uid, creationTimestamp: createdAt } = manifestOf('Namespace', NAMESPACE).metadata;
  const record = openRecord(uri, async () => ({ uid, createdAt, adopted: [] }));
  onTestFinished(record.close);
  const stored = collections();
  // MongoDB would delete the entry by its own clock. The reader's time to live still counts from `keptAt`.
  for (const entry of stored.cache) entry.expiresAt = new Date('9999-01-01');
  await Promise.all(
    Object.entries(stored).map(async ([name, documents]) => {
      const own = indexes.filter(({ collection }) => collection === name).map(({ collection, ...index }) => index);
      if (own.length > 0) await db.collection(name).createIndexes(own);
      await db.collection(name).insertMany(documents);
    }),
  );
  return record;
}

export const eventsOf = (record, name) => Array.fromAsync(record.events.read(identities[name].uid));

export const portsOf = (record, name) => ({
  sandbox,
  readStream: (worker, stream) => record.logs.text(identities[name].uid, worker, stream, LIMITS.streamBytes),
});
