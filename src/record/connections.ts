import type { RunIdentity } from '../api/pinned.ts';
import { type Connections, MOST_TARGETS } from '../protocol/connections.ts';
import { type Database, isDuplicate } from './database.ts';

/** Each replica of the proxy has one note under way for a Pod, so a few ids recognise every repeat. */
const REMEMBERED_NOTES = 16;

const OVERFLOW = { host: '*', port: 0, refusal: 'TooMany' } as const;

/** What the proxy has told of a Pod's connections. The event that ends its attempt takes them over. */
export interface ConnectionStore {
  /** Gives the places of the allowed ones that there is no room for. With the same `id` it can be repeated. */
  add(run: RunIdentity, worker: string, id: string, connections: Connections[]): Promise<number[]>;
  /** In the order in which they were first asked for. */
  of(uid: string, worker: string): Promise<Connections[]>;
}

interface Stored {
  _id: string;
  uid: string;
  namespace: string;
  version: number;
  notes: string[];
  connections: Connections[];
}

const isSame = (one: Omit<Connections, 'count'>) => (other: Connections) =>
  one.host === other.host && one.port === other.port && one.refusal === other.refusal;

/** Refused hosts have room of their own, so that they cannot crowd out the ones that were reached. */
export function tallied(known: Connections[], added: Connections[]): Connections[] {
  const all = known.map((entry) => ({ ...entry }));
  for (const { count, ...asked } of added) {
    const taken = all.filter(({ refusal }) => !refusal === !asked.refusal && refusal !== 'TooMany').length;
    const fits = all.some(isSame(asked)) || taken < MOST_TARGETS[asked.refusal ? 'refused' : 'allowed'];
    const key = fits && asked.refusal !== 'TooMany' ? asked : OVERFLOW;
    const entry = all.find(isSame(key));
    if (entry) entry.count += count;
    else all.push({ ...key, count });
  }
  return all;
}

export function connectionStore(database: Database): ConnectionStore {
  const stored = async () => (await database.open()).collection<Stored>('connections');
  const idOf = (uid: string, worker: string) => `${uid}/${worker}`;

  async function merge({ uid, namespace }: RunIdentity, worker: string, id: string, added: Connections[]) {
    const _id = idOf(uid, worker);
    for (;;) {
      const collection = await stored();
      const { version = 0, notes = [], connections: known = [] } = (await collection.findOne({ _id })) ?? {};
      if (notes.includes(id)) return known;
      const connections = tallied(known, added);
      const next = {
        uid,
        namespace,
        version: version + 1,
        notes: [...notes, id].slice(-REMEMBERED_NOTES),
        connections,
      };
      try {
        // With another version there, the upsert runs into its `_id`.
        await collection.replaceOne({ _id, version }, next, { upsert: true, ignoreUndefined: true });
        return connections;
      } catch (error) {
        if (!isDuplicate(error)) throw error;
      }
    }
  }

  return {
    async add(run, worker, id, added) {
      const all = await merge(run, worker, id, added);
      return added.flatMap((asked, place) => (asked.refusal || all.some(isSame(asked)) ? [] : place));
    },
    of: async (uid, worker) => (await (await stored()).findOne({ _id: idOf(uid, worker) }))?.connections ?? [],
  };
}
