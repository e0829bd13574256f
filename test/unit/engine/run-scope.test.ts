import { expect, test } from 'vitest';
import { urlOf } from '../../../src/engine/run-scope.ts';
import { prepareStart } from '../../../src/evaluation/start.ts';
import { play } from '../../../src/simulation/play.ts';
import { sandbox, workflow } from './support.ts';

const run = { name: 'ci-1', namespace: 'team', uid: 'u' };
const COMMIT = 'a'.repeat(40);

async function played(spec, origin, resultOf = () => ({})) {
  const start = await prepareStart(run, spec, {}, sandbox, origin);
  const outcomeOf = (task) => ({ result: { exitCode: 0, reason: '', ...resultOf(task) }, ms: 1 });
  const world = { sandbox, readStream: async () => '', clockStart: Date.parse('2030-01-01T00:00:00Z'), outcomeOf };
  return { start, outputs: (await play(start, world)).state.outputs?.values };
}

test.each([
  [{}, '||'],
  [
    { workflowName: 'ci', submitter: 'system:admin', url: urlOf('https://ci.example.com/{namespace}/{name}', run) },
    'ci|system:admin|https://ci.example.com/team/ci-1',
  ],
])('templates know where a Run comes from, already at its start (%#)', async (origin, told) => {
  const description = '{{ run.workflow }}|{{ run.submitter }}|{{ run.url }}';
  const spec = workflow([], { a: {} }, { description, outputs: { description, at: '{{ run.startedAt }}' } });
  const { start, outputs } = await played(spec, origin);
  expect([start.description, outputs]).toEqual([told, { description: told, at: '2030-01-01T00:00:00.000Z' }]);
});

test("a step's commit is still known after a visit that kept the checkout", async () => {
  const build = { checkout: { url: 'https://git.example.com/app.git' } };
  const rest = { entry: ['build'], outputs: { commit: '{{ steps.build.commit }}' } };
  const cloning = ({ stage, visit }) =>
    stage ? { output: JSON.stringify(visit === 1 ? { commit: COMMIT } : { kept: true }) } : {};
  const { outputs } = await played(workflow(['build -> build if visit == 1'], { build }, rest), {}, cloning);
  expect(outputs).toEqual({ commit: COMMIT });
});
