import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../src/api/limits.ts';
import { formatPath } from '../../../src/api/problem.ts';
import { checkRunSpec, checkWorkflow, formatProblem, formatProblems } from '../../../src/validation/index.ts';
import routing from '../../cases/routing.json' with { type: 'json' };
import { errorsOf, policy } from './errors.ts';
import { REFUSALS } from './refusals.ts';

const fieldsOf = (problems) => problems.map(({ path }) => formatPath(path)).sort();
const script = (name, more = {}) => ({ name, script: 'true', ...more });

test.each(REFUSALS)('refuses $name, and nothing else', ({ kind, spec, field, says }) => {
  const errors = errorsOf(kind, spec);
  expect(fieldsOf(errors)).toEqual([field]);
  expect(errors[0].message).toContain(says);
});

test('admits every workflow of the routing cases', () => {
  expect(routing.flatMap(({ spec }) => checkWorkflow(spec, policy).errors)).toEqual([]);
});

test('admits unusual but sound workflows', () => {
  const spec = {
    arguments: [{ name: 'constructor', type: 'int', default: '3' }],
    defaults: { resources: { requests: { cpu: 0.1, memory: '1e9' }, limits: { cpu: '100m', memory: '1Gi' } } },
    steps: [
      script('constructor', { next: ['toString'], timeoutSecs: '{{ args.constructor }}', runtimeClass: 'gvisor' }),
      script('toString', { script: 'echo {{ from }} ${#list[@]}\r\n', env: JSON.parse('{"__proto__": "x"}') }),
      script('last', { alwaysRun: true, timeoutSecs: '30', tolerations: [{ operator: 'Exists' }] }),
    ],
    outputs: { result: '{{ steps.toString.stdout }}' },
  };
  expect(checkWorkflow(spec, policy)).toEqual({ errors: [], warnings: [] });
});

test('checks a variable named __proto__ like any other', () => {
  const { errors } = checkWorkflow({ steps: [script('a', { env: JSON.parse('{"__proto__": 1}') })] }, {});
  expect(fieldsOf(errors)).toEqual(['spec.steps[0].env.__proto__']);
});

test('reports faults of shape, meaning and arguments together', () => {
  const workflow = {
    arguments: [{ name: 'count', type: 'int' }],
    entry: ['a'],
    steps: [script('a', { script: 3, imag: 'x', next: ['nowhere'] }), script('b', { script: '{{ args.cont }}' })],
  };
  expect(fieldsOf(checkRunSpec({ workflow, arguments: { count: 'x' }, cancel: 'no' }, {}).errors)).toEqual([
    'spec.arguments.count',
    'spec.cancel',
    'spec.workflow.steps[0].imag',
    'spec.workflow.steps[0].next[0]',
    'spec.workflow.steps[0].script',
    'spec.workflow.steps[1]',
    'spec.workflow.steps[1].script',
  ]);
});

test('names each default of a cycle', () => {
  const reading = (name, other) => ({ name, defaultTemplate: `{{ args.${other} }}` });
  const { errors } = checkWorkflow({ arguments: [reading('p', 'q'), reading('q', 'p')], steps: [script('a')] }, {});
  expect(errors.map(formatProblem)).toEqual([
    expect.stringContaining('"p" refers to itself through "q"'),
    expect.stringContaining('"q" refers to itself through "p"'),
  ]);
});

describe('limits', () => {
  const chain = (length) =>
    Array.from({ length }, (_, at) => script(`s${at}`, { next: at + 1 < length ? [`s${at + 1}`] : [] }));

  test('on steps', () => {
    expect(checkWorkflow({ steps: chain(LIMITS.steps) }, {}).errors).toEqual([]);
    expect(formatProblems(checkWorkflow({ steps: chain(LIMITS.steps + 1) }, {}).errors)).toBe(
      'spec.steps: It has 1001 items, but the limit is 1000.',
    );
  });

  test('on edges, however they are written', () => {
    const steps = chain(200);
    const edges = steps.slice(100).map(({ name }) => ({ from: steps.map((it) => it.name), to: name }));
    expect(formatProblems(checkWorkflow({ steps, edges }, {}).errors)).toContain('20199 edges, but the limit is 20000');
  });

  test('on the report', () => {
    const steps = [script('a', { next: Array.from({ length: 5000 }, (_, at) => `${at}`.padEnd(500, 'x')) })];
    const report = formatProblems(checkWorkflow({ steps }, {}).errors);
    expect(report.length).toBeLessThan(17_000);
    expect(report).toMatch(/And \d+ more/);
  });
});

test("escapes control characters in users' keys and values", () => {
  const text = '\u001b[2J\n\u009b\u202e';
  const { errors } = checkWorkflow(
    { steps: [script('a', { next: [text], [text]: 1, script: `{{ args['${text}'] }}` })] },
    {},
  );
  expect(errors).toHaveLength(3);
  expect(errors.map(formatProblem).join('')).not.toMatch(/[\p{Cc}\u202e]/u);
});
