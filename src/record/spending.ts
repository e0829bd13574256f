import type { Tokens } from '../protocol/usage.ts';
import type { UsageQuery } from '../protocol/usage-report.ts';
import type { Database } from './database.ts';
import { ownedBy, type TenantOf } from './tenant.ts';

/** The sum of those calls of one root Run that are alike in pair and day, and in whether they cost anything. */
export interface Spending {
  uid: string;
  workflow?: string;
  pair: string;
  /** In UTC. */
  day: string;
  calls: number;
  tokens: Tokens;
  costUsd: number;
}

export type ReadSpending = (namespace: string, narrowed: Omit<UsageQuery, 'by'>) => AsyncIterable<Spending>;

/** Each sum has to end within the database's timeout, however many Runs the namespace has. */
const RUNS_AT_ONCE = 200;

const KINDS = ['input', 'cacheRead', 'cacheWrite', 'output'];

/** `isTurnedAway`, for the database. */
const IS_TURNED_AWAY = { $or: [{ $gte: ['$status', 400] }, '$wait'] };

const SUMS = [
  {
    $group: {
      _id: {
        uid: '$uid',
        pair: '$pair',
        day: { $dateToString: { date: '$startedAt', format: '%Y-%m-%d' } },
        isCharged: { $gt: ['$costUsd', 0] },
      },
      calls: { $sum: { $cond: [IS_TURNED_AWAY, 0, 1] } },
      costUsd: { $sum: '$costUsd' },
      ...Object.fromEntries(KINDS.map((kind) => [kind, { $sum: `$tokens.${kind}` }])),
    },
  },
  // A try that was turned away adds only what it was charged, if anything.
  { $match: { $or: ['calls', ...KINDS].map((sum) => ({ [sum]: { $gt: 0 } })) } },
  {
    $project: {
      _id: 0,
      uid: '$_id.uid',
      pair: '$_id.pair',
      day: '$_id.day',
      calls: 1,
      costUsd: 1,
      tokens: Object.fromEntries(KINDS.map((kind) => [kind, `$${kind}`])),
    },
  },
];

/** A call is stored once, under its root Run, whose summary says whose it is. */
export function spendingReader(database: Database, tenantOf: TenantOf): ReadSpending {
  return async function* (namespace, { since, workflow }) {
    const db = await database.open();
    const runs = db.collection<{ uid: string; workflow?: string }>('runs').find(
      {
        namespace,
        ...ownedBy(await tenantOf(namespace), 'createdAt'),
        ...(workflow && { workflow }),
        // Without its fraction, the time sorts before every other in its second.
        ...(since && { 'status.finishedAt': { $not: { $lt: since.slice(0, 'YYYY-MM-DDThh:mm:ss'.length) } } }),
      },
      { projection: { uid: 1, workflow: 1 }, batchSize: RUNS_AT_ONCE },
    );
    const counted = {
      ...(since && { startedAt: { $gte: new Date(since) } }),
      // A call that is under way holds only an estimate. One that has lapsed is charged that.
      'open.until': { $not: { $gte: new Date() } },
    };
    try {
      while (await runs.hasNext()) {
        const workflows = new Map(runs.readBufferedDocuments().map((run) => [run.uid, run.workflow]));
        const $match = { uid: { $in: [...workflows.keys()] }, ...counted };
        for await (const sum of db.collection('calls').aggregate<Spending>([{ $match }, ...SUMS])) {
          yield { ...sum, workflow: workflows.get(sum.uid) };
        }
      }
    } finally {
      await runs.close();
    }
  };
}
