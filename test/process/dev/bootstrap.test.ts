import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { writeFiles } from '../../../src/dev/files.ts';
import { projectRoot } from '../../../src/dev/places.ts';
import { findProgram } from '../../../src/dev/tools/prerequisites.ts';

// The real scripts, in a copy of the project, with stand-ins for the programs that download.
let dir: string;
const at = (path: string) => join(dir, path);
const node = (version: string) => `#!/bin/sh\nif [ "$1" = -v ]; then echo ${version}; else echo ${version} "$2"; fi\n`;
const npm = '#!/bin/sh\necho "npm $1" >>"$CALLS"; mkdir -p node_modules/isolated-vm\n';
const micromamba = '#!/bin/sh\necho conda >>"$CALLS"; mkdir -p "$5/bin"; cp "$CALLS.node" "$5/bin/node"\n';
const calls = () => (existsSync(at('calls')) ? readFileSync(at('calls'), 'utf8').trim().split('\n') : []);
const sluice = () =>
  execa(at('path/kubectl-sluice'), ['an argument'], {
    env: { PATH: at('path'), HOME: dir, CALLS: at('calls') },
    extendEnv: false,
    reject: false,
  });

beforeEach(async () => {
  dir = mkdtempSync(join(tmpdir(), 'sluice with space '));
  for (const path of ['bin/sluice', 'scripts'])
    cpSync(join(projectRoot, path), at(`project/${path}`), { recursive: true });
  await writeFiles(dir, { 'project/package-lock.json': '', 'calls.node': node('v24.16.0'), 'path/npm': npm }, 0o755);
  for (const name of ['readlink', 'mkdir', 'rm', 'cp', 'touch', 'flock']) {
    const program = findProgram(name);
    if (program) symlinkSync(program, at(`path/${name}`));
  }
  symlinkSync(at('project/bin/sluice'), at('path/kubectl-sluice'));
});
afterEach(() => rmSync(dir, { recursive: true }));

test('with an old Node, a new one and the packages are installed once', async () => {
  await writeFiles(at('path'), { node: node('v20.1.0'), micromamba }, 0o755);
  for (const _ of [1, 2]) expect((await sluice()).stdout).toBe('v24.16.0 an argument');
  expect(calls()).toEqual(['conda', 'npm ci']);
});

test('a Node that is new enough is used, and a changed lock file updates the packages in place', async () => {
  await writeFiles(at('path'), { node: node('v26.0.0') }, 0o755);
  mkdirSync(at('project/node_modules/isolated-vm'), { recursive: true });
  await writeFiles(at('project/node_modules'), { '.package-lock.json': '' });
  utimesSync(at('project/node_modules/.package-lock.json'), 1, 1);
  expect((await sluice()).stdout).toBe('v26.0.0 an argument');
  expect(calls()).toEqual(['npm install']);
});

test('without Node 24 or a conda client, one message says what to do', async () => {
  const { exitCode, stderr } = await sluice();
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/^sluice: Node 24 is needed\..*micromamba, mamba or conda.*$/);
});
