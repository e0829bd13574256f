import { expect, test } from 'vitest';
import { historyOf } from '../../../src/engine/retry.ts';
import { fold } from '../../../src/engine/state.ts';
import { projectStatus } from '../../../src/engine/status.ts';
import { streamsRead } from '../../../src/evaluation/readers.ts';
import { replay } from '../../../src/simulation/replay.ts';
import { simulate } from '../../../src/simulation/simulate.ts';
import { checkWorkflow, formatProblem } from '../../../src/validation/index.ts';
import { textOf } from '../../../src/views/line.ts';
import { Progress } from '../../../src/views/text/progress.ts';
import { explainStep } from '../../../src/views/why/explain.ts';
import { ofType, play, sandbox, workflow } from './support.ts';

const GATE = { gate: { question: 'Go?' } };
const ran = ({ events }) =>
  events.filter(({ type }) => type === 'AttemptQueued' || type === 'GateOpened').map(({ step }) => step);
const statusOf = ({ events }, name) => projectStatus(fold(events)).steps.find((step) => step.name === name);
const ARGUMENTS = [
  { name: 'env', type: 'enum', values: ['test', 'prod'], default: 'test' },
  { name: 'force', type: 'bool', default: false },
];
const chain = (fields) => workflow(['build -> check', 'check -> ship'], { check: fields }, { arguments: ARGUMENTS });

test.each([
  ['args.env == "prod"', false],
  ['args.env == "test" && !args.force', true],
  ['steps.build.stdout.contains("changed")', true],
  ['steps["build"].output.id == 9007199254740991 && steps.build.exit_code == 0', true],
  ['steps.ship?.exit_code == 0', false],
  ['"build" in steps', true],
  ['run.phase == "Succeeded" && run.name == "simulation"', true],
])('`if: %s` is %s, and the next step runs either way', async (script, runs) => {
  const spec = chain({ if: script });
  expect(checkWorkflow(spec, {})).toEqual({ errors: [], warnings: [] });
  const run = await play(spec, { build: [{ stdout: 'changed', output: { id: 9007199254740991 } }] });
  expect([run.phase, ran(run)]).toEqual(['Succeeded', runs ? ['build', 'check', 'ship'] : ['build', 'ship']]);
  expect((await replay(run.events, { sandbox, readStream: async () => 'changed' })).divergence).toBeUndefined();
});

test('a step that is passed over renders nothing, and says why wherever it is shown', async () => {
  const spec = chain({ if: 'args.env == "prod"', script: 'echo {{ steps.build.output.absent }}' });
  const run = await play({ ...spec, outputs: { how: '{{ steps.check.reason }}' } });
  const message = 'Its "if" was false, with args.env = "test".';
  expect(statusOf(run, 'check')).toEqual({
    name: 'check',
    phase: 'Skipped',
    reason: 'ConditionFalse',
    visits: 1,
    message,
  });
  expect(run.outputs).toEqual({ how: 'ConditionFalse' });
  expect(explainStep(run.events, 'check').causes.map(({ text }) => text)).toEqual([
    'It was due because:',
    'Its if, `args.env == "prod"`, was false with args.env = "test".',
    'It was passed over.',
  ]);
  const progress = new Progress();
  expect(run.events.flatMap((event) => progress.lines(event)).map(textOf)).toContainEqual(
    expect.stringContaining(`check was passed over: ${message}`),
  );
  const { results, state } = historyOf(run.events[0], run.events.slice(1));
  expect([...results.keys()]).toEqual(['build@1', 'ship@1']);
  expect(state.progress.get(state.graph.node('check')).isFresh).toBeUndefined();
});

test('no condition on its edges is read, so a review that never ran neither passes nor fails', async () => {
  const lines = ['review -> ship if !stdout.contains("NACK")', 'review -> undo if reason != ""', 'review -> note'];
  expect(ran(await play(workflow(lines, { review: { if: 'false' } })))).toEqual(['note']);
});

const ONCE = { if: 'steps.fix?.exit_code != 0' };

test.each([
  ['a check', ONCE, 'exit_code != 0', 'Failed'],
  ['a gate', { ...ONCE, ...GATE }, 'input.acknowledged == false', 'Succeeded'],
])('%s that refused, and is passed over in the next round, still holds what follows', async (_, check, back, phase) => {
  const lines = ['build -> check', 'check -> ship', `check -> fix if ${back}`, 'fix -> build'];
  const run = await play(workflow(lines, { check }, { entry: ['build'] }), { check: [{ exitCode: 1 }] });
  expect([run.phase, ran(run)]).toEqual([phase, ['build', 'check', 'fix', 'build']]);
});

test('a superseding step that is passed over retires nothing', async () => {
  const lines = ['test -> ship', 'test -> fix if exit_code != 0', 'fix -> ship'];
  const run = await play(workflow(lines, { fix: { if: 'false', supersedes: ['test'] } }), { test: [{ exitCode: 1 }] });
  expect([run.phase, ran(run)]).toEqual(['Failed', ['test']]);
});

test.each([
  [{ ...GATE, if: 'true' }, ['review', 'appeal', 'ship']],
  [{ ...GATE, if: 'false' }, ['review']],
])('a rejection is overruled only by a gate that asked (%j)', async (appeal, steps) => {
  const lines = ['review -> ship', 'review -> appeal if input.acknowledged == false', 'appeal -> ship'];
  expect(ran(await play(workflow(lines, { review: GATE, appeal }), { review: [{ exitCode: 1 }] }))).toEqual(steps);
});

test('an error in it is final, and follows no edge', async () => {
  const lines = ['build -> check', 'check -> ship if exit_code != 0'];
  const run = await play(workflow(lines, { check: { if: 'steps.build.output.a.b == 1', retry: { limit: 2 } } }));
  expect([run.reason, ran(run)]).toEqual(['ConditionError', ['build']]);
  expect(run.message).toMatch(/^check: The condition in "if" failed: /);
});

test('a forEach has it evaluated once', async () => {
  const run = await play(workflow([], { each: { if: 'true', forEach: { items: [1, 2] } } }));
  expect([ofType(run.events, 'StepConditionEvaluated').length, ran(run)]).toEqual([1, ['each', 'each']]);
});

test.each([
  [{}, undefined, 'Succeeded Succeeded '],
  [{ exitCode: 3 }, undefined, 'Failed StepFailed work'],
  [{ exitCode: 137, reason: 'OOMKilled' }, undefined, 'Failed OOMKilled work'],
  [{ secs: 9 }, 2, 'Cancelled Cancelled work'],
])('an exit handler knows how the Run ends after %j', async (result, cancelAt, told) => {
  const handler = { alwaysRun: true, env: { HOW: '{{ run.phase }} {{ run.reason }} {{ run.failures }}' } };
  const spec = workflow([], { work: {}, tell: handler, alert: { alwaysRun: true, if: 'run.phase == "Failed"' } });
  const run = await play(spec, { work: [result] }, cancelAt);
  expect(ofType(run.events, 'InputsRendered').find(({ step }) => step === 'tell').inputs.env.HOW).toBe(told);
  expect(ran(run).includes('alert')).toBe(run.phase === 'Failed');
});

test("an edge's `run` counts the visit that the edge leaves", async () => {
  const lines = ['test -> test if exit_code != 0 && run.phase == "Failed"', 'test -> ship if run.phase == "Succeeded"'];
  const run = await play(workflow(lines, {}, { entry: ['test'] }), { test: [{ exitCode: 1 }, {}] });
  expect(ran(run)).toEqual(['test', 'test', 'ship']);
});

test('replay finds an `if` that comes out otherwise', async () => {
  const { events } = await play(chain({ if: 'steps.build.stdout == "a"' }), { build: [{ stdout: 'a' }] });
  const { divergence } = await replay(events, { sandbox, readStream: async () => 'b' });
  expect(divergence).toMatchObject({ recorded: { result: true }, derived: { field: 'if', result: false } });
});

test('the streams that it and retry.when read are kept unmasked, and no others', async () => {
  const spec = chain({ if: 'steps.build.stderr == ""', retry: { limit: 1, when: 'stdout == ""' } });
  const state = fold((await simulate(spec, {}, sandbox)).events);
  expect(['build', 'check', 'ship'].map((step) => streamsRead(state, step))).toEqual([['stderr'], ['stdout'], []]);
});

test.each([
  [{ if: '{{ args.force }}' }, /not a template/],
  [{ if: 'exit_code == 0' }, /steps\.NAME\.exit_code/],
  [{ if: 'steps.biuld.exit_code == 0' }, /Unknown step "biuld".*"build"/],
  [{ if: 'steps.build.exitcode == 0' }, /Unknown field of a step/],
  [{ if: 'steps.ship.exit_code == 0' }, /runs only after it.*"\?\."/],
  [{ if: 'run.status == "Failed"' }, /Unknown field of run/],
  [{ if: 'run.phase == "failed"' }, /never "failed".*"Failed"/],
  [{ if: 'args.env == "production"' }, /never "production"/],
  [{ if: 'args.force == "true"' }, /Drop the quotes/],
  [{ if: 'args.evn == "prod"' }, /Undeclared argument/],
  [{ retry: { limit: 1, when: 'steps.build.exit_code == 0' } }, /Unknown variable "steps"/],
  [{ retry: { limit: 1, factor: 2 } }, /Add "backoffSecs"/],
])('%j is refused', (fields, message) => {
  expect(checkWorkflow(chain(fields), {}).errors.map(formatProblem)).toEqual([expect.stringMatching(message)]);
});
