export type Action = 'retry' | 'escalate-model' | 'switch-engine' | 'split' | 'abandon-human' | 'mechanical-fix';

export interface Diagnosis {
  action: Action;
  reasoning: string;
  /** Synthetic means that Sluice gave the verdict, always `abandon-human`, because the model could not. */
  source: 'model' | 'synthetic';
  /** Why it is synthetic; or `RetryCap` on a model's verdict that could not be carried out. */
  cause?: string;
  /** The `HARNESS#MODEL` to go on with. */
  pair?: string;
  repair_plan?: string[];
  /** For `split`: a Run for each sub-task. */
  manifests?: object[];
}

/** `attempt` and `fix` count against `maxRetries`; any other is the reason with which the step fails. */
export const LEADS_TO: Record<Action, 'attempt' | 'fix' | 'NeedsHuman' | 'Split'> = {
  retry: 'attempt',
  'escalate-model': 'attempt',
  'switch-engine': 'attempt',
  split: 'Split',
  'abandon-human': 'NeedsHuman',
  'mechanical-fix': 'fix',
};

export const addsAttempt = ({ action, cause }: Diagnosis): boolean =>
  !cause && ['attempt', 'fix'].includes(LEADS_TO[action]);
