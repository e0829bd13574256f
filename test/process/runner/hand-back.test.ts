import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { handBack } from '../../../src/runner/hand-back.ts';

test('all of the workspace is handed back, and nothing that a link leads to', async () => {
  const cwd = mkdtempSync(`${tmpdir()}/sluice-hand-back-`);
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const sh = (script) => execFileSync('sh', ['-ec', script], { cwd, encoding: 'utf8' });
  sh(`mkdir -p outside work/lost+found work/shut/deep; touch outside/file "work/shut/$(printf '\\377')" work/other
    chown 1000 work/other; chmod 0 work/shut; ln -s ../outside work/folder; ln -s ../outside/file work/link`);
  expect(await handBack(`${cwd}/work`)).toBeUndefined();
  expect(sh('find . ! -user 65532 | sort')).toBe('.\n./outside\n./outside/file\n./work\n./work/lost+found\n');
});
