import { expect, test } from 'vitest';
import { formatPath } from '../../../src/api/problem.ts';
import { cacheCauses } from '../../../src/views/why/cached-paths.ts';
import { errorsOf } from './errors.ts';

const entry = (path, more = {}) => ({ path, key: 'deps', ...more });
const errors = (step) =>
  errorsOf('Workflow', { workspace: {}, steps: [{ name: 'a', ...step }] }).map(
    ({ path, message }) => `${formatPath(path)}: ${message}`,
  );

test('folders of their own are accepted', () => {
  const cachedPaths = [
    entry('repo/deps'),
    entry('~/.npm', { scope: 'a', fallbackScopes: ['b'] }),
    entry('{{ run.name }}'),
  ];
  expect(errors({ script: 'true', cachedPaths })).toEqual([]);
});

test.each([
  [{ cachedPaths: [entry('.')] }, 'All of /workspace'],
  [{ cachedPaths: [entry('~')] }, 'All of /tmp'],
  [{ cachedPaths: [entry('/tmp/a/b'), entry('~/a')] }, 'overlaps'],
  [{ cachedPaths: [entry('a')], cache: { key: 'k' } }, 'read-only'],
  [{ cachedPaths: [entry('a', { fallbackScopes: ['main'] })] }, 'Add "scope"'],
  [{ cachedPaths: [entry('a', { keyFiles: ['{{ args.none }}'] })] }, 'cachedPaths[0].keyFiles[0]'],
  [{ cachedPaths: [entry('a', { scope: '{{ item }}' })] }, 'cachedPaths[0].scope'],
])('%j is refused', (step, text) => {
  expect(errors({ script: 'true', ...step })).toEqual([expect.stringContaining(text)]);
});

test('a step without a Pod has no cached paths', () => {
  expect(errors({ wait: { secs: 1 }, cachedPaths: [entry('a')] })).toEqual([expect.stringContaining('cachedPaths')]);
});

test.each([
  [{ saved: true }, 'was a miss, and was saved.'],
  [{ hit: 'exact', savedBy: 'one' }, 'was an exact hit, from the Run one.'],
  [{ faults: ['It was not restored. It is no folder.'] }, 'could not be used.'],
])('why tells of %j', (use, text) => {
  const cachedPaths = [{ path: 'deps', ...use }];
  expect(cacheCauses({ cachedPaths })).toMatchObject([{ text: `The cached path deps ${text}` }]);
  expect(cacheCauses({ cachedPaths, reused: {} })).toEqual([]);
});
