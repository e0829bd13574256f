import { expect, test } from 'vitest';
import { definitionOf, revisionOf } from '../../../src/api/definition.ts';
import { storeName } from '../../../src/nix/cluster/store.ts';
import { closureFolder, packagePath, storeMounts } from '../../../src/pods/store.ts';
import { checkWorkflowResource, formatProblems } from '../../../src/validation/index.ts';

const [REV, OTHER] = ['a'.repeat(40), 'b'.repeat(40)];
const url = `git+https://git.example/team?ref=main&rev=${REV}`;
const steps = [{ name: 'a', script: 'true' }];
const faults = (spec) => formatProblems(checkWorkflowResource(spec, {}).errors);

test.each([
  { flake: { url } },
  { flake: { url, name: 'land', secretRef: { name: 'git' } }, revision: 'v1' },
  { flake: { url: `github:team/flows/${REV}` } },
  { steps },
])('validation takes %j', (spec) => expect(faults(spec)).toBe(''));

test.each([
  [{ flake: { url: 'github:team/flows/main' } }, /^spec.flake.url: .* is not pinned/],
  [{ flake: { url: `${url}#land` } }, /name in "name"/],
  [{ flake: { url: `git+file:///flows?rev=${REV}` } }, /neither local paths/],
  [{ flake: { url: `git+ssh://git@git.example/team?rev=${REV}` } }, /nor over SSH/],
  [{ flake: { url: 'git+https://me:hunter2@git.example/team' } }, /^(?!.*hunter2).*holds a password/],
  [{ flake: { url: `github:team/flows/${REV}`, secretRef: { name: 'git' } } }, /git over HTTP only/],
  [{ flake: { url, nmae: 'x' } }, /Did you mean "name"/],
  [{ flake: null }, /^spec.flake: /],
  [{ flake: { url }, revision: 3 }, /^spec.revision: /],
  [{ flake: { url }, steps }, /^spec.steps: .*Remove "steps"/],
  [{}, /"steps" is required/],
  [{ steps: [{ ...steps[0], packages: ['/nix/store/x'] }] }, /packages: Packages are built from a flake/],
])('validation refuses %j', (spec, message) => expect(faults(spec)).toMatch(message));

test('a definition counts only for the generation that it was evaluated for', () => {
  const store = { claim: 'store', closures: {} };
  const status = { observedGeneration: 1, flake: { definition: { steps }, store } };
  const at = (generation) => definitionOf({ metadata: { generation }, spec: { flake: { url } }, status });
  expect(at(1)).toEqual({ workflow: { steps }, store });
  expect(at(2)).toEqual({ unready: expect.any(String) });
});

test.each([
  [{ flake: { url } }, REV],
  [{ flake: { url: `github:team/flows/${REV}?dir=ci` } }, REV],
  [{ flake: { url }, revision: 'v1' }, 'v1'],
  [{ steps }, undefined],
])('the revision of %j is %s', (spec, revision) => expect(revisionOf({ spec })).toBe(revision));

test('pins of one repository share a store, and other repositories do not', () => {
  expect(storeName(url.replace(REV, OTHER))).toBe(storeName(url));
  expect(storeName(`github:team/flows/${REV}`)).toBe(storeName(`github:team/flows/${OTHER}`));
  expect(storeName(url.replace('team', 'strangers'))).not.toBe(storeName(url));
});

test('with a store that has no folders, a step mounts each path of its closure once, and nothing else', () => {
  const [a, b, libc, other] = ['a', 'b', 'libc', 'other'].map((name) => `/nix/store/${name}`);
  const store = { claim: 'store', closures: { [a]: [libc, a], [b]: [libc, b], [other]: [other] } };
  const step = { name: 'x', packages: [a, b] };
  expect(storeMounts({ store, directories: {} }, step)).toEqual(
    ['libc', 'a', 'b'].map((it) => ({
      claim: 'store',
      subPath: `store/${it}`,
      path: `/nix/store/${it}`,
      readOnly: true,
    })),
  );
  expect(packagePath(step)).toEqual([`${a}/bin`, `${b}/bin`]);
  expect(storeMounts({ store, directories: {} }, { name: 'y' })).toEqual([]);
});

test.each([
  ["Sluice's image", false, 2, 0, 1],
  ["Sluice's image", false, 500, 0, 1],
  ["a user's image", true, 100, 0, 100],
  ["a user's image", true, 101, 0, 1],
  ["a user's image", true, 100, 1, 1],
])(
  'in %s (%s), a closure of %i paths beside %i directories takes %i mounts',
  (_, isUsersImage, size, beside, mounts) => {
    const paths = Array.from({ length: size }, (_, at) => `/nix/store/${at}`);
    const [a, b] = paths;
    const store = { claim: 'store', closures: { [a]: paths, [b]: [b] }, folders: [closureFolder([a, b])] };
    const pinned = { store, directories: { ...Array(beside).fill({ claim: 'data' }) } };
    const made = storeMounts(pinned, { packages: [b, a, b] }, isUsersImage);
    expect(made).toHaveLength(mounts);
    if (mounts === 1)
      expect(made).toEqual([{ claim: 'store', subPath: store.folders[0], path: '/nix/store', readOnly: true }]);
    expect(storeMounts(pinned, {}, isUsersImage)).toEqual([]);
  },
);

test('a Workflow with more directories than a step can mount is refused', () => {
  const directories = (length) => Array.from({ length }, (_, at) => ({ name: `d${at}`, type: 'directory' }));
  expect(faults({ steps, arguments: directories(100) })).toBe('');
  expect(faults({ steps, arguments: directories(101) })).toMatch(
    /^spec.arguments: It has 101 directories.* only 100\./,
  );
});
