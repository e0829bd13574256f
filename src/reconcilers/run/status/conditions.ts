import type { Condition } from '../../../api/fields.ts';
import { isFinished, type Run, type RunStatus } from '../../../api/run.ts';

/**
 * Completes a status with its conditions. As kstatus reads them, a Run is in progress until it ends,
 * then current or failed. Each changes once at most, so its time follows from the Run's own.
 */
export function withConditions({ metadata }: Pick<Run, 'metadata'>, status: RunStatus): RunStatus {
  const { phase, reason = '', message = '', finishedAt } = status;
  const { generation: observedGeneration, creationTimestamp } = metadata;
  const lastTransitionTime = finishedAt ?? creationTimestamp;
  const succeeded = phase === 'Succeeded' ? 'True' : 'False';
  const values: Record<string, Condition['status']> = isFinished(phase)
    ? { Succeeded: succeeded, Finished: 'True', Ready: succeeded, ...(phase !== 'Succeeded' && { Stalled: 'True' }) }
    : { Succeeded: 'Unknown', Finished: 'False', Ready: 'Unknown', Reconciling: 'True' };
  const common = { reason, message, lastTransitionTime, observedGeneration };
  const conditions = Object.entries(values).map(([type, value]) => ({ type, status: value, ...common }));
  return { ...status, observedGeneration, conditions };
}
