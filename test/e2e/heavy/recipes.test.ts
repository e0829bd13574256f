import { test } from 'vitest';
import { implementsTicket } from '../support/recipes.ts';

// Claude Code is in test/e2e/long/recipes.test.ts.
test.for(['codex#gpt-6.2-sol', 'opencode#qwen3-coder'])(
  'implement-ticket plans, codes, fixes a failed check and shows its diff at the gate, with %s',
  (pair) => implementsTicket(pair),
);
