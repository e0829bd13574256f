import type { RunScope } from '../protocol/scope.ts';
import type { Place } from './places.ts';

/** What a condition can see. A stream that the condition does not read may be left empty. */
export interface ConditionScope {
  exit_code: number;
  reason: string;
  stdout: string;
  stderr: string;
  step_name: string;
  visit: number;
  args: Record<string, unknown>;
  input: Record<string, unknown>;
  /** `output`, as JSON text so that 64-bit integers and `1.0` keep their type. */
  outputJson: string;
  /** Default: an edge. */
  place?: Place;
  run?: RunScope;
  attempt?: number;
  /** `steps`, as JSON text. */
  stepsJson?: string;
  /** A Trigger's `event`, as JSON text. Its `when` sees nothing else. */
  eventJson?: string;
}

export interface ConditionResult {
  result: boolean;
  /** The few sub-expressions that decided the result, with short printed values. */
  values: Array<{ expression: string; value: string }>;
}
