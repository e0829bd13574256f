import type { TaskId } from '../protocol/ids.ts';
import type { VerdictCount } from '../protocol/records.ts';
import type { Diagnosis } from '../protocol/recovery.ts';
import type { Database } from './database.ts';
import type { OwnedRuns } from './ownership.ts';

/** As much of an event as a tally needs. */
export type Mark = TaskId & { uid: string } & (
    | { type: 'Diagnosed'; diagnosis: Pick<Diagnosis, 'action' | 'source'> }
    | { type: 'VisitEnded' | 'ItemEnded'; result: { reason: string } }
  );

const TYPES = ['Diagnosed', 'VisitEnded', 'ItemEnded'];
const FIELDS = ['type', 'step', 'visit', 'item', 'diagnosis.action', 'diagnosis.source', 'result.reason'];

const taskOf = ({ uid, step, visit, item }: Mark) => JSON.stringify([uid, step, visit, item]);

export function tally(marks: Mark[]): VerdictCount[] {
  const reasons = new Map(
    marks.flatMap((mark) => (mark.type === 'Diagnosed' ? [] : [[taskOf(mark), mark.result.reason] as const])),
  );
  const counts = new Map<string, VerdictCount>();
  for (const mark of marks) {
    if (mark.type !== 'Diagnosed') continue;
    const { action, source } = mark.diagnosis;
    const reason = reasons.get(taskOf(mark));
    const outcome = reason === undefined ? 'pending' : reason === '' ? 'succeeded' : 'failed';
    const key = `${action} ${source} ${outcome}`;
    counts.set(key, { action, source, outcome, count: (counts.get(key)?.count ?? 0) + 1 });
  }
  return [...counts].sort(([one], [other]) => one.localeCompare(other)).map(([, count]) => count);
}

export async function countVerdicts(database: Database, owned: OwnedRuns, namespace: string): Promise<VerdictCount[]> {
  const events = (await database.open()).collection('events');
  const diagnosed = await events.distinct('uid', { namespace, 'events.type': 'Diagnosed' });
  const marks = events.aggregate<Mark>([
    { $match: { uid: { $in: await owned.among(namespace, diagnosed) }, 'events.type': { $in: TYPES } } },
    { $project: { uid: 1, ...Object.fromEntries(FIELDS.map((field) => [`events.${field}`, 1])) } },
    { $unwind: '$events' },
    { $match: { 'events.type': { $in: TYPES } } },
    { $replaceWith: { $mergeObjects: ['$events', { uid: '$uid' }] } },
  ]);
  return tally(await marks.toArray());
}
