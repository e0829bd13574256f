import { LIMITS } from '../../api/limits.ts';
import type { RunIdentity } from '../../api/pinned.ts';
import type { LeaseRequest, LeaseStanding } from '../../protocol/leases.ts';
import type { LedgerEntry } from '../../protocol/ledger.ts';

export interface Declaration {
  run: RunIdentity;
  requests: LeaseRequest[];
  /** The ids of those that the Run's record shows as granted. */
  held?: string[];
}

const NO_ROOM: LeaseStanding = {
  kind: 'deadlock',
  message: `The lease requests of this namespace have reached their limit of ${LIMITS.ledgerBytes / 2 ** 20} MiB. Start fewer Runs or items at once.`,
};

const bytesOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

const entriesOf = (entries: LedgerEntry[], { uid }: RunIdentity) =>
  new Map(entries.filter(({ run }) => run.uid === uid).map((entry) => [entry.id, entry]));

function arrival({ name, namespace, uid }: RunIdentity, request: LeaseRequest, now: number): LedgerEntry {
  // The API server would mend half a surrogate pair, and the Lease would then be for another resource.
  const claims = request.claims.map(({ resource, mode }) => ({ resource: resource.toWellFormed(), mode }));
  return { ...request, claims, run: { name, namespace, uid }, standing: { kind: 'waiting', message: '' }, since: now };
}

/** Whether the entries already say all that the declaration does. */
export function isDeclared(entries: LedgerEntry[], { run, requests, held = [] }: Declaration): boolean {
  const known = entriesOf(entries, run);
  return (
    known.size === requests.length &&
    held.every((id) => known.get(id)?.standing.kind === 'granted') &&
    requests.every(({ id, unreachablePod }) => known.has(id) && known.get(id)?.unreachablePod === unreachablePod)
  );
}

/** Drops what the Run no longer asks for and queues what is new. The rest keeps its place, claims and standing. */
export function declare(entries: LedgerEntry[], { run, requests, held = [] }: Declaration, now: number): LedgerEntry[] {
  const wanted = new Map(requests.map((request) => [request.id, request]));
  const result = entries.flatMap((entry) => {
    if (entry.run.uid !== run.uid) return [entry];
    const request = wanted.get(entry.id);
    wanted.delete(entry.id);
    return request ? [{ ...entry, unreachablePod: request.unreachablePod }] : [];
  });
  let room = wanted.size > 0 ? LIMITS.ledgerBytes - bytesOf(result) : 0;
  for (const request of wanted.values()) {
    const entry = arrival(run, request, now);
    room -= bytesOf(entry);
    if (room >= 0 || held.includes(request.id)) result.push(entry);
  }
  return result;
}

export function standingsOf(entries: LedgerEntry[], { run, requests }: Declaration): Map<string, LeaseStanding> {
  const known = entriesOf(entries, run);
  return new Map(requests.map(({ id }) => [id, known.get(id)?.standing ?? NO_ROOM]));
}

/** The Runs with a request whose standing is new or different. */
export function runsToTell(before: LedgerEntry[], after: LedgerEntry[]): RunIdentity[] {
  const earlier = new Map(before.map(({ id, standing }) => [id, JSON.stringify(standing)]));
  const changed = after.filter(({ id, standing }) => earlier.get(id) !== JSON.stringify(standing));
  return [...new Map(changed.map(({ run }) => [run.uid, run])).values()];
}
