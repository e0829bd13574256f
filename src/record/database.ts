import { type Db, type IndexDescription, MongoClient, MongoServerError } from 'mongodb';

const TIMEOUT_MS = 5000;
const DUPLICATE_KEY = 11000;

const INDEXES: Record<string, IndexDescription[]> = {
  events: [
    { key: { uid: 1, seq: 1 }, unique: true },
    { key: { uid: 1, end: 1 } },
    { key: { namespace: 1, uid: 1 }, partialFilterExpression: { 'events.type': 'Diagnosed' } },
  ],
  logs: [{ key: { uid: 1, worker: 1, seq: 1 }, unique: true }],
  usage: [{ key: { uid: 1 }, unique: true }, { key: { namespace: 1, bytes: 1 } }],
  samples: [{ key: { uid: 1, worker: 1, time: 1 }, unique: true }],
  cache: [
    { key: { namespace: 1, hash: 1 }, unique: true },
    { key: { uid: 1 } },
    { key: { expiresAt: 1 }, expireAfterSeconds: 0 },
  ],
  calls: [{ key: { 'accounts.uid': 1 } }, { key: { 'open.lane': 1 }, unique: true, sparse: true }, { key: { uid: 1 } }],
  experiences: [
    { key: { namespace: 1, at: -1, index: -1 } },
    { key: { namespace: 1, workflow: 1, at: -1, index: -1 } },
    { key: { uid: 1 } },
    { key: { keptAt: 1 } },
  ],
  runs: [
    { key: { 'status.finishedAt': 1 }, sparse: true },
    { key: { uid: 1 }, unique: true },
    { key: { namespace: 1, createdAt: -1, _id: -1 } },
    { key: { namespace: 1, name: 1, createdAt: -1, _id: -1 } },
    { key: { finished: 1 }, partialFilterExpression: { finished: false } },
  ],
};

/** For cursors that may be left early, so that they do not fetch far ahead. */
export const IN_BATCHES = { batchSize: 100 } as const;

export interface Database {
  /** Resolves once the indexes exist, on which every compare-and-swap depends. */
  open(): Promise<Db>;
  close(): Promise<void>;
}

export const isDuplicate = (error: unknown): boolean =>
  error instanceof MongoServerError && error.code === DUPLICATE_KEY;

export function connect(uri: string): Database {
  const client = new MongoClient(uri, {
    appName: 'sluice',
    socketTimeoutMS: TIMEOUT_MS,
    serverSelectionTimeoutMS: TIMEOUT_MS,
    connectTimeoutMS: TIMEOUT_MS,
    // Callers repeat a failed operation; the driver's own second try would only double their wait.
    retryReads: false,
    retryWrites: false,
    readPreference: 'primary',
    readConcern: { level: 'majority' },
    writeConcern: { w: 'majority' },
  });
  const namesDatabase = /^[^/]+\/\/[^/?]+\/[^?]/.test(uri);
  let opening: Promise<Db> | undefined;
  let closed = false;

  async function prepare(): Promise<Db> {
    await client.connect();
    const db = client.db(namesDatabase ? undefined : 'sluice');
    await Promise.all(Object.entries(INDEXES).map(([name, indexes]) => db.collection(name).createIndexes(indexes)));
    return db;
  }

  return {
    open() {
      if (closed) return Promise.reject(new Error('The record is closed.'));
      opening ??= prepare().catch((error: unknown) => {
        opening = undefined;
        throw error;
      });
      return opening;
    },
    close() {
      closed = true;
      return client.close();
    },
  };
}
