import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/api/limits.ts';
import { lintFiles } from '../../../src/cli/manifests/lint.ts';
import { checkWorkflow, formatProblem } from '../../../src/validation/index.ts';
import { gatherSubgraphs } from '../../../src/validation/subgraphs.ts';

const leaf = { steps: [{ name: 'work', script: 'true' }] };
const call = (workflow, values = {}, name = 'call') => ({ name, subgraph: { workflow, arguments: values } });
const calling = (...names) => ({ steps: [...leaf.steps, ...names.map((it, at) => call(it, {}, `call${at}`))] });

async function gather(root, stored, rootName = undefined) {
  expect(checkWorkflow(root, {}).errors).toEqual([]);
  const asked = [];
  async function lookup(name) {
    asked.push(name);
    return Object.hasOwn(stored, name) ? { workflow: stored[name] } : undefined;
  }
  const gathered = await gatherSubgraphs(root, lookup, { policy: {}, rootName });
  return { ...gathered, asked, said: gathered.errors.map(formatProblem) };
}

const int = { type: 'int' };
const list = { type: 'list' };
const directory = { type: 'directory' };
const writable = { ...directory, mount: { access: 'rw' } };
const transparent = { ...directory, mount: { mapping: 'transparent' } };
const oneOf = (...values) => ({ type: 'enum', values });
const LONE = '{{ args.own }}';

// biome-ignore format: one case a line
test.each([
  [{}, '3', int, ''],
  [{}, 'three', int, 'Expected a whole number'],
  [{}, 1.1, {}, 'Quote it'],
  [{}, null, { required: true }, 'is missing'],
  [{}, 'fsat', oneOf('fast'), 'Did you mean "fast"?'],
  [int, LONE, int, ''],
  [{}, LONE, int, 'Add "| int"'],
  [{}, '{{ args.own | int }}', int, ''],
  [int, `${LONE}\n`, {}, 'Add "| string"'],
  [int, `v${LONE}`, {}, ''],
  [list, LONE, {}, 'has type list'],
  [{}, LONE, list, ''],
  [{}, [LONE, 'b'], list, ''],
  [{}, [LONE, 2], list, 'Item 2'],
  [{}, [LONE], {}, 'got a list'],
  [oneOf('a'), LONE, oneOf('a', 'b'), ''],
  [oneOf('a', 'c'), LONE, oneOf('a', 'b'), '"own" may be "c"'],
  [oneOf('1', '2'), LONE, int, ''],
  [writable, LONE, writable, ''],
  [directory, LONE, transparent, ''],
  [directory, LONE, writable, 'read-only here'],
  [{}, LONE, directory, 'under "claim"'],
  [{}, { claim: LONE, path: `/srv/${LONE}` }, transparent, ''],
  [{}, { claim: LONE, subPath: '..' }, directory, 'must stay in the claim'],
])('with own: %j, passing %j to %j', async (own, value, declared, says) => {
  const root = { arguments: [{ name: 'own', ...own }], steps: [call('child', { x: value })] };
  const { said } = await gather(root, { child: { ...leaf, arguments: [{ name: 'x', ...declared }] } });
  expect(said).toEqual(says ? [expect.stringContaining(says)] : []);
  for (const line of said) expect(line).toMatch(/^spec\.steps\[0\]\.subgraph\.arguments\.x: /);
});

test('an item is seen wherever its work is described', () => {
  const each = {
    forEach: { items: ['{{ run.name }}', { id: 1 }] },
    leases: [{ resource: '{{ item }}', acquireTimeoutSecs: '{{ item.id }}' }],
    cache: { key: '{{ item }}' },
    retry: { limit: 1 },
    timeoutSecs: 60,
  };
  const script = { name: 'a', script: 'echo {{ item }}', env: { V: '{{ item }}' }, ...each };
  const spec = { steps: [script, { ...call('child', { x: ['{{ item }}'] }), ...each }] };
  expect(checkWorkflow(spec, {})).toEqual({ errors: [], warnings: [] });
});

test.each([
  ['{{ steps.call.output.url }}', []],
  [
    "{{ steps['call'].output.ulr | trim }}",
    ['spec.outputs.o: The Workflow "child" has no output "ulr". Did you mean "url"?'],
  ],
  ['{{ steps.call.output.next | default("") }}', []],
  ['{% if steps.call.output.next is defined %}{{ steps.call.output.next }}{% endif %}', []],
  ['{{ steps.each.output.results }}', []],
])('reading %s', async (o, expected) => {
  const root = { steps: [call('child'), { ...call('child', {}, 'each'), forEach: { items: [] } }], outputs: { o } };
  expect((await gather(root, { child: { ...leaf, outputs: { url: 'x' } } })).said).toEqual(expected);
});

test("what is wrong further down is reported at the root's step", async () => {
  const middle = { steps: [call('constructor', { x: '1' }), call('absent', {}, 'other')] };
  const { said, missing } = await gather(calling('middle'), { middle, constructor: leaf });
  expect(said).toEqual([
    'spec.steps[1].subgraph.workflow: In the Workflow "middle", spec.steps[0].subgraph.arguments.x: Unknown argument "x". The Workflow takes none.',
  ]);
  expect(missing).toMatchObject([{ name: 'absent', problem: { path: ['spec', 'steps', 1, 'subgraph', 'workflow'] } }]);
});

test('nesting is allowed up to its limit, however wide', async () => {
  const ladder = (levels) =>
    Object.fromEntries(
      Array.from({ length: levels }, (_, at) => [
        `w${at}`,
        at + 1 < levels ? calling(...Array(50).fill(`w${at + 1}`)) : leaf,
      ]),
    );
  expect((await gather(calling('w0'), ladder(LIMITS.nesting))).said).toEqual([]);
  expect((await gather(calling('w0'), ladder(LIMITS.nesting + 1))).said).toEqual([expect.stringContaining('8 levels')]);
});

test('a tree that is too large to pin is refused before all of it is fetched', async () => {
  const names = Array.from({ length: 100 }, (_, at) => `w${at}`);
  const large = { ...leaf, description: 'x'.repeat(2 ** 20) };
  const { said, asked } = await gather(calling(...names), Object.fromEntries(names.map((name) => [name, large])));
  expect(said).toEqual([expect.stringContaining(`${LIMITS.pinnedBytes} bytes`)]);
  expect(asked.length).toBeLessThan(names.length);
});

test('in any tree, each Workflow is fetched once and exactly the cycles are refused', async () => {
  const calls = fc.array(fc.array(fc.nat(5), { maxLength: 2 }), { minLength: 6, maxLength: 6 });
  const property = fc.asyncProperty(calls, async (graph) => {
    const below = (start) => {
      const seen = new Set(graph[start]);
      for (const node of seen) for (const next of graph[node]) seen.add(next);
      return [...seen];
    };
    const stored = Object.fromEntries(
      graph.map((targets, at) => [`w${at}`, calling(...targets.map((it) => `w${it}`))]),
    );
    const { asked, subgraphs, errors, selfReferences } = await gather(stored.w0, stored, 'w0');
    const expected = below(0).flatMap((it) => (it === 0 ? [] : `w${it}`));
    expect([asked.sort(), Object.keys(subgraphs).sort()]).toEqual([expected.sort(), expected]);
    expect(selfReferences.length > 0).toBe(below(0).includes(0));
    expect(errors.length > 0).toBe(below(0).some((it) => below(it).includes(it)));
  });
  await fc.assert(property, { numRuns: 100 });
});

test('lint takes its files for one commit', async () => {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'sluice-subgraphs-'));
  const objects = [
    ['Workflow', 'parent', { steps: [call('child', { x: '1' }), call('chlid', {}, 'other')] }],
    ['Workflow', 'child', leaf],
    ['Run', 'again', { workflowRef: { name: 'child' }, retryOf: { name: 'first', from: 'wrok' } }],
  ].map(([kind, name, spec]) => JSON.stringify({ apiVersion: 'sluice.dev/v1', kind, metadata: { name }, spec }));
  const file = join(folder.path, 'all.yaml');
  await writeFile(file, objects.join('\n---\n'));
  expect((await lintFiles([file])).messages).toMatchObject([
    { line: 1, severity: 'error', path: 'spec.steps[0].subgraph.arguments.x' },
    { line: 1, severity: 'warning', message: expect.stringContaining('Did you mean "child"?') },
    { line: 5, severity: 'error', message: 'Unknown step "wrok". Did you mean "work"?' },
  ]);
});
