import type { ObjectId } from 'mongodb';
import type { Part } from '../../protocol/blob-digest.ts';
import type { Database } from '../database.ts';
import { BlobError } from './errors.ts';
import type { Owner } from './owners.ts';

export type StorageName = 'gridfs' | 's3';

/** Where a blob's bytes are. Its ID is never used again, so removing one blob cannot harm a later one like it. */
export interface Place {
  _id: ObjectId;
  namespace: string;
}

/** Keeps parts, and knows nothing of references. Every operation can be repeated. */
export interface Storage {
  put(place: Place, index: number, part: Part): Promise<void>;
  /** Undefined if the part is not there. `bytes` is the size that it should have. */
  get(place: Place, index: number, bytes: number): Promise<Buffer | undefined>;
  /** Called once all parts are there. */
  finish?(place: Place, bytes: number): Promise<void>;
  remove(place: Place, parts: number): Promise<void>;
}

/** It goes from `open` to `whole` to `removed`, or skips the middle, and never back. Only a whole one is read. */
export interface StoredBlob extends Place {
  namespaceUid: string | null;
  storage: StorageName;
  state: 'open' | 'whole' | 'removed';
  /** The name of the owner that uploads it. */
  uploader: string;
  /** Logs have a quota of their own. */
  isMetered: boolean;
  bytes: number;
  /** By index. A part's hash is fixed before its bytes are written, so that no later write can change them. */
  parts: Record<string, { hash: string; bytes: number; isStored?: true }>;
  digest?: string;
  /** Set once a part was found missing or wrong, so that the next upload of the same content is kept. */
  isDamaged?: true;
  /** Counts the references that were made, so that the collector notices one that came after it looked. */
  holds: number;
  changedAt: Date;
}

export interface Reference extends Owner {
  _id: string;
  blob: ObjectId;
  digest: string;
  madeAt: Date;
}

export function tablesOf(database: Database, storages: { gridfs: Storage; s3?: Storage }, now: () => number) {
  return {
    db: database.open,
    blobs: async () => (await database.open()).collection<StoredBlob>('blobs'),
    references: async () => (await database.open()).collection<Reference>('references'),
    now: () => new Date(now()),
    /** Where new blobs go. */
    current: (storages.s3 ? 's3' : 'gridfs') as StorageName,
    storageOf({ storage }: Pick<StoredBlob, 'storage'>): Storage {
      const found = storages[storage];
      if (!found) throw new BlobError('Denied', "This is kept in S3, but the chart's blobs.s3.bucket is empty.");
      return found;
    },
  };
}
export type Tables = ReturnType<typeof tablesOf>;
