import type { Document } from 'mongodb';
import type { RunIdentity } from '../api/pinned.ts';
import { isFinished } from '../api/run.ts';
import type { RunSummary } from '../protocol/records.ts';
import { matcherOf, type RunFilter } from '../protocol/run-filter.ts';
import { type Database, isDuplicate } from './database.ts';
import { fromStored, toStored } from './stored.ts';

export interface RunStore {
  save(summary: RunSummary): Promise<void>;
  /** Newest first. `within` narrows the search, as a MongoDB filter. */
  list(namespace: string, limit: number, within?: Document, filter?: RunFilter): Promise<RunSummary[]>;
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

    async list(namespace, limit, within, filter = {}) {
      const { phases, workflow, selector } = filter;
      const narrowed = { namespace, ...(phases && { 'status.phase': { $in: phases } }), ...(workflow && { workflow }) };
      // Labels' keys have dots, which a query cannot name, so a selector is applied while reading.
      const cursor = (await runs()).find(
        { $and: [narrowed, within ?? {}] },
        { ...NEWEST, ...(!selector && { limit }) },
      );
      const [matches, isRecent] = [matcherOf(filter), matcherOf({ since: filter.since })];
      const found: RunSummary[] = [];
      for await (const run of cursor.map(unpack)) {
        if (matches(run)) found.push(run);
        if (found.length >= limit || !isRecent(run)) break;
      }
      return found;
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
