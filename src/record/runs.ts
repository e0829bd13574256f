import type { Document } from 'mongodb';
import type { RunIdentity } from '../api/pinned.ts';
import { isFinished } from '../api/run.ts';
import type { RunSummary } from '../protocol/records.ts';
import { type Database, isDuplicate } from './database.ts';
import { fromStored, toStored } from './stored.ts';

export interface RunStore {
  save(summary: RunSummary): Promise<void>;
  /** Newest first. `within` narrows the search, as a MongoDB filter. */
  list(namespace: string, limit: number, within?: Document): Promise<RunSummary[]>;
  /** By UID, or else the newest of that name. */
  find(namespace: string, nameOrUid: string, within?: Document): Promise<RunSummary | undefined>;
  unfinished(): Promise<RunIdentity[]>;
}

interface StoredRun {
  uid: string;
  namespace: string;
  name: string;
  createdAt: string;
  finished: boolean;
}

const SUMMARY = { projection: { _id: 0, finished: 0 } } as const;
const IDENTITY = { projection: { _id: 0, name: 1, namespace: 1, uid: 1 } } as const;
/** Kubernetes counts whole seconds; `_id` breaks the ties. */
const NEWEST = { ...SUMMARY, sort: { createdAt: -1, _id: -1 } } as const;

const unpack = (stored: StoredRun) => fromStored(stored) as RunSummary;

export function runStore(database: Database): RunStore {
  const runs = async () => (await database.open()).collection<StoredRun>('runs');

  return {
    async save(summary) {
      const { uid } = summary;
      const finished = isFinished(summary.status.phase);
      const stored = toStored({ ...summary, finished }) as StoredRun;
      try {
        await (await runs()).replaceOne(finished ? { uid } : { uid, finished }, stored, { upsert: true });
      } catch (error) {
        // A late write, say from a deposed leader, must not make a finished Run look unfinished.
        if (finished || !isDuplicate(error)) throw error;
      }
    },

    async list(namespace, limit, within) {
      return (await (await runs()).find({ namespace, ...within }, { ...NEWEST, limit }).toArray()).map(unpack);
    },

    async find(namespace, nameOrUid, within) {
      const collection = await runs();
      const found =
        (await collection.findOne({ namespace, uid: nameOrUid, ...within }, SUMMARY)) ??
        (await collection.findOne({ namespace, name: nameOrUid, ...within }, NEWEST));
      return found === null ? undefined : unpack(found);
    },

    async unfinished() {
      return (await runs()).find({ finished: false }, IDENTITY).toArray();
    },
  };
}
