import { describe, expect, test } from 'vitest';
import { checkWorkflow, formatProblem } from '../../../src/validation/index.ts';
import { gatherSubgraphs } from '../../../src/validation/subgraphs.ts';

const script = (name, more = {}) => ({ name, script: 'true', ...more });
const clone = (name, path = undefined, more = {}) => script(name, { checkout: { url: '/r', path }, ...more });
const each = (...items) => ({ forEach: { items } });
const branches = ['==', '!='].map((is, at) => ({ from: 'a', to: 'bc'[at], condition: { script: `visit ${is} 1` } }));
const saying = (text) => (text ? [expect.stringContaining(text)] : []);

describe('checkouts', () => {
  const errorsOf = (spec) => checkWorkflow(spec, {}).errors.map(formatProblem);

  test.each([
    ['in parallel', [clone('a'), clone('b', './repo/')], `write "path: 'b'"`],
    ['in sequence', [clone('a', 'x', { next: ['b'] }), clone('b', 'x')], 'remove this "checkout" and "cd"'],
    ['in a step that runs last', [clone('a'), clone('b', undefined, { alwaysRun: true })], 'would replace'],
    ['around a parallel one', [clone('a', 'x'), clone('b', '.')], 'would replace'],
    ['around an earlier one', [clone('a', 'x/y', { next: ['b'] }), clone('b', 'x')], 'would replace'],
    ['with one template', [clone('a', '{{ run.name }}'), clone('b', '{{ run.name }}')], 'would replace'],
    ['of the same items', [clone('a', '{{ item }}', each(1)), clone('b', '{{ item }}', each(1))], "'b-{{ item"],
    ['of items in one folder', [clone('a', 'item', each(1, 2))], 'All items clone'],
    ['among the saved trees', [clone('a', '.sluice-checkouts/x')], 'Write another path'],
  ])('are refused %s', (_, steps, says) => {
    expect(errorsOf({ steps })).toEqual(saying(says));
  });

  test('are refused on opposite branches that a loop may both take', () => {
    const steps = [script('a'), clone('b', 'x', { next: ['a'] }), clone('c', 'x')];
    expect(errorsOf({ steps, edges: branches, entry: ['a'] })).toEqual(saying('would replace'));
  });

  test.each([
    ['in their own folders', { steps: [clone('a', 'x'), clone('b', 'x2')] }],
    ['inside an earlier one', { steps: [clone('a', 'x', { next: ['b'] }), clone('b', 'x/vendor')] }],
    ['on opposite branches', { steps: [script('a'), clone('b'), clone('c')], edges: branches }],
    ['of other items', { steps: [clone('a', '{{ item }}', each(1)), clone('b', '{{ item }}', each(2))] }],
  ])('are accepted %s', (_, spec) => {
    expect(checkWorkflow(spec, {})).toEqual({ errors: [], warnings: [] });
  });
});

const call = (name, workflow, more = {}) => ({ name, subgraph: { workflow }, ...more });
const cache = { key: 'k' };
const data = [{ name: 'data', type: 'directory', default: 'claim', mount: { access: 'rw' } }];
const stored = {
  cloning: { steps: [clone('work')] },
  apart: { steps: [clone('work', '{{ run.name }}')] },
  above: { steps: [call('down', 'cloning')] },
  fanning: { steps: [call('down', 'cloning', each(1, 2))] },
  gated: { steps: [script('build', { next: ['ask'] }), { name: 'ask', gate: { question: '?' } }] },
  aboveGate: { steps: [call('down', 'gated')] },
  plain: { steps: [script('work')] },
  cachedSteps: { steps: [script('work', { cache })] },
  caching: { steps: [call('down', 'plain', { cache })] },
  writing: { arguments: data, steps: [script('work')] },
  reading: { arguments: data, steps: [script('work', { mounts: { data: 'ro' } })] },
};

async function errorsBelow(steps, workspace) {
  const lookup = async (name) => ({ workflow: stored[name] });
  return (await gatherSubgraphs({ steps, workspace }, lookup, { policy: {} })).errors.map(formatProblem);
}

const OWN_PATH = `In the Workflow "cloning", give the checkout "path: '{{ run.name }}'".`;

test.each([
  ['parallel children', [call('a', 'cloning'), call('b', 'cloning')], {}, OWN_PATH],
  ['a child and a grandchild', [call('a', 'cloning'), call('b', 'above')], {}, OWN_PATH],
  ["items' children", [call('a', 'cloning', each(1, 2))], {}, OWN_PATH],
  ["a child's items' children", [call('a', 'fanning')], {}, OWN_PATH],
  ['a child and its parent', [clone('a', 'repo', { next: ['b'] }), call('b', 'cloning')], undefined, OWN_PATH],
  ['children with workspaces of their own', [call('a', 'cloning'), call('b', 'fanning')], undefined, ''],
  ['children with folders of their own', [call('a', 'apart', each(1, 2)), call('b', 'apart')], {}, ''],
])('the checkouts of %s', async (_, steps, workspace, says) => {
  expect(await errorsBelow(steps, workspace)).toEqual(saying(says));
});

test.each([
  ['gated', undefined, 'spec.steps[0].cache: The step "ask" of the Workflow "gated" is a gate'],
  ['aboveGate', {}, 'The step "ask" of the Workflow "gated" is a gate'],
  ['above', undefined, 'would not notice a new commit'],
  ['plain', {}, 'can write to the shared workspace'],
  ['writing', undefined, 'can write to the directory "data"'],
  ['plain', undefined, ''],
  ['reading', undefined, ''],
  ['cachedSteps', {}, ''],
])('cache on the subgraph %s, with the workspace %j', async (name, workspace, says) => {
  expect(await errorsBelow([call('a', name, { cache })], workspace)).toEqual(saying(says));
});

test("cache on a subgraph counts a workspace that its Workflow's caller has", async () => {
  expect(await errorsBelow([call('a', 'caching')], {})).toEqual(saying('can write to the shared workspace'));
});
