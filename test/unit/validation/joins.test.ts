import { expect, test } from 'vitest';
import { checkWorkflow, formatProblem } from '../../../src/validation/index.ts';
import { workflow } from '../engine/support.ts';

const errorsOf = (lines, fields = {}) =>
  checkWorkflow(workflow(lines, fields, { entry: ['a'] }), {}).errors.map(formatProblem);

const OK = 'if stdout.contains("ok")';
const fork = ['a -> b', 'a -> c'];
const meet = [`b -> j ${OK}`, `c -> j ${OK}`];

test.each([
  ['parallel reviews', [...fork, ...meet]],
  ['parallel reviews in a loop', [...fork, ...meet, 'b -> fix if !stdout.contains("ok")', 'fix -> a']],
  ['branches that may both be taken', ['a -> b if stdout.contains("b")', 'a -> c if stdout.contains("c")', ...meet]],
  ['a review beside an edge without a condition', [...fork, `b -> j ${OK}`, 'c -> j']],
  ['a tolerated code beside one', [...fork, 'b -> j if exit_code == 0', 'c -> j'], { b: { successExitCodes: [3] } }],
])('refuses a step without a join after %s', (_, lines, fields = {}) => {
  expect(errorsOf(lines, fields)).toEqual([
    expect.stringMatching(/parallel steps "b" and "c" meet at "j".*"join: all".*"join: any"/),
  ]);
});

test.each([
  ['an explicit any', [...fork, ...meet], { j: { join: 'any' } }],
  ['an explicit all', [...fork, ...meet], { j: { join: 'all' } }],
  ['unconditional edges', [...fork, 'b -> j', 'c -> j'], {}],
  ['a condition that only a failure makes false', [...fork, 'b -> j if exit_code == 0', 'c -> j'], {}],
  [
    'one that only a rejection does',
    [...fork, 'b -> j if input.acknowledged', 'c -> j'],
    { b: { gate: { question: '?' } } },
  ],
  ['a handler that failures share', [...fork, 'b -> j if exit_code != 0', 'c -> j if exit_code != 0'], {}],
  ['steps in sequence', ['a -> b', `a -> j ${OK}`, `b -> j ${OK}`], {}],
  ['opposite branches', [`a -> b ${OK}`, 'a -> c if !stdout.contains("ok")', ...meet], {}],
  ['branches by exit code', ['a -> b if exit_code == 0', 'a -> c if exit_code == 2', ...meet], {}],
  ['edges that close a loop', [...fork, `b -> a ${OK}`, `c -> a ${OK}`], {}],
])('asks for no join with %s', (_, lines, fields) => {
  expect(errorsOf(lines, fields)).toEqual([]);
});
