import { serves } from '../../../api/installation.ts';
import type { RunIdentity } from '../../../api/pinned.ts';
import type { Run } from '../../../api/run.ts';
import type { Context } from '../../context.ts';

/**
 * The Runs on which the record and the cluster disagree, though nothing has woken them: they were deleted while no
 * replica led, or MongoDB's data was restored or lost under this one. `open` are the cluster's unfinished Runs.
 */
export async function disagreements({ record, installation }: Context, open: Run[]): Promise<RunIdentity[]> {
  const openUids = new Set(open.map(({ metadata }) => metadata.uid));
  const started = open.filter(({ status }) => status?.startedAt || status?.recordLength);
  const [unfinished, lengths] = await Promise.all([
    record.runs.unfinished(),
    record.events.lengths(started.map(({ metadata }) => metadata.uid)),
  ]);
  return [
    // A Run of a namespace that is no longer served would look deleted.
    ...unfinished.filter(({ uid, namespace }) => !openUids.has(uid) && serves(installation, namespace)),
    ...started
      .filter(({ metadata, status }) => (lengths.get(metadata.uid) ?? 0) < (status?.recordLength ?? 1))
      .map(({ metadata }) => metadata),
  ];
}
