import { z } from 'zod';

const input = z.strictObject({
  acknowledged: z.boolean().optional(),
  option: z.string().optional(),
  comment: z.string().optional(),
  by: z.string().optional(),
});

const result = z.strictObject({
  exitCode: z.int().min(0).max(255).optional(),
  /** For endings that Sluice imposes, such as `OOMKilled`. */
  reason: z.string().optional(),
  stdout: z.string().optional(),
  stderr: z.string().optional(),
  output: z.unknown().optional(),
  input: input.optional(),
  secs: z.number().min(0).optional(),
  /** Whether the agent gets into a spiral, halfway through its time. The step's `spiral` says what follows. */
  spiral: z.boolean().optional(),
  /** Recovery's verdict on this result: an object, or the model's raw answer. Default: `abandon-human`. */
  verdict: z.unknown().optional(),
  /** The exit code of the check after a `mechanical-fix`. Default: 0. */
  fixExitCode: z.int().min(0).max(255).optional(),
  /** The exit code of cloning, for a step with a `checkout`. Default: 0. */
  checkoutExitCode: z.int().min(0).max(255).optional(),
  /** Whether this result leaves no repository to diagnose. */
  checkoutGone: z.boolean().optional(),
});
export type Scripted = z.infer<typeof result>;

/** `attempts` has one entry an attempt, the last repeating; without it every attempt gets the same result. */
const attempted = result.extend({ attempts: z.array(result).optional() });

/** For a `forEach`, `items` has one entry an item, the last repeating; without it every item gets the visit's own. */
const scripted = attempted.extend({ items: z.array(attempted).optional() });

export const scenario = z.strictObject({
  arguments: z.record(z.string(), z.unknown()).optional(),
  /** One entry a visit; the last repeats. */
  steps: z.record(z.string(), z.array(scripted)).optional(),
});
export type Scenario = z.infer<typeof scenario>;
