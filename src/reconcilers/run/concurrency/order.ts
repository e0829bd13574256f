import type { Run } from '../../../api/run.ts';
import type { RunStarted } from '../../../protocol/events.ts';

/** The first status changes the resourceVersion, so a Run that cannot start at once keeps its first one there. */
export const createdVersionOf = ({ metadata, status }: Run): string =>
  status?.createdVersion ?? metadata.resourceVersion;

/** Sorts as text in the order of creation. Kubernetes counts whole seconds, and the versions break the ties. */
export const orderOf = (run: Run): string =>
  `${run.metadata.creationTimestamp} ${createdVersionOf(run).padStart(20, '0')}`;

export const withOrder = (start: RunStarted, run: Run | undefined): RunStarted =>
  start.concurrency && run ? { ...start, concurrency: { ...start.concurrency, order: orderOf(run) } } : start;
