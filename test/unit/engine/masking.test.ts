import { describe, expect, test } from 'vitest';
import { apply } from '../../../src/engine/apply.ts';
import { begin } from '../../../src/engine/state.ts';
import { streamsRead } from '../../../src/evaluation/readers.ts';
import { prepareStart } from '../../../src/evaluation/start.ts';
import { commandOf } from '../../../src/reconcilers/run/runners/commands.ts';
import { readable } from '../../../src/server/records/readable.ts';
import { play } from '../../../src/simulation/play.ts';
import { replay, replayEdited } from '../../../src/simulation/replay.ts';
import { ofType, sandbox, workflow } from './support.ts';

const SECRET = '31415926';
const run = { name: 'run', namespace: 'team', uid: 'u' };
const asServed = {
  sandbox,
  readStream: async (worker, stream) => (worker === 'a' && stream === 'stdout' ? '***' : ''),
};

/** Step `a` prints the secret. `served` is what a reader of the record gets, and never has it. */
async function played(spec, failing = undefined) {
  const commands = {};
  const { events, state } = await play(await prepareStart(run, spec, {}, sandbox), {
    ...asServed,
    readUnmasked: async (...wanted) => {
      const isMasked = (await asServed.readStream(...wanted)) !== '';
      return { text: isMasked ? SECRET : '', secrets: isMasked ? [SECRET] : [] };
    },
    outcomeOf: ({ step, stage }) => {
      const input = step === 'gate' ? { acknowledged: true, option: 'approve', comment: '', by: 'me' } : undefined;
      return { result: { exitCode: step === failing && !stage ? 1 : 0, reason: '', worker: step, input }, ms: 1 };
    },
  });
  const folded = begin(events[0]);
  for (const event of events.slice(1)) {
    apply(folded, event);
    if (event.type === 'AttemptStarted')
      commands[event.step] ??= commandOf(folded, folded.tasks.get(event.step), undefined);
  }
  const served = JSON.parse(JSON.stringify(readable({ events, more: false }))).events;
  expect(JSON.stringify(served)).not.toMatch(/3141|5926/);
  return { served, commands, ending: state.ending, ran: ofType(events, 'VisitStarted').map(({ step }) => step) };
}

describe('a stream with a masked value', () => {
  test('is real to `if` and `retry.when`, and masked in what they leave in the record', async () => {
    const a = { retry: { limit: 1, when: 'stdout.len() == 8' } };
    const fields = { a, b: { if: 'steps.a.stdout.sub_string(0, 4) == "***"' } };
    const spec = workflow(['a -> b if exit_code == 1'], fields);
    const { served } = await played(spec, 'a');
    expect(ofType(served, 'StepConditionEvaluated')).toMatchObject([
      { field: 'retry.when', result: true, masked: true, values: [{ value: '3' }] },
      { field: 'if', result: false, masked: true, values: [{ value: '"***"' }] },
    ]);
    expect((await replay(served, asServed)).divergence).toBeUndefined();
    expect((await replayEdited(served, spec, asServed)).differences).toEqual([]);
  });

  test('is real to conditions, masked in their explanations, and no difference to replay', async () => {
    const spec = workflow([
      'a -> b if parse_int(stdout) > 30000000',
      'a -> c if stdout.sub_string(0, 4) == "***"',
      'a -> d if exit_code == 0',
    ]);
    const { served, ran } = await played(spec);
    expect(ran).toEqual(['a', 'b', 'd']);
    const [{ verdicts }] = ofType(served, 'ConditionsEvaluated');
    expect(verdicts.map(({ masked }) => masked)).toEqual([true, true, undefined]);
    expect(verdicts[1].values).toMatchObject([{ value: '"***"' }]);
    expect((await replay(served, asServed)).divergence).toBeUndefined();
    expect((await replayEdited(served, spec, asServed)).differences).toEqual([]);
  });

  test.each([
    ['parse_int(stdout + "x") > 0', '***x'],
    ['stdout != "***" && parse_int(stdout + "x") > 0', 'could quote a masked value'],
  ])('stays out of the error of %s', async (condition, told) => {
    const { served, ending } = await played(workflow([`a -> b if ${condition}`]));
    expect(ending.message).toContain(told);
    expect((await replay(served, asServed)).divergence).toBeUndefined();
  });

  test("is real in a command, and masked in its record, in a gate's question and in recovery's brief", async () => {
    const b = {
      script: 'use {{ steps.a.stdout }}',
      check: 'test {{ steps.a.stdout | reverse }}',
      env: { PART: '{{ steps.a.stdout | truncate(4, true, "") }}' },
      recover: true,
    };
    const fields = { b, gate: { gate: { question: 'Use {{ steps.a.stdout }}?' } } };
    const spec = workflow(['a -> gate', 'gate -> b'], fields, { recovery: { harness: 'h#m' } });
    const { served, commands } = await played(spec, 'b');
    expect(commands.b).toMatchObject({ env: { PART: '3141' }, script: expect.stringContaining(SECRET) });
    expect(commands.b.mask.secrets).toEqual([SECRET]);
    expect(commands.b.check.script).toContain('62951413');
    const [, gate, shown] = ofType(served, 'InputsRendered').map(({ inputs }) => inputs);
    expect([gate.question, shown.env]).toEqual(['Use ***?', { PART: '***' }]);
    expect(ofType(served, 'Briefed')[0].prompt).toContain('***');
    expect((await replay(served, asServed)).divergence).toBeUndefined();
  });

  test('hides a whole script that renders only from the real text', async () => {
    const script = '{% if steps.a.stdout == "***" %}{{ steps.a.output.absent }}{% endif %}use {{ steps.a.stdout }}';
    const { served, commands } = await played(workflow(['a -> b'], { b: { script } }));
    expect(commands.b.script).toContain(SECRET);
    expect(ofType(served, 'InputsRendered')[1].inputs.script).toBe('***');
  });

  test("stays out of a template's error", async () => {
    const failing = '{{ steps.a.output[steps.a.stdout] }}';
    const inStep = await played(workflow(['a -> b'], { b: { timeoutSecs: '{{ steps.a.stdout }}x' } }));
    expect(inStep.ending.message).toContain('"***x" is not a whole number');
    const inOutputs = await played(workflow([], { a: {} }, { outputs: { it: failing } }));
    expect(ofType(inOutputs.served, 'OutputsRendered')[0].error).toContain('outputs.it');
  });
});

test.each([
  ['nothing', workflow(['a -> b if exit_code == 0'], { b: { script: 'x {{ steps.a.output }}' } }), []],
  ['its condition', workflow(['a -> b if stderr == ""']), ['stderr']],
  ["another step's condition", workflow(['a -> b', 'b -> c if stdout == ""']), []],
  ['a condition that it supersedes', workflow(['b -> c if stdout == ""'], { a: { supersedes: ['b'] } }), ['stdout']],
  ['a template', workflow(['a -> b'], { b: { env: { A: '{{ steps.a.stdout }}' } } }), ['stdout']],
  ['a template about another step', workflow(['a -> b', 'b -> c'], { c: { script: '{{ steps.b.stdout }}' } }), []],
  ['a template about any step', workflow(['a -> b'], { b: { script: '{{ steps[from[0]].stderr }}' } }), ['stderr']],
  ['an output', workflow([], { a: {} }, { outputs: { all: '{{ steps.a | tojson }}' } }), ['stdout', 'stderr']],
])('the streams of a step that is read by %s', async (_, spec, streams) => {
  const state = begin({ ...(await prepareStart(run, spec, {}, sandbox)), at: 0 });
  expect(streamsRead(state, 'a')).toEqual(streams);
});

test.each([
  ['a step', {}, {}, { read: [] }],
  ['a step with mask: false', { mask: false }, {}, undefined],
  ['its checkout', { mask: false }, { stage: 'checkout' }, { read: [] }],
  ['its capsule', { mask: false }, { tool: { name: 'push' } }, { read: [], output: true }],
])('the masking of %s', async (_, own, task, mask) => {
  const spec = workflow([], { a: own }, { tools: [{ name: 'push', script: 'true' }] });
  const state = begin({ ...(await prepareStart(run, spec, {}, sandbox)), at: 0 });
  expect(commandOf(state, { step: 'a', visit: 1, attempt: 1, inputs: {}, ...task }, undefined).mask).toEqual(mask);
});
