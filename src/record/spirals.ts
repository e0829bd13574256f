import { LIMITS } from '../api/limits.ts';
import { attemptOf } from '../engine/tasks.ts';
import type { AttemptId } from '../protocol/ids.ts';
import type { Spiral } from '../protocol/spirals.ts';
import { type Database, isDuplicate } from './database.ts';
import { checkFormat } from './format.ts';

const SPIRAL_FORMAT = 1;

/** A Pod runs one attempt, so its name stands for that. */
export interface Watched {
  uid: string;
  worker: string;
}

/** Carries spirals from the gateway, on any replica, to the reconciler. `signature` tells one cycle from another. */
export interface SpiralStore {
  /** Whether this one is stored, or else the attempt has as many as are kept. */
  isKnown(watched: Watched, signature: string): Promise<boolean>;
  /** The first one with a signature stays. */
  add(watched: Watched, signature: string, spiral: Spiral): Promise<void>;
  /** Those of these Pods, but for the ones with a known id. Oldest first. */
  of(uid: string, workers: string[], known: string[]): Promise<Spiral[]>;
  /** How many answers an attempt has had from its model. */
  answers(uid: string, attempt: AttemptId): Promise<number>;
}

interface StoredSpiral extends Watched {
  _id: string;
  format: number;
  at: Date;
  spiral: Spiral;
}

const keyOf = ({ uid, worker }: Watched, signature: string) => `${uid}/${worker}/${signature}`;

export function spiralStore(database: Database): SpiralStore {
  const spirals = async () => (await database.open()).collection<StoredSpiral>('spirals');

  return {
    async isKnown(watched, signature) {
      const stored = await (await spirals()).find(watched, { projection: { _id: 1 } }).toArray();
      return stored.length >= LIMITS.spirals || stored.some(({ _id }) => _id === keyOf(watched, signature));
    },

    async add(watched, signature, spiral) {
      const stored = { _id: keyOf(watched, signature), format: SPIRAL_FORMAT, ...watched, at: new Date(), spiral };
      await (await spirals()).insertOne(stored).catch((error: unknown) => {
        if (!isDuplicate(error)) throw error;
      });
    },

    async of(uid, workers, known) {
      const unknown = { uid, worker: { $in: workers }, 'spiral.id': { $nin: known } };
      return (await (await spirals()).find(unknown, { sort: { at: 1 } }).toArray()).map(({ format, spiral }) => {
        checkFormat(`A spiral of Run ${uid}`, format, SPIRAL_FORMAT);
        return spiral;
      });
    },

    async answers(uid, attempt) {
      return (await database.open()).collection('calls').countDocuments({
        accounts: { $elemMatch: { uid, ...attemptOf(attempt) } },
        status: 200,
        'tokens.output': { $gt: 0 },
      });
    },
  };
}
