import { hash } from 'node:crypto';
import { type Filter, ObjectId } from 'mongodb';
import type { RunIdentity } from '../api/pinned.ts';
import type { BlobRef } from '../protocol/blobs.ts';
import type { CacheAnswer, CachedPathOrder } from '../protocol/cached-paths.ts';
import { BlobError, type BlobStore, entryOf, whileRunning } from './blobs/index.ts';
import { BLOB_OVERHEAD_BYTES } from './blobs/quota.ts';
import type { Database } from './database.ts';
import type { TenantOf } from './tenant.ts';

const UNUSED_MS = 7 * 24 * 3600_000;
/** How much of a namespace's quota its cached paths may take. */
const SHARE = 0.5;

interface Account {
  namespace: string;
  namespaceUid: string | null;
}

interface Entry extends Account, BlobRef {
  _id: ObjectId;
  /** A digest of the scope, the path and the key. */
  family: string;
  files: string;
  savedBy: string;
  /** Absent until it holds its reference. */
  savedAt?: Date;
  usedAt: Date;
}

export interface CachedPathStore {
  /** Lends the Run the best entry in its scopes. */
  find(run: RunIdentity, order: CachedPathOrder, files: string): Promise<CacheAnswer>;
  /** Makes an entry, in the first scope, of something that the Run has uploaded. */
  save(run: RunIdentity, order: CachedPathOrder, files: string, ref: BlobRef): Promise<void>;
  /** Drops the entries that were used longest ago, if that can free so many bytes. */
  makeRoom(account: Account, bytes: number): Promise<boolean>;
  /** Drops entries that went unused, and those that take more of MongoDB's volume than is left of it. */
  expire(): Promise<void>;
}

export function cachedPathStore(
  database: Database,
  blobs: BlobStore,
  tenantOf: TenantOf,
  now: () => number = Date.now,
): CachedPathStore {
  const entries = async () => (await database.open()).collection<Entry>('cachedPaths');
  const accountOf = async ({ namespace }: RunIdentity): Promise<Account> => ({
    namespace,
    namespaceUid: (await tenantOf(namespace))?.uid ?? null,
  });
  const ownerOf = ({ namespace, _id }: Entry) => entryOf(namespace, _id.toHexString());
  const familiesOf = ({ scopes, path, key }: CachedPathOrder) =>
    scopes.map((scope) => hash('sha256', JSON.stringify([scope, path, key])));
  const mostBytes = Math.floor(blobs.quotaBytes * SHARE);

  /** The entry goes last, so that a drop that is cut short is found again. */
  async function drop(entry: Entry): Promise<void> {
    await blobs.release(ownerOf(entry));
    await (await entries()).deleteOne({ _id: entry._id });
  }

  async function dropAll(filter: Filter<Entry>): Promise<void> {
    for await (const entry of (await entries()).find(filter)) await drop(entry);
  }

  async function takenBy(filter: Filter<Entry>): Promise<number> {
    const sum = { _id: null, bytes: { $sum: { $add: ['$bytes', BLOB_OVERHEAD_BYTES] } } };
    const total = await (await entries()).aggregate<{ bytes: number }>([{ $match: filter }, { $group: sum }]).next();
    return total?.bytes ?? 0;
  }

  async function evict(filter: Filter<Entry>, bytes: number): Promise<void> {
    for (let left = bytes; left > 0; ) {
      const entry = await (await entries()).findOne(filter, { sort: { usedAt: 1 } });
      if (!entry) return;
      await drop(entry);
      left -= entry.bytes + BLOB_OVERHEAD_BYTES;
    }
  }

  /** An exact entry in any scope comes before an older one. */
  async function best(account: Account, families: string[], files: string): Promise<Entry | undefined> {
    const collection = await entries();
    const filters = [{ files }, {}].flatMap((wanted) => families.map((family) => ({ family, ...wanted })));
    const newest = (filter: Filter<Entry>) =>
      collection.findOne({ ...account, ...filter, savedAt: { $exists: true } }, { sort: { savedAt: -1 } });
    return (await Promise.all(filters.map(newest))).find((entry) => entry !== null);
  }

  return {
    async find(run, order, files) {
      const [account, families] = [await accountOf(run), familiesOf(order)];
      for (;;) {
        const entry = await best(account, families, files);
        if (!entry) return { mostBytes };
        const { _id, digest, bytes, savedBy } = entry;
        const [isLent] = await Promise.all([
          blobs.copy([ownerOf(entry)], whileRunning(run), [entry]),
          (await entries()).updateOne({ _id }, { $set: { usedAt: new Date(now()) } }),
        ]);
        if (isLent) return { entry: { digest, bytes, savedBy, isExact: entry.files === files }, mostBytes };
        await drop(entry);
      }
    },

    async save(run, order, files, { digest, bytes }) {
      if (bytes > mostBytes) throw new BlobError('TooLarge', "It is larger than half of the namespace's quota.");
      const [account, [family = ''], _id] = [await accountOf(run), familiesOf(order), new ObjectId()];
      const entry = { _id, ...account, family, files, digest, bytes, savedBy: run.name, usedAt: new Date(now()) };
      // The entry comes first, so that no reference is left without one to end it.
      await (await entries()).insertOne(entry);
      const isHeld = await blobs.copy([whileRunning(run)], ownerOf(entry), [entry]);
      const savedAt = new Date(now());
      const marked = isHeld && (await (await entries()).updateOne({ _id }, { $set: { savedAt } }));
      if (!marked || marked.matchedCount === 0) await drop(entry);
      if (!isHeld) throw new BlobError('Unknown', 'This Run has no such blob.');
      await dropAll({ ...account, family, files, savedAt: { $lt: savedAt } });
      await evict({ ...account, _id: { $ne: _id } }, (await takenBy(account)) - mostBytes);
    },

    async makeRoom({ namespace, namespaceUid }, bytes) {
      const account = { namespace, namespaceUid };
      if ((await takenBy(account)) < bytes) return false;
      await evict(account, bytes);
      return true;
    },

    async expire() {
      await dropAll({ usedAt: { $lt: new Date(now() - UNUSED_MS) } });
      // Each byte that is dropped is one less taken and one more free.
      await evict({}, ((await takenBy({})) - (await blobs.freeOnVolume())) / 2);
    },
  };
}
