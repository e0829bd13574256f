import { isFinished, type Run } from '../../api/run.ts';
import type { TriggerSpec } from '../../api/trigger.ts';

/** Which of a Trigger's Runs are past its `keep`. `orderOf` is undefined for a Run that only has its label. */
export function surplusRuns(runs: Run[], keep: TriggerSpec['keep'], orderOf: (run: Run) => string | undefined): Run[] {
  if (!keep) return [];
  const finished = runs
    .filter(({ metadata, status }) => isFinished(status?.phase) && !metadata.deletionTimestamp)
    .flatMap((run) => {
      const order = orderOf(run);
      return order === undefined ? [] : [{ run, rank: `${run.status?.finishedAt} ${order}` }];
    })
    .sort((one, other) => (one.rank < other.rank ? 1 : -1))
    .map(({ run }) => run);
  const { succeeded = [], failed = [] } = Object.groupBy(finished, ({ status }) =>
    status?.phase === 'Succeeded' ? 'succeeded' : 'failed',
  );
  return [...succeeded.slice(keep.succeeded ?? Infinity), ...failed.slice(keep.failed ?? Infinity)];
}
