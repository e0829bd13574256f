import { analyse, type Setting } from './analyse.ts';
import { type StepRead, stepReadsOf } from './places.ts';

export type { Place } from './places.ts';
export type { ConditionResult, ConditionScope } from './scope.ts';

export interface ConditionCheck {
  /** Whole sentences, each with its column and a mend. */
  problems: string[];
  /** The scope variables that the condition mentions. Empty if it does not parse. */
  reads: ReadonlySet<string>;
  stepReads: StepRead[];
}

/** Checks a condition without running it. Arguments are checked only if `known` lists the declared ones. */
export function checkCondition(source: string, known?: Setting & { args?: readonly string[] }): ConditionCheck {
  const { problems, reads, sound } = analyse(source, known?.args, known);
  return { problems, reads, stepReads: sound && reads.has('steps') ? stepReadsOf(sound.root) : [] };
}
