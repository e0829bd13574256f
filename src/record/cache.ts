import { EVENT_FORMAT } from '../protocol/events.ts';
import type { Caching } from '../protocol/inputs.ts';
import type { Result } from '../protocol/result.ts';
import type { Database } from './database.ts';
import type { OwnedRuns } from './ownership.ts';
import { fromStored, toStored } from './stored.ts';

export interface CacheStore {
  /** `result.reused` names its source, and thereby the namespace. */
  keep(caching: Caching, result: Required<Pick<Result, 'reused'>> & Result, now: number): Promise<void>;
  /** An entry counts for the shorter of its writer's and its reader's time to live. */
  find(namespace: string, caching: Caching, now: number): Promise<Result | undefined>;
}

interface Entry {
  format: number;
  namespace: string;
  hash: string;
  /** The source Run's, whose owner it has, and with whose record it goes. */
  uid: string;
  keptAt: Date;
  expiresAt: Date;
  result: unknown;
}

export function cacheStore(database: Database, owned: OwnedRuns): CacheStore {
  const entries = async () => (await database.open()).collection<Entry>('cache');
  return {
    async keep({ hash, ttlSecs }, result, now) {
      const { namespace, uid } = result.reused.run;
      const times = { keptAt: new Date(now), expiresAt: new Date(now + ttlSecs * 1000) };
      const entry = { format: EVENT_FORMAT, namespace, hash, uid, ...times, result: toStored(result) };
      await (await entries()).replaceOne({ namespace, hash }, entry, { upsert: true });
    },

    async find(namespace, { hash, ttlSecs }, now) {
      const isFresh = { keptAt: { $gt: new Date(now - ttlSecs * 1000) }, expiresAt: { $gt: new Date(now) } };
      const entry = await (await entries()).findOne({ namespace, hash, ...isFresh });
      return entry && (await owned.has(namespace, entry.uid)) ? (fromStored(entry.result) as Result) : undefined;
    },
  };
}
