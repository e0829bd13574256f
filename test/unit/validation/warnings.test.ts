import { expect, test } from 'vitest';
import { checkWorkflow, formatProblem } from '../../../src/validation/index.ts';

/** Edges are "from to condition". Steps named "ask…" are gates, and "end" always runs. */
function warningsOf(lines: string[], fields = {}) {
  const edges = lines.map((line) => {
    const [from, to, ...words] = line.split(' ');
    return { from, to, ...(words.length > 0 && { condition: { script: words.join(' ') } }) };
  });
  const steps = [...new Set(edges.flatMap(({ from, to }) => [from, to]))].map((name) => ({
    name,
    ...(name.startsWith('ask') ? { gate: { question: 'Go?' } } : { script: 'true' }),
    alwaysRun: name === 'end',
    ...fields[name],
  }));
  const { errors, warnings } = checkWorkflow({ steps, edges, entry: [steps[0].name] }, {});
  expect(errors).toEqual([]);
  return warnings.map(formatProblem);
}

const OK = 'stdout == "ok"';

test.each([
  ['a condition on its edge', [`a end ${OK}`], 'a', {}],
  ['a condition further up', ['a b', `b c ${OK}`, 'c end'], 'b', {}],
  ['a condition that a failure makes false', ['a end exit_code == 0'], 'a', {}],
  ['a branch that ends elsewhere', [`a b ${OK}`, 'a c stdout != "ok"', 'b end'], 'a', {}],
  ['a rejection that ends elsewhere', ['ask b input.acknowledged', 'ask c !input.acknowledged', 'b end'], 'ask', {}],
  ['a tolerated code without an edge', ['a b exit_code == 0', 'b end'], 'a', { a: { successExitCodes: [3] } }],
  ['join: all', ['a b', 'a end', `b end ${OK}`], 'b', { end: { join: 'all' } }],
])('warns that an alwaysRun step can be skipped by %s', (_, lines, culprit, fields) => {
  expect(warningsOf(lines, fields)).toEqual([expect.stringContaining(`from "${culprit}" can skip "end"`)]);
});

test.each([
  ['a plain path beside the condition', ['a b', 'b end', `a end ${OK}`], {}],
  ['opposite conditions', ['a b stdout.contains("x")', 'a c !(stdout.contains("x"))', 'b end', 'c end'], {}],
  ['a condition that only a failure makes false', ['a b exit_code == 0', 'b end'], {}],
  ['a rejection that fails the gate', ['ask b input.acknowledged == true', 'b end'], {}],
  [
    'a repair loop and a gate',
    [
      'verify fix exit_code == 3',
      'fix verify',
      'verify ask exit_code == 0',
      'ask merge input.acknowledged == true',
      'ask end input.acknowledged == false',
      'merge end',
    ],
    { verify: { successExitCodes: [3] } },
  ],
])('sees that an alwaysRun step is safe with %s', (_, lines, fields) => {
  expect(warningsOf(lines, fields)).toEqual([]);
});

test.each([
  [{ arguments: [{ name: 'x', required: true, default: 'a' }] }, 'no effect'],
  [{ arguments: [{ name: 'x', default: '{{ run.name }}' }] }, 'use "defaultTemplate"'],
  [{ defaults: { resources: { limits: { memory: '512m' } } } }, '0.512 bytes'],
  [{ defaults: { env: { false: 'x' } } }, 'YAML reads the keys'],
  [{ steps: [{ name: 'a', script: '\n' }] }, 'empty'],
])('warns about %j', (fields, says) => {
  expect(checkWorkflow({ steps: [{ name: 'a', script: 'true' }], ...fields }, {})).toEqual({
    errors: [],
    warnings: [{ path: expect.any(Array), message: expect.stringContaining(says) }],
  });
});

test('warns of a dollar before a value that is no price', () => {
  const steps = [
    { name: 'a', script: 'true', env: { V: '${{ run.name }}' } },
    { name: 'b', gate: { question: '${{ run.name | length }} for this?' } },
  ];
  expect(checkWorkflow({ steps }, {}).warnings.map(formatProblem)).toEqual([
    expect.stringMatching(/env.V: .*drop the "\$"/),
  ]);
});
