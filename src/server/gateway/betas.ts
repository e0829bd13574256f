/**
 * Anthropic's betas that neither have the provider run a tool nor spend beyond what usage shows, without their dates.
 * A field whose beta is missing gets HTTP 400, so look for new ones whenever a harness is upgraded.
 */
const HARMLESS = new Set([
  'advanced-tool-use',
  'cache-diagnosis',
  'claude-code',
  'context-1m',
  'context-hint',
  'context-management',
  'effort',
  'extended-cache-ttl',
  'fine-grained-tool-streaming',
  'inline-tools',
  'interleaved-thinking',
  'mid-conversation-output-config',
  'mid-conversation-system',
  'mid-conversation-system-clear-at',
  'mid-conversation-tool-changes',
  'model-context-window-exceeded',
  'output-128k',
  'pdfs',
  'per-turn-control',
  'prompt-caching',
  'prompt-caching-scope',
  'redact-thinking',
  'structured-outputs',
  'task-budgets',
  'thinking-binding-controls',
  'thinking-display-updates',
  'thinking-resumption',
  'thinking-token-count',
  'timing',
  'token-efficient-tools',
  'tool-call-token',
  'tool-provenance',
  'tool-search-tool',
]);

/** Those of an `anthropic-beta` header that are passed on. `added` are the catalogue's, written whole. */
export const passedBetas = (header: string | string[] | undefined, added: string[] = []): string[] =>
  String(header ?? '')
    .split(',')
    .map((beta) => beta.trim())
    .filter((beta) => added.includes(beta) || HARMLESS.has(beta.replace(/-\d{4}-?\d\d-?\d\d$/, '')));
