import { execa } from 'execa';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { listedLibraries } from '../../../src/build/runtime.ts';
import { clusterEnv, clusterNamed, sluiceHome } from '../../../src/dev/places.ts';
import { debianMirror } from '../../../src/dev/tools/debian.ts';
import { unmetPrerequisite } from '../../../src/dev/tools/prerequisites.ts';
import { exportLines } from '../../../src/protocol/shell.ts';

describe('prerequisites', () => {
  const machine = {
    platform: 'linux',
    arch: 'x64',
    isRoot: true,
    folders: ['/srv/sluice', '/runner'],
    has: () => true,
  };

  test('are met by root on Debian', () => expect(unmetPrerequisite(machine)).toBeUndefined());

  test.each([
    [{ platform: 'darwin', isRoot: false }, /needs Linux.*darwin.*virtual machine/],
    [{ arch: 'arm64' }, /x86-64.*arm64/],
    [{ isRoot: false }, /needs root.*sudo/],
    [{ has: (program: string) => program !== 'apt-get' }, /Debian's apt-get/],
    [{ folders: ['/var/lib/ci/cache'] }, /cannot see \/var\/lib\/ci\/cache.*SLUICE_HOME/],
  ])('%o gets a message with the way forward', (change, message) => {
    expect(unmetPrerequisite({ ...machine, ...change })).toMatch(message);
  });
});

test.each([
  ['http://m.test/debian-security/ bookworm-security\nhttp://m.test/debian/ bookworm', 'http://m.test/debian/'],
  ['https://vendor.test/linux/debian/ trixie\nhttp://m.test/debian/ trixie', 'http://m.test/debian/'],
  ['mirror+file:/etc/apt/mirrors/debian.list/ bookworm', 'mirror+file:/etc/apt/mirrors/debian.list/'],
  ['http://m.test/ubuntu/ noble', undefined],
  ['', undefined],
])('the Debian mirror in %j is %s', (targets, mirror) => expect(debianMirror(targets)).toBe(mirror));

test.each([
  [{ SLUICE_HOME: '/a', XDG_CACHE_HOME: '/b' }, '/a'],
  [{ SLUICE_HOME: '', XDG_CACHE_HOME: '/b' }, '/b/sluice'],
])('with %o the home is %s', (env, home) => expect(sluiceHome(env)).toBe(home));

test.each(['', '..', 'a/b', '-a', 'Dev', 'a'.repeat(41)])('%j cannot name a cluster', (name) => {
  expect(() => clusterNamed(name)).toThrow('cannot name a cluster');
});

test('using `dev env` twice does not grow PATH', () => {
  const cluster = clusterNamed('dev');
  const once = clusterEnv(cluster, '/usr/bin');
  expect(clusterEnv(cluster, once.PATH)).toEqual(once);
});

test('export lines carry any text into a shell literally', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'\'"$`\\ \n;(é*') });
  const values = await fc.sample(text, { numRuns: 200 });
  const script = values.map((value) => `${exportLines({ VALUE: value })}printf '%s|' "$VALUE"\n`).join('');
  expect((await execa('sh', { input: script })).stdout).toBe(values.map((value) => `${value}|`).join(''));
});

test("a program's libraries are listed without the loader and the kernel's", () => {
  const listing = `\tlinux-vdso.so.1 (0x00007f01)
\tlibz.so.1 => /my tools/lib/libz.so.1 (0x00007f02)
\t/lib64/ld-linux-x86-64.so.2 => /tools/ld-linux-x86-64.so.2 (0x00007f03)`;
  expect(listedLibraries(listing)).toEqual([{ name: 'libz.so.1', path: '/my tools/lib/libz.so.1' }]);
});
