import { z } from 'zod';
import { didYouMean } from './suggest.ts';

const APIS = ['anthropic-messages', 'openai-responses', 'openai-chat'] as const;

const APIS_SPOKEN = new Map<string, readonly string[]>([
  ['claude-code', ['anthropic-messages']],
  ['codex', ['openai-responses']],
  ['opencode', APIS],
]);

const ALL_NAMESPACES = '*';

export const lacksNamespaces = (model: string): string =>
  `The model "${model}" in agents.models does not say who may spend on its key. Add "namespaces: [team-a, team-b]" to it, or "namespaces: ['${ALL_NAMESPACES}']" for every namespace.`;

const provider = z.strictObject({
  name: z.string(),
  api: z.enum(APIS),
  /** Up to, but without, `/v1`, or else up to `path`. */
  baseUrl: z
    .string()
    .regex(/^https?:\/\/[^\s?#@]+$/)
    .refine((url) => URL.canParse(url), 'is not a URL'),
  /** What follows `baseUrl`, in place of the API's usual path. It may have a query. */
  path: z
    .string()
    .regex(/^\/[^\s#]*$/, 'must begin with "/", and have no space or "#"')
    .optional(),
  /** In the operator's namespace. A provider without one is called without a key. */
  keySecret: z.strictObject({ name: z.string().min(1), key: z.string().default('key') }).optional(),
  /** In place of the API's usual header. `authorization` gets `Bearer KEY`, and any other the key alone. */
  keyHeader: z
    .string()
    .regex(/^[A-Za-z0-9_-]+$/, 'must be the name of a header, such as api-key')
    .optional(),
  /** The field in which an `openai-chat` provider takes the limit on output. */
  maxTokensField: z.enum(['max_tokens', 'max_completion_tokens']).optional(),
  /** Values of `anthropic-beta` to pass on, besides those that the gateway knows. */
  betas: z.array(z.string().regex(/^[\w.-]+$/, 'must be the name of one beta')).optional(),
});
export type Provider = z.infer<typeof provider>;

/** US dollars per million tokens. Cached tokens without a price of their own cost as much as input. */
const rates = z.strictObject({
  input: z.number().min(0),
  output: z.number().min(0),
  cacheRead: z.number().min(0).optional(),
  cacheWrite: z.number().min(0).optional(),
  /** For writes that are kept for an hour. Default: twice `input`. */
  cacheWrite1h: z.number().min(0).optional(),
});

const price = rates.extend({
  /** The prices of a whole call whose input, cached or not, is more than `aboveTokens`. */
  longContext: rates.extend({ aboveTokens: z.int().positive() }).optional(),
});
export type Price = z.infer<typeof price>;

const DEFAULT_OUTPUT_TOKENS = 32_000;

const modelEntry = z.strictObject({
  /** As the provider knows it. */
  name: z.string(),
  provider: z.string(),
  harnesses: z.array(z.string()),
  price: price.optional(),
  /** Required, but by `catalogue` and the chart's templates, which can say what to write. */
  namespaces: z
    .array(z.string().regex(/^(\*|[a-z0-9-]+)$/, 'must be the name of a namespace, or "*" for all'))
    .optional(),
  /** The most that one call may ask for, which bounds the overshoot of a budget. */
  maxOutputTokens: z.int().positive().optional(),
  /** The context window, output included. A harness shortens its conversation before that is full. */
  contextTokens: z.int().positive().optional(),
});

// A harness keeps room for a whole answer, so in a small window the usual default would leave none for the conversation.
const model = modelEntry.transform(({ maxOutputTokens, ...rest }) => ({
  ...rest,
  maxOutputTokens: maxOutputTokens ?? Math.min(DEFAULT_OUTPUT_TOKENS, Math.ceil((rest.contextTokens ?? Infinity) / 4)),
}));
export type Model = z.infer<typeof model>;

const entries = z.strictObject({
  image: z.string().default('').describe('The image of agent steps that name none. It has the harnesses.'),
  providers: z
    .array(provider)
    .default([])
    .describe('Each as `{ name, api, baseUrl, keySecret: { name, key }, path, keyHeader, maxTokensField, betas }`.'),
  models: z
    .array(model)
    .default([])
    .describe('Each as `{ name, provider, harnesses, price, namespaces, maxOutputTokens, contextTokens }`.'),
  harnesses: z
    .array(z.strictObject({ name: z.string().regex(/^[^#]+$/), command: z.array(z.string()).min(1) }))
    .default([])
    .describe('Further harnesses, each as `{ name, command }`.'),
  defaultBudget: z
    .strictObject({
      tokens: z.int().min(0).default(50_000_000),
      costUsd: z.number().min(0).default(50),
    })
    .prefault({})
    .describe('For each Run that has no budget, nor one from its Workflow. 0 sets no limit.'),
  timeBudgetFloor: z
    .number()
    .min(1)
    .default(1.5)
    .describe('A step with a `timeBudget` gets at least this many times its expected time.'),
});
export type Catalogue = z.infer<typeof entries>;

function mistakesOf(model: Model, { providers, harnesses }: Catalogue): string[] {
  const api = providers.find(({ name }) => name === model.provider)?.api;
  if (!api) return [`The model "${model.name}" names the provider "${model.provider}", which is not listed.`];
  if (model.maxOutputTokens * 2 > (model.contextTokens ?? Infinity)) {
    return [
      `The maxOutputTokens of the model "${model.name}" leave too little room for a conversation. Lower them to half of its contextTokens, or less.`,
    ];
  }
  const added = harnesses.map(({ name }) => name);
  return model.harnesses
    .filter((harness) => !added.includes(harness) && !APIS_SPOKEN.get(harness)?.includes(api))
    .map((harness) =>
      APIS_SPOKEN.has(harness)
        ? `The harness "${harness}" does not speak ${api}, the API of the model "${model.name}".`
        : `The model "${model.name}" names the harness "${harness}", which is neither built in nor listed.`,
    );
}

function misplacedIn({ name, api, keySecret, keyHeader, maxTokensField, betas }: Provider): string[] {
  const faults = [
    keyHeader && !keySecret && 'has a keyHeader but no key. Add a keySecret, or remove keyHeader',
    maxTokensField && api !== 'openai-chat' && 'has a maxTokensField, which only openai-chat takes. Remove it',
    betas && api !== 'anthropic-messages' && 'has betas, which only anthropic-messages takes. Remove them',
  ];
  return faults.flatMap((fault) => (fault ? `The provider "${name}" ${fault}.` : []));
}

function repeatsOf({ providers, harnesses }: Catalogue): string[] {
  return [providers, harnesses].flatMap((list) =>
    list
      .filter(({ name }, index) => list.findIndex((other) => other.name === name) < index)
      .map(({ name }) => `"${name}" is listed twice.`),
  );
}

export const catalogue = entries.superRefine((given, context) => {
  const unrestricted = given.models.filter((one) => !one.namespaces).map(({ name }) => lacksNamespaces(name));
  const mistakes = [
    ...repeatsOf(given),
    ...given.providers.flatMap(misplacedIn),
    ...unrestricted,
    ...given.models.flatMap((one) => mistakesOf(one, given)),
  ];
  for (const message of mistakes) context.addIssue({ code: 'custom', message });
});

export interface Pair {
  harness: string;
  model: Model;
  provider: Provider;
  /** For a harness that is not built in. */
  command?: string[];
}

export function pairsOf({ models, providers, harnesses }: Catalogue, namespace: string): Map<string, Pair> {
  const allowed = models.filter(
    ({ namespaces = [] }) => namespaces.includes(namespace) || namespaces.includes(ALL_NAMESPACES),
  );
  const pairs = allowed.flatMap((model) => {
    const provider = providers.find(({ name }) => name === model.provider);
    const commandOf = (harness: string) => harnesses.find(({ name }) => name === harness)?.command;
    return provider
      ? model.harnesses.map((harness) => ({ harness, model, provider, command: commandOf(harness) }))
      : [];
  });
  return new Map(pairs.map((pair) => [`${pair.harness}#${pair.model.name}`, pair]));
}

/** The pair that `HARNESS#MODEL` names, or why a Run cannot use it. */
export function findPair(pairs: Map<string, Pair>, written: string, hasCostBudget: boolean): Pair | { error: string } {
  const pair = pairs.get(written);
  const quoted = JSON.stringify(written.slice(0, 200));
  if (!pair) {
    const offer = pairs.size > 0 ? ` It has ${[...pairs.keys()].slice(0, 12).join(', ')}.` : ' It is empty.';
    return {
      error: `${quoted} is not in the catalogue for this namespace.${didYouMean(written, pairs.keys()) || offer}`,
    };
  }
  if (hasCostBudget && !pair.model.price) {
    return {
      error: `${quoted} has no price in the catalogue, so it cannot run under a costUsd budget. Use a token budget.`,
    };
  }
  return pair;
}
