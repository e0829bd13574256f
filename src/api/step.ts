import { z } from 'zod';
import { agent, budget, checkout, timeBudget } from './agent.ts';
import { artifactFields } from './artifacts.ts';
import { cachedPathFields } from './cached-paths.ts';
import { show } from './evidence.ts';
import { duration, name, objectName } from './fields.ts';
import { leaseClaims } from './lease.ts';
import { LIMITS } from './limits.ts';
import { stepSettings } from './settings.ts';
import { useFields } from './uses.ts';

export const DEFAULT_MAX_VISITS = 20;
export const DEFAULT_TIMEOUT_SECS = 3600;
export const DEFAULT_PARALLELISM = 10;
export const DEFAULT_CACHE_TTL_SECS = 7 * 24 * 3600;

const principals = z.array(z.string().min(1).max(256)).max(50);

export const approvers = z.strictObject({
  users: principals.optional().describe('User names, as the API server authenticates them.'),
  groups: principals.optional().describe('Groups whose members may answer.'),
});

const gateOption = z.strictObject({
  name: name.describe('What a person answers; letter case does not matter.'),
  rejects: z
    .boolean()
    .optional()
    .describe('Whether this answer counts as a rejection, or else as an approval. It has to be given.'),
});

const gate = z.strictObject({
  question: z.string().describe('What to ask; a template.'),
  show,
  options: z.array(gateOption).max(20).optional().describe('Answers besides `approve` and `reject`.'),
  approvers: approvers.optional().describe('Who may answer. Default: anyone who may patch the Run.'),
  allowSubmitter: z
    .boolean()
    .optional()
    .describe('Whether the user who created the Run, or whose event started it, may answer. Default: true.'),
});
export type Gate = z.infer<typeof gate>;

const retry = z.strictObject({
  limit: z.int().min(0).max(LIMITS.retries).describe('How many more attempts follow a failed first one.'),
  backoffSecs: duration.optional().describe('Seconds, or a template for them, between attempts. Default: 0.'),
  factor: z.number().min(1).max(100).optional().describe('What each further pause is multiplied by. Default: 1.'),
  maxBackoffSecs: duration.optional().describe('Seconds, or a template for them, that a pause lasts at most.'),
  when: z
    .string()
    .optional()
    .describe("A condition on a failed attempt's result. Where it is false there is no retry."),
});

const subgraph = z.strictObject({
  workflow: objectName.describe(
    'A Workflow in the same namespace, or else in the library namespace. It is pinned together with this one.',
  ),
  arguments: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('Its arguments. Every string is a template; a lone `{{ }}` keeps its type, and passes a directory on.'),
});

const wait = z.strictObject({
  secs: duration.optional().describe('Seconds, or a template for them.'),
  until: z
    .string()
    .optional()
    .describe('An RFC 3339 time, or a template for one. A time in the past ends the wait at once.'),
});

const forEach = z.strictObject({
  items: z
    .union([z.string(), z.array(z.unknown())])
    .optional()
    .describe('A list, or a template that gives one.'),
  matrix: z
    .union([z.string(), z.record(z.string(), z.unknown())])
    .optional()
    .describe('In place of `items`: a map of lists, whose every combination is an item. Templates may give either.'),
  exclude: z
    .array(z.record(z.string(), z.unknown()))
    .max(LIMITS.exclusions)
    .optional()
    .describe('Leaves out the combinations that have all the values of one of these.'),
  failFast: z.boolean().optional().describe('Stop the other items once the step can no longer succeed.'),
  parallelism: z.int().min(1).optional().describe(`How many items run at once. Default: ${DEFAULT_PARALLELISM}.`),
  minSuccess: z.int().min(0).optional().describe('How many items have to succeed. Default: all.'),
});

const cache = z.strictObject({
  key: z.string().describe("A template for what the result depends on besides the step's own definition and inputs."),
  ttlSecs: duration
    .optional()
    .describe('Seconds, or a template for them, for which a result is reused. Default: 7 days.'),
});

/** A step has exactly one of these. src/workflow/kinds/ has a module for each. */
const kindFields = {
  script: z.string().optional().describe('A template for a script, run under `sh -e` or its own `#!` line.'),
  agent: agent.optional().describe('A coding agent. Its final message is `stdout`, its verdict `output`.'),
  gate: gate.optional().describe('A question for a person. An open gate holds no Pod.'),
  subgraph: subgraph
    .optional()
    .describe("Runs another Workflow as a child Run. Its `outputs` become the step's `output`."),
  wait: wait.optional().describe('Succeeds once `secs` have passed, or `until` has come. It holds no Pod.'),
};
export type KindName = keyof typeof kindFields;
export const STEP_KINDS = Object.keys(kindFields) as KindName[];

export const step = z.strictObject({
  name: name.describe('Unique within the Workflow.'),
  description: z.string().optional().describe('What the step is for.'),
  ...kindFields,
  if: z
    .string()
    .optional()
    .describe(
      'A condition over `args`, `steps` and `run`. When it is false the step is passed over, and `next` followed.',
    ),
  next: z.array(z.string()).optional().describe('Steps that follow a success of this one.'),
  successExitCodes: z
    .array(z.int().min(0).max(255))
    .optional()
    .describe('Exit codes besides 0 that count as success. Conditions still see the real code.'),
  alwaysRun: z.boolean().optional().describe('Run even after an upstream failure, a cancel or a timeout.'),
  supersedes: z.array(z.string()).optional().describe('Steps whose failure is retired when this one exits 0.'),
  join: z
    .enum(['any', 'all'])
    .optional()
    .describe('With `all`, skip the step unless every incoming edge was followed. Default: any.'),
  mounts: z
    .record(z.string(), z.enum(['ro', 'none']))
    .optional()
    .describe("Narrows this step's access to directory arguments, by argument name."),
  maxVisits: z
    .int()
    .min(1)
    .max(LIMITS.visits)
    .optional()
    .describe(`How often a loop may pass through the step. Default: ${DEFAULT_MAX_VISITS}.`),
  retry: retry.optional().describe('Further attempts within a visit, each in a fresh Pod.'),
  leases: leaseClaims
    .optional()
    .describe('Held from before the first attempt until the last has stopped; with `forEach`, by each item.'),
  forEach: forEach.optional().describe('Does the work once for each item, which templates see as `item`.'),
  cache: cache
    .optional()
    .describe('Reuses a successful result from this namespace. The step gets shared volumes read-only.'),
  packages: z
    .array(z.string())
    .max(100)
    .optional()
    .describe("Nix store paths from the Workflow's flake, put on the step's PATH."),
  budget: budget.optional().describe("What the step's models may spend over all of its visits, items and attempts."),
  checkout: checkout.optional().describe('A repository to work in. A retry starts from it as the visit found it.'),
  check: z
    .string()
    .optional()
    .describe("A script that runs after the step's own work, and fails the attempt if it fails."),
  timeBudget: timeBudget
    .optional()
    .describe(
      'Sets the watchdog, in place of `timeoutSecs`, to the larger of `stuckSecs` and 1.5 times `expectedSecs`.',
    ),
  recover: z.boolean().optional().describe("Have the Workflow's `recovery` diagnose a failed attempt."),
  ...artifactFields,
  ...useFields,
  ...cachedPathFields,
  ...stepSettings,
});
export type Step = z.infer<typeof step>;

/** Every answer that a gate takes. Validation requires `rejects`, but a Run that was pinned without it approves. */
export function optionsOf({ options = [] }: Gate): Array<{ name: string; rejects: boolean }> {
  const own = options.map((option) => ({ name: option.name, rejects: option.rejects ?? false }));
  const standard = [
    { name: 'approve', rejects: false },
    { name: 'reject', rejects: true },
  ];
  return [...standard, ...own.filter((option) => !standard.some((it) => it.name === option.name.toLowerCase()))];
}
