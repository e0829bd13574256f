import type { StepStatus } from '../api/run.ts';
import type { Ending } from './events.ts';

/** An ending that the operator imposes on a Run that cannot go on from its record. No step runs after it. */
export interface Abort {
  ending: Ending;
  /** Set if the record lacks some of what happened. `steps` are those that the Run's status showed as over. */
  lost?: { steps: Array<Pick<StepStatus, 'name' | 'phase'>> };
}
