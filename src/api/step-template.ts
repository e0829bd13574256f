import { z } from 'zod';
import { name } from './fields.ts';
import { LIMITS } from './limits.ts';
import { ownArgument } from './own-argument.ts';
import { type Step, step } from './step.ts';

export const MOST_STEP_TEMPLATES = 50;

/** These say where a step stands in one Workflow, or come from its flake, so only the step itself has them. */
export const OF_THE_STEP = [
  'next',
  'if',
  'alwaysRun',
  'supersedes',
  'join',
  'maxVisits',
  'packages',
  'uses',
  'with',
] as const;

const shared = Object.fromEntries(
  Object.entries(step.shape).filter(([field]) => !OF_THE_STEP.some((it) => it === field)),
) as Omit<typeof step.shape, (typeof OF_THE_STEP)[number]>;

export const stepTemplate = z.strictObject({
  ...shared,
  name: name.describe("Unique among the Workflow's step templates."),
  arguments: z
    .array(ownArgument)
    .max(LIMITS.arguments)
    .optional()
    .describe('What a step has to, or may, give in `with`.'),
});
export type StepTemplate = z.infer<typeof stepTemplate>;

export const stepTemplates = z
  .array(stepTemplate)
  .max(MOST_STEP_TEMPLATES)
  .optional()
  .describe('Steps to reuse by `uses`. Each has `arguments` and the fields of a step, but for those that route it.');

/** What a step has from its template. Only pinning adds this, so users cannot write it. */
export interface Origin {
  arguments: NonNullable<StepTemplate['arguments']>;
  /** As `script`, or `env.NAME` for the maps that merge by name. */
  fields: string[];
  /** Whether the template is in the library namespace, and not in the Run's. */
  isShared?: true;
}

export type ExpandedStep = Step & { origin?: Origin };
