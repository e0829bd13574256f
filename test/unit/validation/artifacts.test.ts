import { afterAll, expect, test } from 'vitest';
import { createSandbox } from '../../../src/sandbox/index.ts';
import { simulate } from '../../../src/simulation/simulate.ts';
import { checkWorkflow, formatProblem } from '../../../src/validation/index.ts';

const out = { name: 'out', path: 'out' };

const workflowOf = ({ make = {}, use = {}, input = {}, ...rest }) =>
  JSON.parse(
    JSON.stringify({
      steps: [
        { name: 'make', script: 'true', artifacts: [out], next: ['use'], ...make },
        { name: 'use', script: 'true', inputs: [{ step: 'make', artifact: 'out', path: 'in', ...input }], ...use },
      ],
      ...rest,
    }),
  );

const backwards = { make: { next: undefined }, use: { next: ['make'] } };
const loop = { entry: ['use'], use: { next: ['make'] } };
const cached = { workspace: {}, use: { cache: { key: 'k' } } };

test.each([
  ['an unknown step', { input: { step: 'mak' } }, 'Did you mean "make"'],
  ['an unknown artifact', { input: { artifact: 'ouf' } }, 'Did you mean "out"'],
  ['a step without artifacts', { make: { artifacts: undefined } }, 'artifacts: [{ name: out, path: PATH }]'],
  ['a parallel step', { make: { next: undefined } }, 'Add "next: [use]" to "make"'],
  ['a later step', backwards, 'never ends before'],
  ['a later step, though optional', { ...backwards, input: { optional: true } }, 'never ends before'],
  ['a later step of its loop', loop, 'optional: true'],
  ['a subgraph', { make: { script: undefined, artifacts: undefined, subgraph: { workflow: 'w' } } }, 'child Run'],
  ['two artifacts of one name', { make: { artifacts: [out, out] } }, 'another artifact named "out"'],
  ['a read-only folder', cached, '"/tmp/out"'],
  ['a faulty template', { input: { path: '{{ args.nope }}' } }, 'inputs[0].path'],
  ['a gate', { use: { script: undefined, gate: { question: 'Go?' } } }, 'inputs'],
])('%s is refused', (_, change, text) => {
  expect(checkWorkflow(workflowOf(change), {}).errors.map(formatProblem)).toContainEqual(expect.stringContaining(text));
});

test.each([
  ['an earlier step', {}],
  ["a loop's last round, if optional", { ...loop, input: { optional: true } }],
  ['an earlier step, into /tmp for a cached one', { ...cached, input: { path: '/tmp/in' } }],
  ['any step, for one that runs last', { make: { next: undefined }, use: { alwaysRun: true } }],
])('an input may come from %s', (_, change) => expect(checkWorkflow(workflowOf(change), {}).errors).toEqual([]));

const sandbox = createSandbox();
afterAll(() => sandbox.close());

test.each([
  [0, 'success', ''],
  [1, 'always', ''],
  [1, 'success', 'ArtifactMissing'],
])('in a simulation, exit code %i and "when: %s" end the next step with "%s"', async (exitCode, when, reason) => {
  const workflow = workflowOf({ make: { artifacts: [{ ...out, when }] }, use: { alwaysRun: true } });
  const { events } = await simulate(workflow, { steps: { make: [{ exitCode }] } }, sandbox);
  expect(events.find(({ type, step }) => type === 'VisitEnded' && step === 'use').result.reason).toBe(reason);
});
