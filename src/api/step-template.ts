import { z } from 'zod';
import { name } from './fields.ts';
import { LIMITS } from './limits.ts';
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

const argument = z.strictObject({
  name: name.describe("The key in the template's `args` and in a step's `with`."),
  type: z.enum(['str', 'int', 'bool', 'list', 'enum']).optional().describe('The kind of value. Default: str.'),
  description: z.string().optional().describe('What the argument is for.'),
  required: z.boolean().optional().describe('Refuse a step that gives no value.'),
  default: z.unknown().optional().describe('The value when a step gives none.'),
  values: z.array(z.string()).optional().describe('The values of an `enum`.'),
});

const shared = Object.fromEntries(
  Object.entries(step.shape).filter(([field]) => !OF_THE_STEP.some((it) => it === field)),
) as Omit<typeof step.shape, (typeof OF_THE_STEP)[number]>;

export const stepTemplate = z.strictObject({
  ...shared,
  name: name.describe("Unique among the Workflow's step templates."),
  arguments: z.array(argument).max(LIMITS.arguments).optional().describe('What a step has to, or may, give in `with`.'),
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
