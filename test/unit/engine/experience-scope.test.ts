import { expect, test } from 'vitest';
import { experienceScope } from '../../../src/engine/experience-scope.ts';

let runs = 0;
const start = ({ name = 'fix', url = '', args = {}, directories = {}, declared = [], script = 'true' } = {}) => ({
  run: { uid: `run-${++runs}` },
  workflowName: name || undefined,
  pinned: {
    workflow: { arguments: declared, steps: [{ name: 'a', script, ...(url && { checkout: { url } }) }] },
    args,
    directories,
  },
});

const byUrl = (repo, task = 'one') => ({ url: 'https://git.example/{{ args.repo }}', args: { repo, task } });
const mounted = (claim, subPath?) => ({ directories: { repo: { claim, subPath, path: '/mnt/repo' } } });
const marked = (repo, url = '') => ({ url, declared: [{ name: 'repo', repository: true }], args: { repo } });

test.each([
  ['another task in the same repository', [byUrl('a')], [byUrl('a', 'two')], true],
  ['an edited Workflow', [byUrl('a')], [{ ...byUrl('a'), script: 'make' }], true],
  ['the same inline workflow', [{ name: '' }], [{ name: '' }], true],
  ['the same claim', [mounted('a')], [mounted('a')], true],
  [
    'a URL from a step, with the repository named',
    [marked('a', '{{ steps.x.stdout }}')],
    [marked('a', '{{ steps.x.stdout }}')],
    true,
  ],
  ['children below the same', [byUrl('a'), { name: 'review' }], [byUrl('a', 'two'), { name: 'review' }], true],
  ['another Workflow', [byUrl('a')], [{ ...byUrl('a'), name: 'deploy' }], false],
  ['another inline workflow', [{ name: '' }], [{ name: '', script: 'make' }], false],
  ['another URL by an argument', [byUrl('a')], [byUrl('b')], false],
  ['another URL as written', [{ url: 'https://git.example/a' }], [{ url: 'https://git.example/b' }], false],
  ['another claim', [mounted('a')], [mounted('b')], false],
  ['another folder of a claim', [mounted('a', 'x')], [mounted('a', 'y')], false],
  ['another value of a repository argument', [marked('a')], [marked('b')], false],
  ['a URL from a step', [{ url: '{{ steps.x.stdout }}' }], [{ url: '{{ steps.x.stdout }}' }], false],
  ['a URL from an item', [{ url: '{{ item }}' }], [{ url: '{{ item }}' }], false],
  ['children below other repositories', [byUrl('a'), { name: 'review' }], [byUrl('b'), { name: 'review' }], false],
])('whether experiences are shared with %s', (_name, one, other, isShared) => {
  expect(experienceScope(one.map(start)) === experienceScope(other.map(start))).toBe(isShared);
});

test('a scope stays what it was when it was stored', () => {
  expect(experienceScope([start({ ...byUrl('a'), ...mounted('a', 'x') })])).toMatchInlineSnapshot(
    `"944cb82a16a119776d2bdb32833c3ac47a049e104c9f3da35d20bf2bd2af1c58"`,
  );
});
