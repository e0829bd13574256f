import { expect, test } from 'vitest';
import { modelCatalog } from '../../../src/runner/agent/codex-models.ts';

const model = {
  slug: 'a',
  tool_mode: 'code_mode_only',
  max_context_window: 100,
  model_messages: { template: 'Plan.\n- Batch reads in one functions.exec call.\n- Use functions.exec_command.' },
};
const described = (inputTokens) => JSON.parse(modelCatalog(JSON.stringify({ models: [model] }), inputTokens)).models;

test("Codex's models call their tools directly, and are not told otherwise", () => {
  const model_messages = { template: 'Plan.\n- Use functions.exec_command.' };
  expect(described(undefined)).toMatchObject([{ ...model, tool_mode: 'direct', model_messages }]);
});

test("the installer's context window outranks the one that Codex knows", () => {
  expect(described(900)).toMatchObject([{ max_context_window: 900 }]);
});
