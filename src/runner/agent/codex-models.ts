import { z } from 'zod';

/** Prints what Codex knows about OpenAI's models. */
export const LIST_MODELS = ['codex', 'debug', 'models', '--bundled'];

/** Lines of a model's system prompt that tell it to use the tool for JavaScript, which it will not have. */
const CODE_MODE_ADVICE = /^.*functions\.exec\b.*\n?/gm;

const listing = z.looseObject({ models: z.array(z.looseObject({})) });

const withoutAdvice = (_key: string, value: unknown): unknown =>
  typeof value === 'string' && value.includes('functions.exec') ? value.replace(CODE_MODE_ADVICE, '') : value;

/**
 * Left alone, Codex has most models call their tools from JavaScript. That takes a further program, hides single tools
 * from the runner, and uses a form of request that only OpenAI's own servers take.
 */
const DIRECT_TOOLS = {
  tool_mode: 'direct',
  use_responses_lite: false,
  supports_search_tool: false,
  multi_agent_version: null,
  experimental_supported_tools: [],
};

/** Turns the output of LIST_MODELS into the file for `model_catalog_json`. */
export function modelCatalog(listed: string, inputTokens: number | undefined): string {
  const { models, ...rest } = listing.parse(JSON.parse(listed, withoutAdvice));
  const window = inputTokens && { max_context_window: inputTokens };
  return JSON.stringify({ ...rest, models: models.map((model) => ({ ...model, ...DIRECT_TOOLS, ...window })) });
}
