import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, test } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { writeFiles } from '../../../src/dev/files.ts';
import { projectRoot } from '../../../src/dev/places.ts';
import { findProgram } from '../../../src/dev/tools/prerequisites.ts';

// The launchers as the package has them, with a stand-in for Node.
const dir = mkdtempSync(join(tmpdir(), 'sluice with space '));
cpSync(join(projectRoot, 'bin'), join(dir, 'bin'), { recursive: true });
symlinkSync(findProgram('readlink'), join(dir, 'readlink'));
afterAll(() => rmSync(dir, { recursive: true }));

async function startOn(version) {
  await writeFiles(dir, { node: `#!/bin/sh\nif [ "$1" = -v ]; then ${version}; else echo "$2"; fi\n` }, 0o755);
  return execa(join(dir, 'bin/kubectl-sluice'), ['an argument'], { env: { PATH: dir }, reject: false });
}

test.each([
  ['echo v8.17.0', 'v8.17.0'],
  ['echo v18.0.0', 'v18.0.0'],
  ['echo v23.11.0', 'v23.11.0'],
  ['exit 127', 'none'],
])('too old a Node gets one line (%s)', async (version, found) => {
  const stderr = `sluice: Node 24 or newer is needed, and PATH has ${found}.`;
  expect(await startOn(version)).toMatchObject({ exitCode: 1, stdout: '', stderr });
});

test.each(['v24.0.0', 'v26.1.0', 'v100.0.0'])('Node %s starts the command line', async (version) => {
  expect(await startOn(`echo ${version}`)).toMatchObject({ exitCode: 0, stdout: 'an argument' });
});

test('no script makes npm prepare a git URL, which breaks a global install', () => {
  const preparing = ['preinstall', 'install', 'postinstall', 'prepare', 'prepack', 'build'];
  expect(preparing.filter((name) => name in manifest.scripts)).toEqual([]);
});
