import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { watchFolder } from '../../../src/runner/workspace-watch.ts';
import { runScript } from './operator.ts';

const sh = (script, cwd) => execFileSync('sh', ['-ec', script], { cwd });
const ODD = String.raw`"$(printf 'odd\377')"`;

function workspace() {
  const root = join(mkdtempSync(join(tmpdir(), 'sluice-watch-')), 'wörk');
  sh(
    `mkdir -p wörk/a/b outside; cd wörk; echo old >a/b/file; cp -p a/b/file ../copy; ln -s ../outside link; ln -s . loop
    mkfifo pipe; mkdir ${ODD}; echo old >${ODD}/${ODD}; touch -d 2090-01-01 future; touch -d 1990-01-01 past`,
    join(root, '..'),
  );
  return root;
}

test.each([
  ['true', true],
  ['cat a/b/file; ls -R', true],
  ['touch link/new', true],
  ['touch a/b/new', false],
  ['mkdir new', false],
  ['rm a/b/file', false],
  ['mv a/b/file a/b/other', false],
  ['echo new >a/b/file', false],
  ['echo new >a/b/file; touch -r ../copy a/b/file', false],
  ['chmod +x a/b/file', false],
  ['chmod 700 .', false],
  ['ln -sfn a link', false],
  [`echo new >${ODD}/${ODD}`, false],
  ['rm -r "$PWD"', false],
])('after %j, the folder is untouched: %s', async (script, expected) => {
  const root = workspace();
  const isUntouched = await watchFolder(root);
  sh(script, root);
  expect(await isUntouched()).toBe(expected);
});

test.each([
  { ms: -1, folders: 100 },
  { ms: 60_000, folders: 1 },
])('a folder that cannot be read within %j is not known to be untouched', async (bounds) => {
  const isUntouched = await watchFolder(workspace(), bounds);
  expect(await isUntouched()).toBe(false);
});

describe.concurrent('a report', () => {
  test.for([
    ['ls; exit 1', { watchWorkspace: true }, true],
    ['touch new', { watchWorkspace: true }, undefined],
    ['true', { watchWorkspace: true, check: { script: 'touch new', after: [] } }, undefined],
    ['true', {}, undefined],
  ])('of %j with %j has workspaceUntouched: %s', async ([script, command, expected], t) => {
    const { code, workspaceUntouched } = await runScript(t, script, { command });
    expect([code, workspaceUntouched]).toEqual([0, expected]);
  });
});
