import { expect } from 'vitest';
import { shellCall } from './models.ts';

/** Each real harness, with the name of its shell tool and a turn that calls it. */
export const HARNESSES = ['claude-code#claude-opus-5-6', 'codex#gpt-6.2-sol', 'opencode#qwen3-coder'].map((harness) => {
  const [name] = harness.split('#');
  return { harness, name, tool: shellCall(name, '').calls[0].tool, shell: (command) => shellCall(name, command) };
});

/** Makes sure that a request's messages have each of these texts once, in this order. */
export function expectHistory({ body }, texts) {
  const history = JSON.stringify(body.messages ?? body.input);
  expect(history.match(new RegExp(texts.map(RegExp.escape).join('|'), 'g')), history).toEqual(texts);
}

/** Waits for a Run to succeed. If it does not, the error has what its agents logged. */
export async function succeeds(run, steps) {
  const { phase, message } = await run.finished();
  const logs = phase === 'Succeeded' ? [] : await Promise.all(steps.map((step) => run.logs(step).catch(String)));
  expect(phase, `${message}\n${JSON.stringify(logs, null, 1)}`).toBe('Succeeded');
}
