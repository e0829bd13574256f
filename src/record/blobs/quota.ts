import { LRUCache } from 'lru-cache';
import type { Db } from 'mongodb';
import type { BlobSettings } from '../../api/blobs.ts';
import { freeForLogs, type Volume, volumeOf } from '../log-quota.ts';
import { CHUNKS } from './chunks.ts';
import type { StoredBlob, Tables } from './documents.ts';
import { BlobError } from './errors.ts';

const MIB = 2 ** 20;
const MEASURE_MS = 2000;
/** What a blob takes besides its bytes, so that many empty ones fill the quota too. */
export const BLOB_OVERHEAD_BYTES = 1024;
/** What blobs leave to logs on MongoDB's volume, since a step that cannot print fails. */
const FOR_LOGS = { bytes: 2 ** 30, share: 0.1 };
/** No namespace has this key. */
const VOLUME = '/';

export const freeForBlobs = (volume: Volume): number =>
  freeForLogs(volume) - Math.min(FOR_LOGS.bytes, volume.totalBytes * FOR_LOGS.share);

export async function blobVolumeOf(db: Db): Promise<Volume | undefined> {
  const volume = await volumeOf(db);
  if (!volume) return undefined;
  const chunks = await db
    .collection(CHUNKS)
    .aggregate([{ $collStats: { storageStats: {} } }, { $project: { free: '$storageStats.freeStorageSize' } }])
    .next();
  return { ...volume, reusableBytes: chunks?.free ?? 0 };
}

export type Account = Pick<StoredBlob, 'namespace' | 'namespaceUid' | 'storage'>;

export interface BlobQuota {
  /** Throws if one blob may not be so large. */
  checkSize(bytes: number): void;
  freeOnVolume(): Promise<number>;
  /** Throws unless there is room for `wanted` bytes, and counts `booked` as used until the next measurement. */
  take(account: Account, wanted: number, booked?: number): Promise<void>;
}

export interface QuotaOptions {
  measure?: typeof blobVolumeOf;
  /** Asked to free so many bytes of a namespace's quota before an upload is refused. False if it cannot. */
  makeRoom?(account: Account, bytes: number): Promise<boolean>;
}

export function blobQuota(
  tables: Tables,
  { maxMiB, namespaceMiB }: BlobSettings,
  { measure = blobVolumeOf, makeRoom }: QuotaOptions,
): BlobQuota {
  async function freeIn({ namespace, namespaceUid }: Account): Promise<number> {
    const used = await (await tables.blobs())
      .aggregate<{ bytes: number }>([
        { $match: { namespace, namespaceUid, isMetered: true, state: { $in: ['open', 'whole'] } } },
        { $group: { _id: null, bytes: { $sum: { $add: ['$bytes', BLOB_OVERHEAD_BYTES] } } } },
      ])
      .next();
    return namespaceMiB * MIB - (used?.bytes ?? 0);
  }

  async function freeOnVolume(): Promise<number> {
    const volume = await measure(await tables.db());
    return volume ? freeForBlobs(volume) : Infinity;
  }

  const room = new LRUCache<string, { free: number }, Account>({
    max: 10_000,
    ttl: MEASURE_MS,
    fetchMethod: async (key, _stale, { context }) => ({
      free: await (key === VOLUME ? freeOnVolume() : freeIn(context)),
    }),
  });

  async function takeFrom(key: string, context: Account, wanted: number, booked: number): Promise<boolean> {
    // An old measurement may admit, but not refuse: room may have been made since.
    let left = await room.forceFetch(key, { context });
    const measureAgain = () => room.forceFetch(key, { context, forceRefresh: true });
    if (left.free < wanted) left = await measureAgain();
    // What was let go of frees nothing if something else refers to it.
    while (left.free < wanted && key !== VOLUME && (await makeRoom?.(context, wanted - left.free))) {
      left = await measureAgain();
    }
    if (left.free < wanted) return false;
    left.free -= booked;
    return true;
  }

  return {
    freeOnVolume,

    checkSize(bytes) {
      if (bytes <= maxMiB * MIB) return;
      throw new BlobError(
        'TooLarge',
        `It is larger than the limit of ${maxMiB} MiB. Store less, or have the installer raise the chart's blobs.maxMiB.`,
      );
    },

    async take(account, wanted, booked = wanted) {
      const { namespace, namespaceUid, storage } = account;
      if (!(await takeFrom(`${namespace}/${namespaceUid}`, account, wanted, booked))) {
        throw new BlobError(
          'NoRoom',
          `The namespace "${namespace}" has no room for it in its ${namespaceMiB} MiB of artifacts, cached paths and transcripts. Have the installer raise the chart's blobs.namespaceMiB, or let old Runs go with retention.recordSecs.`,
        );
      }
      if (storage === 'gridfs' && !(await takeFrom(VOLUME, account, wanted, booked))) {
        throw new BlobError(
          'NoRoom',
          "MongoDB's volume has no room for it. Have the installer enlarge the volume, name a bucket in the chart's blobs.s3, or let old Runs go with retention.recordSecs.",
        );
      }
    },
  };
}
