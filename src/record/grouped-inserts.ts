import { type Collection, type Document, MongoBulkWriteError, type OptionalUnlessRequiredId } from 'mongodb';
import { DUPLICATE_KEY } from './indexes.ts';

/** Inserts documents in one round trip. Tells of each whether it is new, which it is not if its key is taken. */
export async function insertNew<T extends Document>(
  collection: Collection<T>,
  documents: Array<OptionalUnlessRequiredId<T>>,
): Promise<boolean[]> {
  try {
    await collection.insertMany(documents, { ordered: false });
    return documents.map(() => true);
  } catch (error) {
    if (!(error instanceof MongoBulkWriteError) || error.result.getWriteConcernError()) throw error;
    const repeats = error.result.getWriteErrors().filter(({ code }) => code === DUPLICATE_KEY);
    // A broken connection is such an error too, and then some documents are neither.
    if (error.result.insertedCount + repeats.length !== documents.length) throw error;
    const taken = new Set(repeats.map(({ index }) => index));
    return documents.map((_, index) => !taken.has(index));
  }
}

/** Each key has one write under way at most. What is handed in meanwhile shares the next, in order. */
export function inGroups<Item, Result>(
  write: (items: Item[]) => Promise<Result[]>,
): (key: string, item: Item) => Promise<Result> {
  const waiting = new Map<string, Array<{ item: Item; done: PromiseWithResolvers<Result> }>>();

  async function drain(key: string): Promise<void> {
    for (let group = waiting.get(key); group?.length; group = waiting.get(key)) {
      waiting.set(key, []);
      try {
        const results = await write(group.map(({ item }) => item));
        for (const [at, { done }] of group.entries()) done.resolve(results[at] as Result);
      } catch (error) {
        for (const { done } of group) done.reject(error);
      }
    }
    waiting.delete(key);
  }

  return (key, item) => {
    const entry = { item, done: Promise.withResolvers<Result>() };
    const next = waiting.get(key);
    if (next) next.push(entry);
    else {
      waiting.set(key, [entry]);
      void drain(key);
    }
    return entry.done.promise;
  };
}
