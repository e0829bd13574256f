import { SETTING_NAMES } from '../../api/settings.ts';
import type { Step } from '../../api/step.ts';
import type { StepKind } from './kind.ts';

/** Steps without a Pod have timeouts too, and `earlyPod` does no harm on them. */
const OF_A_POD = SETTING_NAMES.filter((name) => name !== 'timeoutSecs' && name !== 'earlyPod');

/** The fields that only a step with a Pod can use. */
export const COMMAND_FIELDS: Array<keyof Step> = [
  ...(['successExitCodes', 'mounts', 'packages'] as const),
  ...OF_A_POD,
  ...(['checkout', 'check', 'timeBudget', 'recover', 'artifacts', 'inputs', 'cachedPaths'] as const),
];

export const refusing = (fields: Array<keyof Step>, why: (field: string) => string) =>
  Object.fromEntries(fields.map((field) => [field, why(field)]));

export const noStreams = (why: string) => ({ stdout: why, stderr: why });

/** For the kinds whose work is done in attempts, which the engine retries and times out alike. */
export const IN_ATTEMPTS: StepKind['decisions'] = { next: () => 'attempt', deadline: () => undefined };
