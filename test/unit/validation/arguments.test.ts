import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/api/limits.ts';
import {
  acceptArgument,
  checkClaims,
  formatProblems,
  resolveArguments,
  secondsOf,
} from '../../../src/validation/index.ts';

const resolve = (declared, given) => resolveArguments({ arguments: declared, steps: [] }, given);

test.each([
  ['str', '', ''],
  ['str', ' 1.10\n', ' 1.10\n'],
  ['int', 3, 3],
  ['int', ' -3\n', -3],
  ['int', '010', 10],
  ['int', '-0', 0],
  ['bool', false, false],
  ['bool', 'True', true],
  ['bool', 'false', false],
  ['list', 'a, b', ['a, b']],
  ['list', [], []],
  ['directory', 'repos', '/mnt/x'],
])('a %s takes %j', (type, given, value) => {
  expect(resolve([{ name: 'x', type, required: true }], { x: given })).toMatchObject({
    errors: [],
    args: { x: value },
  });
});

test.each([
  ['int', ''],
  ['int', 1.5],
  ['int', '1e3'],
  ['int', '0x10'],
  ['int', true],
  ['int', 2 ** 53],
  ['bool', 1],
  ['list', 3],
  ['list', [null]],
  ['str', ['a']],
  ['directory', 'Not/A/Claim'],
  ['directory', {}],
])('a %s does not take %j', (type, given) => {
  expect(acceptArgument({ name: 'x', type }, given)).toEqual({ error: expect.any(String) });
});

test('defaults fill what is absent or null, and an optional argument stays absent', () => {
  const declared = [
    { name: 'a', type: 'int', default: '1' },
    { name: 'b', default: 'x' },
    { name: 'c', default: 'x' },
    { name: 'constructor' },
  ];
  const { errors, args } = resolve(declared, { b: null, c: '' });
  expect(errors).toEqual([]);
  expect(Object.entries(args)).toEqual(Object.entries({ a: 1, b: 'x', c: '' }));
});

test('directories are normalised', () => {
  const declared = [
    { name: 'a', type: 'directory' },
    { name: 'b', type: 'directory', mount: { mapping: 'transparent' } },
  ];
  const given = {
    a: { claim: 'c', subPath: './x//y/', path: '/ignored' },
    b: { claim: 'c', subPath: '.', path: '/tmp//repos/' },
  };
  expect(resolve(declared, given)).toStrictEqual({
    errors: [],
    args: { a: '/mnt/a', b: '/tmp/repos' },
    directories: { a: { claim: 'c', subPath: 'x/y', path: '/mnt/a' }, b: { claim: 'c', path: '/tmp/repos' } },
    templated: [],
  });
});

test('templated defaults follow those that they read', () => {
  const declared = Object.entries({
    afterAll: '{{ args.all }}',
    all: '{{ args | tojson }}',
    second: '{{ args.first }}',
    first: '{{ args.given }}',
    given: 'unused',
  }).map(([name, defaultTemplate]) => ({ name, defaultTemplate }));
  expect(resolve(declared, { given: 'x' }).templated.map(({ name }) => name)).toEqual([
    'first',
    'second',
    'all',
    'afterAll',
  ]);
});

test('a rendered number may become a string, but a written one may not', () => {
  const argument = { name: 'x', defaultTemplate: '{{ args.count }}' };
  expect(acceptArgument(argument, 3)).toEqual({ value: '3' });
  expect(formatProblems(resolve([argument], { x: 3 }).errors)).toContain('Quote it');
});

test('an argument named __proto__ is unknown like any other', () => {
  expect(formatProblems(resolve([], JSON.parse('{"__proto__": "x"}')).errors)).toContain(
    'Unknown argument "__proto__"',
  );
});

test('a value of 1 MiB is taken, and one past the limit is not', () => {
  expect(resolve([{ name: 'x' }], { x: 'a'.repeat(2 ** 20) }).errors).toEqual([]);
  const { errors } = resolve([{ name: 'x' }], { x: 'é'.repeat(LIMITS.argumentBytes / 2) });
  expect(formatProblems(errors)).toContain(`the limit is ${LIMITS.argumentBytes}`);
});

test('a missing claim gets a suggestion', () => {
  const directories = { a: { claim: 'repos', path: '/a' }, b: { claim: 'repso', path: '/b' } };
  expect(formatProblems(checkClaims(directories, ['cache', 'repos']))).toBe(
    'spec.arguments.b: The PersistentVolumeClaim "repso" does not exist in this namespace. Did you mean "repos"?',
  );
});

test('durations are whole seconds within the limit', () => {
  expect([30, '30', ' 30\n', 0, LIMITS.durationSecs].map(secondsOf)).toEqual([30, 30, 30, 0, LIMITS.durationSecs]);
  for (const value of ['', ' ', '5m', '1.5', '1e3', 1.5, -1, '-1', LIMITS.durationSecs + 1]) {
    expect(secondsOf(value)).toBeUndefined();
  }
});
