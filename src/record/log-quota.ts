import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { type Db, MongoServerError } from 'mongodb';
import type { RunIdentity } from '../api/pinned.ts';
import type { Database } from './database.ts';
import type { TenantOf } from './tenant.ts';

/** What logs leave free on the database's volume, so that events can still be written. */
const RESERVE = { bytes: 2 * 2 ** 30, share: 0.25 };
const MEASURE_MS = 2000;
const FLUSH_MS = 1000;
/** No namespace has this name. */
const VOLUME = '/';

export type Shortage = 'namespace' | 'volume';

/** Counts what logs and samples take of the record. */
export interface LogQuota {
  /** Books the bytes, unless it returns what lacks room for them. */
  take(run: RunIdentity, bytes: number, namespaceBytes: number): Promise<Shortage | undefined>;
  /** For bytes that were not stored after all. */
  giveBack(run: RunIdentity, bytes: number): void;
}

export interface Volume {
  totalBytes: number;
  usedBytes: number;
  /** What deleted logs have left in their file. MongoDB fills that first, and never hands it back. */
  reusableBytes: number;
}

interface Usage {
  uid: string;
  namespace: string;
  namespaceUid?: string | null;
  bytes: number;
}

/** An addition to a Run's usage. The usage keeps the latest one's id, since a write that failed may have been made. */
interface Addition extends Usage {
  id: string;
}

export function freeForLogs({ totalBytes, usedBytes, reusableBytes }: Volume): number {
  const reserve = Math.min(RESERVE.bytes, totalBytes * RESERVE.share);
  const free = totalBytes - usedBytes;
  // Every write also passes through the journal, which needs free space of its own.
  return free < reserve / 2 ? 0 : free + reusableBytes - reserve;
}

/** Undefined for a server that does not tell, as a hosted one may not. */
export async function volumeOf(db: Db): Promise<Volume | undefined> {
  try {
    const [{ fsTotalSize, fsUsedSize }, logs] = await Promise.all([
      db.stats(),
      db
        .collection('logs')
        .aggregate([{ $collStats: { storageStats: {} } }, { $project: { free: '$storageStats.freeStorageSize' } }])
        .next(),
    ]);
    return fsTotalSize ? { totalBytes: fsTotalSize, usedBytes: fsUsedSize, reusableBytes: logs?.free ?? 0 } : undefined;
  } catch (error) {
    if (error instanceof MongoServerError) return undefined;
    throw error;
  }
}

/** It counts in memory, and writes and measures beside that, so that a step's report waits for neither. */
export function logQuota(database: Database, measure = volumeOf, tenantOf?: TenantOf): LogQuota {
  // A later namespace of the same name starts afresh, since it cannot see the logs of this one.
  const uidOf = async (namespace: string) => (await tenantOf?.(namespace))?.uid ?? null;
  const usage = async () => (await database.open()).collection<Usage & { latest?: string }>('usage');
  const unwritten = new Map<string, Usage>();
  /** By Run: the addition that is being written or has failed. No other is tried before it. */
  const pending = new Map<string, Addition>();
  /** All that this process has ever booked, by namespace and for the volume. */
  const booked = new Map<string, number>();
  const bookedOn = (key: string) => booked.get(key) ?? 0;
  let flushing = Promise.resolve();
  let waiting: Promise<void> | undefined;
  let timer: NodeJS.Timeout | undefined;

  function note({ uid, namespace }: Omit<Usage, 'bytes'>, bytes: number): void {
    unwritten.set(uid, { uid, namespace, bytes: (unwritten.get(uid)?.bytes ?? 0) + bytes });
    flushSoon();
  }

  async function write({ id, uid, namespace, bytes }: Addition): Promise<void> {
    const isNew = { $eq: [{ $type: '$bytes' }, 'missing'] };
    const $set = {
      namespace: { $literal: namespace },
      namespaceUid: { $cond: [isNew, { $literal: await uidOf(namespace) }, '$namespaceUid'] },
      bytes: { $add: [{ $ifNull: ['$bytes', 0] }, { $cond: [{ $eq: ['$latest', id] }, 0, bytes] }] },
      latest: id,
    };
    await (await usage()).updateOne({ uid }, [{ $set }], { upsert: true });
    pending.delete(uid);
  }

  async function writeFor(uid: string): Promise<void> {
    const failed = pending.get(uid);
    if (failed) await write(failed);
    const entry = unwritten.get(uid);
    if (!entry) return;
    const addition = { ...entry, id: randomUUID() };
    unwritten.delete(uid);
    pending.set(uid, addition);
    await write(addition);
  }

  async function writeAll(): Promise<void> {
    const uids = new Set([...pending.keys(), ...unwritten.keys()]);
    await Promise.all([...uids].map((uid) => writeFor(uid).catch(flushSoon)));
  }

  function flushSoon(): void {
    timer ??= setTimeout(flush, FLUSH_MS).unref();
  }

  function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    // One at a time, and all who ask meanwhile share the next.
    waiting ??= flushing.then(() => {
      waiting = undefined;
      return writeAll();
    });
    flushing = waiting;
    return flushing;
  }

  async function usedBy(namespace: string): Promise<number> {
    await flush();
    const owner = { namespace, namespaceUid: await uidOf(namespace) };
    const total = await (await usage())
      .aggregate<Usage>([{ $match: owner }, { $group: { _id: null, bytes: { $sum: '$bytes' } } }])
      .next();
    return total?.bytes ?? 0;
  }

  /** The volume's limit counts as zero, so its use is what it lacks. */
  async function usedOfVolume(): Promise<number> {
    const volume = await measure(await database.open());
    return volume ? -freeForLogs(volume) : -Infinity;
  }

  /** What was in use when last measured, less what this process had booked by then. */
  const baselines = new LRUCache<string, number>({
    max: 10_000,
    ttl: MEASURE_MS,
    noDeleteOnFetchRejection: true,
    async fetchMethod(key) {
      const before = bookedOn(key);
      return (await (key === VOLUME ? usedOfVolume() : usedBy(key))) - before;
    },
  });

  function book(run: RunIdentity, bytes: number): void {
    for (const key of [run.namespace, VOLUME]) booked.set(key, bookedOn(key) + bytes);
    note(run, bytes);
  }

  async function attempt(run: RunIdentity, bytes: number, namespaceBytes: number, allowStale: boolean) {
    const [own = 0, shared = 0] = await Promise.all(
      [run.namespace, VOLUME].map((key) => baselines.fetch(key, { allowStale })),
    );
    if (own + bookedOn(run.namespace) + bytes > namespaceBytes) return 'namespace';
    if (shared + bookedOn(VOLUME) + bytes > 0) return 'volume';
    book(run, bytes);
    return undefined;
  }

  return {
    // An old measurement may admit, but not refuse: room may have been made since.
    take: async (...wish) => (await attempt(...wish, true)) && attempt(...wish, false),
    giveBack: (run, bytes) => book(run, -bytes),
  };
}
