import { isFinished, type Run } from '../api/run.ts';
import type { Trigger } from '../api/trigger.ts';
import { isWaiter } from '../engine/leases/index.ts';
import { AWAITS_GROUP } from '../protocol/concurrency.ts';
import type { LedgerEntry } from '../protocol/ledger.ts';
import { WAITING_REASONS } from '../workflow/kinds/index.ts';
import { type Measure, measure, secondsBetween } from './definitions.ts';
import { INLINE, labelCap } from './labels.ts';
import { type Backlog, triggerGauges } from './triggers.ts';

export interface BlobUsage {
  namespace: string;
  storage: string;
  bytes: number;
}

/** What the leader knows at one moment. */
export interface Snapshot {
  now: number;
  runs: Run[];
  requests: LedgerEntry[];
  blobs?: BlobUsage[];
  triggers?: Trigger[];
  backlogs?: Backlog[];
  /** When each Run last got on, by UID. */
  progress: ReadonlyMap<string, number>;
}

const waitsForOthers = ({ status }: Run) =>
  status?.phase === 'Waiting' && ['Lease', AWAITS_GROUP, ...WAITING_REASONS].includes(status.reason ?? '');

function ofRuns({ now, runs, progress }: Snapshot): Measure[] {
  const active = runs.filter((run) => !isFinished(run.status?.phase));
  // A parent has nothing to record while its child works, and the child is watched itself.
  const parents = new Set(active.flatMap(({ metadata }) => metadata.ownerReferences?.map(({ uid }) => uid) ?? []));
  return active.flatMap((run) => {
    const { metadata, spec, status } = run;
    const owner = { namespace: metadata.namespace, workflow: spec?.workflowRef?.name ?? INLINE };
    const isExcused = waitsForOthers(run) || parents.has(metadata.uid);
    const since = progress.get(metadata.uid) ?? Date.parse(metadata.creationTimestamp);
    return [
      measure('runs_active', { ...owner, phase: (status?.phase ?? 'Pending').toLowerCase() }, 1),
      measure('run_idle_seconds', owner, isExcused ? 0 : secondsBetween(since, now)),
      measure('gates_open', owner, status?.gates?.filter((gate) => !gate.run).length ?? 0),
    ];
  });
}

function ofLeases({ now, requests }: Snapshot): Measure[] {
  return requests.flatMap((request) => {
    const labels = { namespace: request.run.namespace };
    return [
      measure('lease_waiters', labels, Number(isWaiter(request))),
      measure('lease_longest_wait_seconds', labels, isWaiter(request) ? secondsBetween(request.since, now) : 0),
    ];
  });
}

const ofBlobs = ({ blobs = [] }: Snapshot): Measure[] =>
  blobs.map(({ bytes, ...labels }) => measure('blob_bytes', labels, bytes));

const ofTriggers = ({ triggers = [], backlogs = [], now }: Snapshot): Measure[] =>
  triggerGauges(triggers, backlogs, now);

/** One measure for each series: counts add up, and of ages the greatest stands. */
export function gaugesOf(snapshot: Snapshot): Measure[] {
  // A cap of their own, so that names which are long gone never keep an alert from naming its namespace.
  const cap = labelCap();
  const series = new Map<string, Measure>();
  for (const { name, labels: own, value = 0 } of [ofRuns, ofLeases, ofBlobs, ofTriggers].flatMap((of) =>
    of(snapshot),
  )) {
    const labels = cap(own);
    const key = JSON.stringify([name, labels]);
    const sofar = series.get(key)?.value ?? 0;
    series.set(key, measure(name, labels, name.endsWith('_seconds') ? Math.max(sofar, value) : sofar + value));
  }
  return [...series.values()];
}
