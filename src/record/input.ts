import type { Database } from './database.ts';

const PAGE_CHUNKS = 64;

/** What a person has typed into `sluice debug`, on its way to the runner. It expires, and only the log keeps it. */
export interface InputStore {
  /** It can be repeated. */
  append(uid: string, seq: number, data: string): Promise<void>;
  read(uid: string, from: number): Promise<string[]>;
}

export function inputStore(database: Database): InputStore {
  const collection = async () =>
    (await database.open()).collection<{ uid: string; seq: number; data: string; at: Date }>('input');
  return {
    async append(uid, seq, data) {
      await (await collection()).updateOne({ uid, seq }, { $setOnInsert: { data, at: new Date() } }, { upsert: true });
    },
    async read(uid, from) {
      const found = (await collection()).find({ uid, seq: { $gte: from } }, { sort: { seq: 1 }, limit: PAGE_CHUNKS });
      return found.map(({ data }) => data).toArray();
    },
  };
}
