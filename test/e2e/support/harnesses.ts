import { expect } from 'vitest';
import { requestsFor, script, settingsIn, shellCall } from './models.ts';
import { startRun } from './runs.ts';

const SHELL = { 'claude-code': ['Bash'], codex: ['exec_command', 'write_stdin'], opencode: ['bash'] };

/** Runs one agent against these turns, and gives its result and what the provider got. */
export async function runAgent(namespace, name, harness, turns, fields = {}) {
  const model = script(turns);
  // A harness that shortens its conversation drops the prompt.
  const agent = { harness, prompt: model.marker, instructions: model.marker, ...fields };
  const run = await startRun(namespace, name.replace(/\W/g, '-'), { steps: [{ name: 'work', agent }] });
  await run.finished();
  const [{ result }] = await run.events('AttemptEnded');
  return { result, requests: await requestsFor(model) };
}

/**
 * Checks that a pair has its shell and no more, and keeps to its effort and limits. `effort` is undefined for a model that
 * takes none. The third answer reports `input` tokens, after which only a window of a million has room left.
 */
export async function keepsToSettings(namespace, [pair, effort, maxOutput, input]) {
  const [harness] = pair.split('#');
  // On a busy node OpenCode can lose what a command prints just before it ends.
  const run = (n) => shellCall(harness, `echo "ran $((${n} * 7))"; sleep 1`);
  const turns = [run(6), run(7), { ...run(8), usage: { input } }, { text: 'Finished.' }];
  const fields = { tools: ['shell'], effort: effort ?? 'low' };
  const { result, requests } = await runAgent(namespace, pair, pair, turns, fields);

  expect([result.reason, result.message, result.agent.toolCalls]).toEqual(['', undefined, { shell: 3 }]);
  expect(requests[0].tools.toSorted()).toEqual(SHELL[harness]);
  expect(settingsIn(requests[0])).toEqual({ effort, maxOutput });
  expect(JSON.stringify(requests)).toMatch(/ran (42|49|56)/);
  expect(requests.length > turns.length, 'it asks for a summary').toBe(input < 600_000);
}
