import type { Filter, ObjectId } from 'mongodb';
import type { StoredBlob, Tables } from './documents.ts';

const MINUTE_MS = 60_000;
const BATCH = 500;

export const COLLECTION = {
  /** How long an upload may go without a part. */
  idleMs: 60 * MINUTE_MS,
  /** Much longer than any write that began before a blob was removed, or before a Run ended, can take. */
  lateWriteMs: 5 * MINUTE_MS,
  /** How long a Run may be without a summary. After that its record counts as lost. */
  unrecordedMs: 24 * 60 * MINUTE_MS,
} as const;

const ago = ({ now }: Tables, ms: number) => new Date(now().getTime() - ms);

async function removeBytes({ storageOf }: Tables, blob: StoredBlob): Promise<void> {
  await storageOf(blob).remove(blob, Math.max(-1, ...Object.keys(blob.parts).map(Number)) + 1);
}

/** Removes a blob if it is still as `filter` says. Its document stays until `purge` has removed the bytes once more. */
export async function remove(tables: Tables, filter: Filter<StoredBlob>): Promise<void> {
  const removed = { $set: { state: 'removed', changedAt: tables.now() } } as const;
  const blob = await (await tables.blobs()).findOneAndUpdate(filter, removed);
  // Nobody waits for this, and `purge` reports what fails.
  if (blob) removeBytes(tables, blob).catch(() => {});
}

/** Removes the whole blobs among these that nothing refers to. `hold` says why the order matters. */
export async function removeUnreferenced(tables: Tables, among: Filter<StoredBlob> = {}): Promise<void> {
  for (let after: ObjectId | undefined; ; ) {
    const some = await (await tables.blobs())
      .find({ $and: [among, { state: 'whole' }, after ? { _id: { $gt: after } } : {}] })
      .project<Pick<StoredBlob, '_id' | 'holds'>>({ holds: 1 })
      .sort({ _id: 1 })
      .limit(BATCH)
      .toArray();
    const referred = await (await tables.references()).distinct('blob', { blob: { $in: some.map(({ _id }) => _id) } });
    const kept = new Set(referred.map(String));
    for (const { _id, holds } of some) if (!kept.has(String(_id))) await remove(tables, { _id, state: 'whole', holds });
    if (some.length < BATCH) return;
    after = some.at(-1)?._id;
  }
}

async function releaseEndedRuns(tables: Tables): Promise<void> {
  const references = await tables.references();
  const uids = await references.distinct('uid', { endsWithRun: true });
  const runs = (await tables.db()).collection<{ uid: string }>('runs');
  const endedBefore = { 'status.finishedAt': { $lt: ago(tables, COLLECTION.lateWriteMs).toISOString() } };
  const among = { uid: { $in: uids.filter((uid) => uid !== undefined) } };
  const [known, ended] = await Promise.all([
    runs.distinct('uid', among),
    runs.distinct('uid', { ...among, ...endedBefore }),
  ]);
  await references.deleteMany({ endsWithRun: true, uid: { $in: ended } });
  const isOld = { madeAt: { $lt: ago(tables, COLLECTION.unrecordedMs) } };
  await references.deleteMany({ endsWithRun: true, uid: { ...among.uid, $nin: known }, ...isOld });
}

/** Calls `handle` for the blobs that have been in a state for so long. It has to take them out of that state. */
async function drain(
  tables: Tables,
  filter: Filter<StoredBlob>,
  handle: (blob: StoredBlob) => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  while (!signal?.aborted) {
    const blob = await (await tables.blobs()).findOne(filter);
    if (!blob) return;
    await handle(blob);
  }
}

async function purge(tables: Tables, blob: StoredBlob): Promise<void> {
  await removeBytes(tables, blob);
  await (await tables.references()).deleteMany({ blob: blob._id });
  await (await tables.blobs()).deleteOne({ _id: blob._id });
}

/** It can be cut short at any point, and can run beside uploads, new references and itself. */
export async function collect(tables: Tables, signal?: AbortSignal): Promise<void> {
  await releaseEndedRuns(tables);
  const idle = { state: 'open', changedAt: { $lt: ago(tables, COLLECTION.idleMs) } } as const;
  await drain(tables, idle, ({ _id }) => remove(tables, { _id, ...idle }), signal);
  await removeUnreferenced(tables);
  // What is in a bucket that the chart does not name waits until it is named again.
  const storage = { $in: ['gridfs' as const, tables.current] };
  const removed = { state: 'removed', changedAt: { $lt: ago(tables, COLLECTION.lateWriteMs) }, storage } as const;
  await drain(tables, removed, (blob) => purge(tables, blob), signal);
}
