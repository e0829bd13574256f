import { describe, expect, test } from 'vitest';
import { begin } from '../../../src/engine/state.ts';
import { projectStatus } from '../../../src/engine/status.ts';
import { attemptOf } from '../../../src/engine/tasks.ts';
import { advanceRun } from '../../../src/evaluation/advance-run.ts';
import { prepareStart } from '../../../src/evaluation/start.ts';
import { replay } from '../../../src/simulation/replay.ts';
import { offerOf } from '../../../src/workflow/tools.ts';
import { ofType, sandbox } from './support.ts';

const ports = { sandbox, readStream: async () => '', experiences: async () => [{ text: 'Lint first.' }] };

const push = {
  name: 'push',
  description: 'Pushes.',
  arguments: [
    { name: 'branch', required: true },
    { name: 'depth', type: 'int', default: 1 },
  ],
  env: { TO: '{{ args.remote }}/{{ args.branch }}/{{ args.depth }}' },
  script: 'true',
};

/** A Run whose agent `a` has just begun, which the test then tells what happens. */
async function running(fields = {}, rest = {}) {
  const workflow = {
    arguments: [{ name: 'remote', default: 'origin' }],
    tools: [push, { ...push, name: 'wipe' }],
    steps: [
      { name: 'a', agent: { harness: 'h#m', prompt: '{{ experiences[0].text }}', tools: ['push'] }, ...fields },
      { name: 'report', script: 'true', alwaysRun: true },
    ],
    ...rest,
  };
  const events = [{ ...(await prepareStart({ name: 'r', namespace: 'n', uid: 'u' }, workflow, {}, sandbox)), at: 0 }];
  const state = begin(events[0]);
  async function tell(...facts) {
    const news = (await Array.fromAsync(advanceRun(state, facts, ports, () => 0))).flat();
    events.push(...news);
    return news;
  }
  const attempt = (key) => attemptOf(state.tasks.get(key));
  const start = (key) => tell({ type: 'AttemptStarted', ...attempt(key), worker: key, process: '' });
  await tell();
  await start('a');
  return {
    state,
    events,
    start,
    end: (key, exitCode = 0, reason = '') =>
      tell({ type: 'AttemptEnded', ...attempt(key), result: { exitCode, reason } }),
    call: (tool, given) => tell({ type: 'ToolCalled', step: 'a', visit: 1, call: 1, id: 'c', tool, arguments: given }),
    spend: (costUsd = 0.25) =>
      tell({
        type: 'ModelCalled',
        ...attempt('a'),
        id: String(events.length),
        tokens: { input: 1, cacheRead: 2, cacheWrite: 3, output: 4 },
        costUsd,
      }),
  };
}

test("a prompt sees the namespace's experiences", async () => {
  expect((await running()).state.tasks.get('a').inputs.agent.prompt).toBe('Lint first.');
});

describe('spending', () => {
  test('adds up over attempts and diagnoses', async () => {
    const run = await running({ recover: true, retry: { limit: 1 } }, { recovery: { harness: 'h#doctor' } });
    for (const _ of ['first', 'second']) {
      await run.spend();
      await run.end('a', 1);
      await run.start('a');
    }
    expect(await run.spend()).toMatchObject([{ stage: 'diagnose' }]);
    expect(projectStatus(run.state).usage).toEqual({ tokens: 30, costUsd: 0.75 });
  });

  test.each([
    ["the Workflow's tokens", {}, { budget: { tokens: 20 } }],
    ["the Workflow's dollars", {}, { budget: { tokens: 1000, costUsd: 0.5 } }],
    ["the step's tokens", { budget: { tokens: 11 } }, {}],
  ])('%s stops the Run, with no retry and with its report', async (_, fields, rest) => {
    const run = await running({ retry: { limit: 3 }, ...fields }, rest);
    expect(ofType(await run.spend(), 'RunStopping')).toEqual([]);
    expect(ofType(await run.spend(), 'AttemptStopping')).toHaveLength(1);
    await run.end('a', 143, 'Cancelled');
    await run.start('report');
    expect((await run.end('report')).at(-1)).toMatchObject({ phase: 'Failed', reason: 'BudgetExceeded' });
    expect(ofType(run.events, 'AttemptQueued').map(({ step }) => step)).toEqual(['a', 'report']);
    expect((await replay(run.events, ports)).divergence).toBeUndefined();
  });
});

describe('a capsule call', () => {
  const resultOf = ({ state }) => state.tasks.get('a').calls.results.get('c');

  test("runs once with its own arguments and the Workflow's, whatever the step's rules", async () => {
    const run = await running({ retry: { limit: 1 }, successExitCodes: [3] });
    await run.call('push', { branch: 'x' });
    expect(run.state.tasks.get('a:1').inputs.env).toEqual({ TO: 'origin/x/1' });
    await run.start('a:1');
    await run.end('a:1', 3);
    expect(resultOf(run)).toEqual({ exitCode: 3, reason: 'NonZeroExit' });
    expect([...run.state.tasks.keys()]).toEqual(['a']);
  });

  test.each([
    ['wipe', { branch: 'x' }, 'no tool "wipe"'],
    ['push', {}, '"branch" is missing'],
    ['push', { branch: 'x', depth: 'deep' }, 'depth: Expected a whole number'],
    ['push', { branch: 'x', remote: 'other' }, 'Unknown argument "remote"'],
  ])('of %s with %j is refused without a Pod, and the agent goes on', async (tool, given, says) => {
    const run = await running();
    expect(ofType(await run.call(tool, given), 'AttemptQueued')).toEqual([]);
    expect(resultOf(run).message).toContain(says);
    expect(run.state.tasks.get('a').phase).toBe('Running');
  });

  test('is stopped when its agent ends, before the visit does', async () => {
    const run = await running();
    await run.call('push', { branch: 'x' });
    await run.start('a:1');
    expect(await run.end('a')).toMatchObject([{ type: 'AttemptEnded' }, { type: 'AttemptStopping', call: 1 }]);
    const types = (await run.end('a:1', 143, 'Cancelled')).map(({ type }) => type);
    expect(types.slice(1, 3)).toEqual(['CallEnded', 'VisitEnded']);
    expect((await replay(run.events, ports)).divergence).toBeUndefined();
  });

  test('is offered with its types', () => {
    expect(offerOf(push).inputSchema).toEqual({
      type: 'object',
      properties: { branch: { type: 'string' }, depth: { type: 'integer', default: 1 } },
      required: ['branch'],
      additionalProperties: false,
    });
  });
});
