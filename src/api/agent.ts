import { z } from 'zod';
import { duration, name, objectName } from './fields.ts';
import { spiral } from './spiral.ts';

export const DEFAULT_CHECKOUT_PATH = 'repo';
/** Where in the workspace a checkout puts what it replaces, and how many such trees of each kind a folder keeps. */
export const SAVED_FOLDER = '.sluice-checkouts';
export const SAVED_TREES = 3;
export const RECOVERY_DEFAULTS = { maxDiagnoses: 2, maxRetries: 2, timeoutSecs: 300 };

/** Given to every agent that declares it, and served by the runner itself. */
export const POST_EXPERIENCE = 'post_experience';

/** The harnesses' own tools, by names that mean the same for all of them. */
export const BUILT_IN_TOOLS = ['shell', 'read', 'edit'] as const;

export const budget = z.strictObject({
  tokens: z.int().min(1).optional().describe('Input and output tokens together. Cached ones count once.'),
  costUsd: z.number().positive().optional().describe("US dollars, by the installer's prices."),
});
export type Budget = z.infer<typeof budget>;

const pairs = z.array(z.string()).max(20);

export const agent = z.strictObject({
  harness: z.string().describe("`HARNESS#MODEL`, from the installer's catalogue; a template."),
  prompt: z.string().describe('The task; a template.'),
  continue: name
    .optional()
    .describe(
      "An agent step, which may be this one. The prompt is the next message in the conversation of that step's latest visit, if it has had one.",
    ),
  instructions: z.string().optional().describe("Added to the system prompt, after the Workflow's; a template."),
  tools: z
    .array(z.string())
    .max(100)
    .optional()
    .describe(
      "All that it may use: `shell`, `read`, `edit`, `post_experience`, and the Workflow's `tools`. Default: none.",
    ),
  outputSchema: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('A JSON Schema for its verdict, which becomes `output`.'),
  effort: z
    .enum(['low', 'medium', 'high'])
    .optional()
    .describe("How much the model reasons before it answers. Default: the harness's choice for that model."),
  repositoryInstructions: z
    .boolean()
    .optional()
    .describe(
      "Whether the text of the checkout's AGENTS.md, or else CLAUDE.md, is added to the instructions. Default: false.",
    ),
  spiral: spiral.optional().describe('What to do when it keeps making the same tool calls with the same results.'),
  escalate: pairs.optional().describe('Stronger pairs, in order, that recovery may move to; templates.'),
  alternates: pairs.optional().describe('Other pairs that recovery may switch to; templates.'),
});

export const checkout = z.strictObject({
  url: z.string().describe('The git repository; a template.'),
  ref: z
    .string()
    .optional()
    .describe(
      "A branch, tag or commit; a template. A branch wins over a tag of its name. Default: the repository's HEAD.",
    ),
  branch: z.string().optional().describe('A local branch to create there; a template.'),
  path: z
    .string()
    .optional()
    .describe(`A folder below /workspace, where the step then runs; a template. Default: ${DEFAULT_CHECKOUT_PATH}.`),
  secretRef: z
    .strictObject({ name: objectName.describe('A Secret with `username`, `password` and optionally `host`.') })
    .optional()
    .describe(
      "The credential for cloning, offered only to the Secret's `host`, or else the URL's. The step never sees it.",
    ),
  depth: z.int().min(1).max(1_000_000).optional().describe('How many commits of history to fetch. Default: all.'),
  submodules: z.boolean().optional().describe('Whether to fetch submodules too, and theirs. Default: false.'),
});

export const timeBudget = z.strictObject({
  expectedSecs: duration.optional().describe('How long the work should take; a template.'),
  stuckSecs: duration.optional().describe('When it counts as stuck; a template.'),
});

export const recovery = z.strictObject({
  harness: z
    .string()
    .describe('The `HARNESS#MODEL` that diagnoses a failed attempt; a template over `args` and `run`.'),
  maxDiagnoses: z
    .int()
    .min(0)
    .max(100)
    .optional()
    .describe('How often the model is asked, in the whole Run. Default: 2.'),
  maxRetries: z
    .int()
    .min(0)
    .max(100)
    .optional()
    .describe('How many attempts its verdicts may add, in the whole Run. Default: 2.'),
  timeoutSecs: duration
    .optional()
    .describe('Seconds, or a template for them, that a diagnosis may take. Default: 300.'),
});
