import { expect, test } from 'vitest';
import { checkNewRun, checkNewWorkflow } from '../../../src/server/admission/validate.ts';

const steps = [{ name: 'a', script: 'true' }];
const land = { revision: 'r1', arguments: [{ name: 'repo', type: 'directory', required: true }], steps };
const calling = (workflow, values = {}) => ({ steps: [{ name: 'a', subgraph: { workflow, arguments: values } }] });
const COMMIT = 'c'.repeat(40);
const flake = { url: `git+https://git.example.com/recipes?rev=${COMMIT}` };
const workflows = {
  unevaluated: { spec: { flake } },
  evaluated: { spec: { flake }, status: { flake: { definition: land } } },
  misfit: { spec: calling('land') },
  orphan: { spec: calling('coming') },
  land: { spec: land },
  broken: { spec: { steps: [{ ...steps[0], next: ['b'] }] } },
};
const around = {
  workflow: async (name) => workflows[name],
  workflowNames: async () => Object.keys(workflows),
  claimNames: async () => ['repos'],
};
const ref = (name, revision) => ({ workflowRef: { name, revision } });
const places = (problems) => problems.map(({ path }) => path.join('.'));

test.each([
  ['a sound Run', { ...ref('land', 'r1'), arguments: { repo: 'repos' } }, false, [], []],
  ['a missing Workflow', ref('lnad'), false, [], ['spec.workflowRef.name']],
  ['a coming revision', { ...ref('land', 'r2'), arguments: { new: 1 } }, false, [], ['spec.workflowRef.revision']],
  ['a missing claim', { ...ref('land'), arguments: { repo: 'repo' } }, false, ['spec.arguments.repo'], []],
  ['the same in a dry run', { ...ref('land'), arguments: { repo: 'repo' } }, true, [], ['spec.arguments.repo']],
  ['a missing argument in a dry run', ref('land'), true, ['spec.arguments.repo'], []],
  ['an invalid Workflow', ref('broken'), false, ['spec.workflowRef.name'], []],
  ['an inline workflow', { workflow: land }, false, ['spec.arguments.repo'], []],
  ['arguments that are no map', { ...ref('land'), arguments: [] }, false, ['spec.arguments'], []],
  ['a name that is a path', ref('../secrets'), false, ['spec.workflowRef.name'], []],
  ['a flake that is yet to be evaluated', ref('unevaluated'), false, [], ['spec.workflowRef.name']],
  ["a flake's arguments, at its commit", ref('evaluated', COMMIT), false, ['spec.arguments.repo'], []],
  ['a parent that does not fit its child', ref('misfit'), true, ['spec.workflowRef.name'], []],
  ['the same inline', { workflow: calling('land') }, false, ['spec.workflow.steps.0.subgraph.arguments.repo'], []],
  ['a missing child', ref('orphan'), false, [], ['spec.workflowRef.name']],
  ['a retry', { workflow: { steps }, retryOf: { name: 'old', from: 'a' } }, false, [], []],
  [
    'a retry from no step',
    { workflow: { steps }, retryOf: { name: 'old', from: 'b' } },
    false,
    ['spec.retryOf.from'],
    [],
  ],
  ['a retry of itself', { workflow: { steps }, retryOf: { name: 'new' } }, false, ['spec.retryOf.name'], []],
  ['no spec', undefined, false, ['spec'], []],
  [
    'several faults',
    { ...ref('land'), ttlSecsAfterFinished: -1, arguments: { repo: 'repo', more: 1 } },
    false,
    ['spec.ttlSecsAfterFinished', 'spec.arguments.more', 'spec.arguments.repo'],
    [],
  ],
])('%s', async (_, spec, dryRun, errors, warnings) => {
  const found = await checkNewRun({ metadata: { name: 'new' }, spec }, around, { policy: {}, dryRun });
  expect({ errors: places(found.errors), warnings: places(found.warnings) }).toEqual({ errors, warnings });
});

test('a new Run cannot bring its answers', async () => {
  const run = { metadata: { annotations: { 'gate.sluice.dev/a': 'approve' } }, spec: { workflow: { steps } } };
  const { errors } = await checkNewRun(run, around, { policy: {}, dryRun: false });
  expect(places(errors)).toEqual(['metadata.annotations.gate.sluice.dev/a']);
});

const CALL = 'spec.steps.0.subgraph';

test.each([
  ['fits its child', calling('land', { repo: 'repos' }), [], []],
  ['may be ahead of its child', calling('land', { repo: 'repos', added: 'x' }), [], [`${CALL}.arguments.added`]],
  ['has an invalid child', calling('broken'), [], [`${CALL}.workflow`]],
  ['has no child yet', calling('absent'), [], [`${CALL}.workflow`]],
  ['has a child that is not ready', calling('unevaluated'), [], [`${CALL}.workflow`]],
  ['runs itself', calling('coming'), [`${CALL}.workflow`], []],
  ['runs itself through another', calling('orphan'), [`${CALL}.workflow`], []],
  ['names a flake', { flake }, [], []],
])('a Workflow that %s', async (_, spec, errors, warnings) => {
  const found = await checkNewWorkflow({ metadata: { name: 'coming' }, spec }, around, {});
  expect({ errors: places(found.errors), warnings: places(found.warnings) }).toEqual({ errors, warnings });
});
