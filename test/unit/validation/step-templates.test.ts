import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lintFiles } from '../../../src/cli/manifests/lint.ts';
import { loadWorkflow } from '../../../src/cli/manifests/load.ts';
import { experienceScope } from '../../../src/engine/experience-scope.ts';
import { checkWorkflow, checkWorkflowResource, formatProblem } from '../../../src/validation/index.ts';
import { gatherSubgraphs } from '../../../src/validation/subgraphs.ts';
import { asWritten, expand } from '../../../src/workflow/step-templates.ts';

const greet = {
  name: 'greet',
  arguments: [
    { name: 'who', required: true },
    { name: 'times', type: 'int' },
  ],
  script: 'echo {{ args.who }}',
};
const using = (step, template = {}, rest = {}) => ({
  stepTemplates: [{ ...greet, ...template }],
  steps: [{ name: 'a', uses: 'greet', with: { who: 'x' }, ...step }],
  ...rest,
});
const said = (spec) => checkWorkflowResource(spec, {}).errors.map(formatProblem);
const own = (name, type = 'str') => ({ arguments: [{ name, type }] });
const ANSWER = { script: 'input.acknowledged' };

// biome-ignore format: one case a line
test.each([
  using({}),
  using({ with: { who: '{{ item }}' }, forEach: { items: ['a'] } }, { script: 'echo {{ item }} {{ args.who }}' }),
  using({}, { script: 'echo {{ args.shared }}' }, own('shared')),
  using({ with: { all: ['a'] } }, { ...own('all', 'list'), script: 'true', forEach: { items: '{{ args.all }}' } }, own('all', 'int')),
  { stepTemplates: [{ name: 'node', image: 'node' }], steps: [{ name: 'a', uses: 'node', script: 'true' }] },
  { stepTemplates: [{ ...greet, script: 'echo {{ item }} {{ steps.any.stdout }}' }, { name: 'ask', gate: { question: 'Go?' } }, { name: 'node', image: 'node' }] },
  { steps: [{ name: 'a', uses: 'lib/ask' }, { name: 'b', script: 'echo {{ steps.a.input.by }} {{ steps.a.stdout }}' }], edges: [{ from: 'a', to: 'b', condition: ANSWER }] },
  { steps: [{ name: 'a', uses: 'lib/build', image: 'node', successExitCodes: [2] }, { name: 'b', script: 'true' }], edges: [{ from: 'a', to: 'b', condition: { script: 'stdout.contains("x")' } }] },
  { stepTemplates: [{ name: 'make', script: 'true', artifacts: [{ name: 'out', path: 'out' }] }, { name: 'take', script: 'true', inputs: [{ step: 'a', artifact: 'out', path: 'in' }] }], steps: [{ name: 'a', uses: 'make', next: ['b'] }, { name: 'b', uses: 'take' }] },
])('is valid: %j', (spec) => expect(said(spec)).toEqual([]));

// biome-ignore format: one case a line
test.each([
  [using({ uses: 'gret' }), /^spec.steps\[0\].uses: There is no step template "gret". Did you mean "greet"/],
  [using({ uses: 'actions/checkout@v4' }), /^spec.steps\[0\].uses: .*NAME or WORKFLOW\/NAME/],
  [{ steps: [{ name: 'a', script: 'true', with: {} }] }, /^spec.steps\[0\].with: .*Add "uses/],
  [using({ with: {} }), /^spec.steps\[0\].with.who: The required argument/],
  [using({ with: { who: 'x', time: 1 } }), /^spec.steps\[0\].with.time: Unknown argument.*"times"/],
  [using({ with: { who: 'x', times: 'two' } }), /^spec.steps\[0\].with.times: Expected a whole number/],
  [using({ with: { who: 'x', times: '{{ args.n }}' } }, {}, own('n')), /^spec.steps\[0\].with.times: .*"\| int"/],
  [using({ with: { who: '{{ args.who }}' } }), /^spec.steps\[0\].with.who: .*no argument "who"/],
  [using({ env: { A: '{{ args.who }}' } }), /^spec.steps\[0\].env.A: .*no argument "who"/],
  [using({}, { script: 'echo {{ args.whom }}' }), /^spec.stepTemplates\[0\].script: .*no argument "whom"/],
  [using({}, { script: 'echo {{ steps.a.stdout }}' }), /^spec.stepTemplates\[0\].script: .*its own result/],
  [using({}, { inputs: [{ step: 'b', artifact: 'out', path: 'in' }] }), /^spec.stepTemplates\[0\].inputs\[0\].step: There is no step/],
  [using({}, { next: ['a'] }), /^spec.stepTemplates\[0\].next: Unknown field/],
  [using({ gate: { question: 'Go?' } }), /^spec.steps\[0\]: .*only one of/],
  [using({ origin: {} }), /^spec.steps\[0\].origin: Unknown field/],
  [{ stepTemplates: [{ ...greet, script: 'echo {{ args.whom }}' }] }, /^spec.stepTemplates\[0\].script: .*no argument "whom"/],
  [{ stepTemplates: [greet, greet] }, /^spec.stepTemplates\[1\].name: .*also the name/],
  [{ stepTemplates: [{ name: 'a', arguments: [{ name: 'n', type: 'int', default: 'x' }] }] }, /^spec.stepTemplates\[0\].arguments\[0\].default/],
])('%j has one fault, where it was written', (spec, fault) => expect(said(spec)).toEqual([expect.stringMatching(fault)]));

test('a Workflow of templates alone cannot be run', () => {
  expect(checkWorkflow({ stepTemplates: [greet] }, {}).errors[0].message).toContain('nothing to run');
});

test('the step wins, variables merge, and a retry gets the Workflow back as it was written', () => {
  const written = using(
    { image: 'own', env: { A: 'own', C: 'own' } },
    { image: 'its', env: { A: 'its', B: 'its' }, timeoutSecs: 5 },
  );
  const expanded = expand(written);
  expect(expanded.steps).toMatchObject([
    { name: 'a', image: 'own', env: { A: 'own', B: 'its', C: 'own' }, timeoutSecs: 5 },
  ]);
  expect(expand(expanded)).toEqual(expanded);
  expect(asWritten(expanded)).toEqual(written);
});

test('Runs whose template checks out other repositories share no experiences', () => {
  const workflow = expand(
    using({ with: { who: '{{ args.url }}' } }, { checkout: { url: '{{ args.who }}' } }, own('url')),
  );
  const scope = (url) => experienceScope([{ run: { uid: url }, pinned: { workflow, args: { url }, directories: {} } }]);
  expect(scope('one')).not.toBe(scope('other'));
});

const leaf = (script) => ({ steps: [{ name: 'work', script }] });
const call = (workflow) => ({ name: `call-${workflow}`, subgraph: { workflow } });

async function gather(steps, { team = {}, library = {} }) {
  const lookup = async (name, inLibrary) =>
    !inLibrary && team[name] ? { workflow: team[name] } : library[name] && { workflow: library[name], isShared: true };
  const found = await gatherSubgraphs({ ...own('shared'), steps }, lookup, { policy: {} });
  return { ...found, said: found.errors.map(formatProblem) };
}

// biome-ignore format: one case a line
test.each([
  [{ ...greet, name: 'greets' }, /^spec.steps\[0\].uses: The Workflow "lib" has no step template "greet". Did you mean/],
  [{ ...greet, script: 5 }, /^spec.steps\[0\].uses: The Workflow "lib" is invalid/],
  [{ ...greet, script: 'echo {{ args.shared }}' }, /^spec.steps\[0\].uses: In the step template "lib\/greet", script: .*no argument "shared"/],
  [{ ...greet, arguments: [], script: 'true' }, /^spec.steps\[0\].with.who: .*The step template takes none/],
])("another Workflow's template %j does not fit", async (template, fault) => {
  const steps = [{ name: 'a', uses: 'lib/greet', with: { who: 'x' } }];
  expect((await gather(steps, { team: { lib: { stepTemplates: [template] } } })).said).toEqual([expect.stringMatching(fault)]);
});

test("the library's Workflows and templates get the library's, whatever a namespace has", async () => {
  const team = { build: leaf('team') };
  const library = { build: leaf('library'), ship: { steps: [call('build')], stepTemplates: [call('build')] } };
  for (const step of [call('ship'), { name: 'a', uses: 'ship/call-build' }]) {
    expect(await gather([step], { team, library })).toMatchObject({
      said: [],
      subgraphs: { build: { workflow: library.build } },
    });
  }
  expect((await gather([call('build')], { team, library })).subgraphs).toEqual({ build: { workflow: team.build } });
  expect((await gather([call('build'), call('ship')], { library })).said).toEqual([]);
  expect((await gather([call('build'), call('ship')], { team, library })).said).toEqual([
    expect.stringContaining('needed both'),
  ]);
});

test('lint and simulate find templates in other files', async () => {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'sluice-templates-'));
  async function save(name, namespace, spec) {
    const file = join(folder.path, `${name}.json`);
    await writeFile(
      file,
      JSON.stringify({ apiVersion: 'sluice.dev/v1', kind: 'Workflow', metadata: { name, namespace }, spec }),
    );
    return file;
  }
  const lib = await save('lib', 'library', { stepTemplates: [greet] });
  const wrong = await save('wrong', 'team', { steps: [{ name: 'a', uses: 'lib/greet' }] });
  const right = await save('right', 'team', { steps: [{ name: 'a', uses: 'lib/greet', with: { who: 'x' } }] });
  expect((await lintFiles([lib, wrong])).messages).toMatchObject([{ severity: 'warning', path: 'spec.steps[0].uses' }]);
  expect((await lintFiles([lib, wrong, right], 'library')).messages).toMatchObject([
    { file: wrong, severity: 'error', path: 'spec.steps[0].with.who' },
  ]);
  await expect(loadWorkflow(right)).rejects.toThrow('--library');
  expect((await loadWorkflow(right, undefined, { library: [lib] })).spec.steps).toMatchObject([
    { script: greet.script },
  ]);
});
