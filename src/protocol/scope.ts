// What conditions and templates both know about a Run and its steps.

export interface RunScope {
  name: string;
  namespace: string;
  /** The steps with an open failure. */
  failures: string[];
  /** Each of these three is empty where there is none. */
  workflow: string;
  submitter: string;
  url: string;
  startedAt: string;
  /** How the Run would end now. */
  phase: string;
  reason: string;
}

export const RUN_FIELDS: Array<keyof RunScope> = [
  'name',
  'namespace',
  'failures',
  'workflow',
  'submitter',
  'startedAt',
  'url',
  'phase',
  'reason',
];

export const STEP_FIELDS = ['stdout', 'stderr', 'exit_code', 'reason', 'output', 'input', 'diagnosis', 'commit'];

/** The reason of a step that was passed over, because its `if` was false. */
export const CONDITION_FALSE = 'ConditionFalse';
