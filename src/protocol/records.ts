import type { RunStatus } from '../api/run.ts';
import type { RecordedEvent } from './events.ts';
import type { Diagnosis } from './recovery.ts';
import type { LogChunk } from './runner.ts';

/**
 * Reading records: GET requests through the API server's service proxy, which strips credentials,
 * so they carry a ticket instead. Errors are `{ message }`.
 *
 *   PREFIX/NAMESPACE/runs?limit=N                      RunSummary[], newest first; the parts of a RunFilter narrow it
 *   PREFIX/NAMESPACE/library                           The names of the library namespace's Workflows
 *   PREFIX/NAMESPACE/library/NAME                      One of those Workflows
 *   PREFIX/NAMESPACE/runs/NAME_OR_UID                  RunSummary (the newest of that name)
 *   PREFIX/NAMESPACE/runs/UID/events?from=SEQ          EventPage
 *   PREFIX/NAMESPACE/runs/UID/logs/WORKER?from=SEQ     LogPage
 *   PREFIX/NAMESPACE/runs/UID/samples/WORKER?from=TIME SamplePage
 *   PREFIX/NAMESPACE/runs/UID/diffs/DIGEST?from=NEXT   DiffPage, of the `blob` of a diff in an event
 *   PREFIX/NAMESPACE/runs/UID/transcripts/WORKER?from=N TurnPage
 *   PREFIX/NAMESPACE/experiences?workflow=W&limit=N    Experience[], newest first; of all workflows without W
 *   PREFIX/NAMESPACE/usage?by=B&since=T&workflow=W     UsageReport; all three are optional
 *   PREFIX/NAMESPACE/verdicts                          VerdictCount[], over the Runs that are still in the record
 */
export const RECORDS_PREFIX = '/records/v1/namespaces';

export const TICKET_HEADER = 'x-sluice-ticket';

/**
 * A ticket is asked for by a dry-run DELETE of the ticket Secret, whose DeleteOptions hold nothing else.
 * The webhook always refuses it, and its message carries the ticket after this mark.
 * The ticket only names the user: each read is then checked against their right to `get` Runs in that namespace.
 */
export const TICKET_MARK = 'sluice-ticket:';

export const TICKET_SECS = 120;

export interface RunSummary {
  uid: string;
  namespace: string;
  /** Absent in a record from before namespaces were told apart by it. */
  namespaceUid?: string;
  name: string;
  /** As they were when its status last changed. */
  labels?: Record<string, string>;
  /** Absent for an inline workflow. */
  workflow?: string;
  submitter?: string;
  createdAt: string;
  status: RunStatus;
}

export interface EventPage {
  events: RecordedEvent[];
  /** Whether more were stored than fit in this page. */
  more: boolean;
}

export interface LogPage {
  chunks: LogChunk[];
  more: boolean;
}

/** How many of recovery's verdicts were alike in these. No count is 0. */
export interface VerdictCount extends Pick<Diagnosis, 'action' | 'source'> {
  /** How the diagnosed visit, or its `forEach` item, then ended. */
  outcome: 'succeeded' | 'failed' | 'pending';
  count: number;
}
