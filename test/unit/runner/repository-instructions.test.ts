import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withRepositoryInstructions } from '../../../src/runner/agent/repository-instructions.ts';

/** What an agent is told after `script` has run in the repository. `secret` lies beside that. */
function toldAfter(script, { cwd = 'repo', checkout = undefined, enabled = true } = {}) {
  const top = mkdtempSync(join(tmpdir(), 'sluice-instructions-'));
  onTestFinished(() => rmSync(top, { recursive: true }));
  for (const folder of ['repo/.git', 'repo/sub']) mkdirSync(join(top, folder), { recursive: true });
  execFileSync('sh', ['-ec', `echo Secret. > ../secret; ${script}`], { cwd: join(top, 'repo') });
  const repositoryInstructions = enabled && { checkout: checkout && join(top, checkout), maxBytes: 20 };
  const said = [];
  const spec = { instructions: 'Be brief.', repositoryInstructions };
  const { instructions } = withRepositoryInstructions(spec, join(top, cwd), (line) => said.push(line));
  return { instructions, said: said.join('\n') };
}

test.each([
  ['AGENTS.md before CLAUDE.md', 'echo Own. > AGENTS.md; echo Other. > CLAUDE.md', 'AGENTS.md', 'Own.'],
  ['CLAUDE.md alone', 'echo Own. > CLAUDE.md', 'CLAUDE.md', 'Own.'],
  ['CLAUDE.md beside an empty AGENTS.md', 'echo > AGENTS.md; echo Own. > CLAUDE.md', 'CLAUDE.md', 'Own.'],
  ['a link within the repository', 'echo Own. > sub/..a; ln -s sub/..a AGENTS.md', 'AGENTS.md', 'Own.'],
  ['a BOM and CRLF', String.raw`printf '\357\273\277a\r\nb\r\n' > AGENTS.md`, 'AGENTS.md', 'a\nb'],
  ['UTF-16', String.raw`printf '\377\376\351\0\r\0\n\0b\0' > AGENTS.md`, 'AGENTS.md', 'é\nb'],
  ['an import, as text', 'echo @../secret > CLAUDE.md', 'CLAUDE.md', '@../secret'],
  ['a file at the limit', 'printf %020d 0 > AGENTS.md', 'AGENTS.md', '0'.repeat(20)],
])("the step's own instructions follow %s", (_, script, name, text) => {
  const { instructions, said } = toldAfter(script);
  expect(instructions.split(`its ${name}:\n\n`)[1]).toBe(`<${name}>\n${text}\n</${name}>\n\nBe brief.`);
  expect(said).toMatch(new RegExp(`^Added .*/repo/${name}`));
});

test.each([
  ['ln -s ../secret AGENTS.md', 'leads out'],
  ['ln -s "$PWD/../secret" CLAUDE.md', 'leads out'],
  ['ln -s .. up; ln -s up/secret AGENTS.md', 'leads out'],
  ['mkdir ../repo-2; echo a > ../repo-2/a; ln -s ../repo-2/a AGENTS.md', 'leads out'],
  ['echo a > .git/config; ln -s .git/config AGENTS.md', 'leads out'],
  ['ln -s gone AGENTS.md', 'link to nothing'],
  ['ln -s AGENTS.md AGENTS.md', 'link to nothing'],
  ['mkfifo AGENTS.md', 'not a regular file'],
  ['mkdir AGENTS.md', 'not a regular file'],
  ['printf %021d 0 > AGENTS.md', 'has 21 bytes, and the limit is 20. Shorten it, or turn off'],
  [String.raw`printf 'a\0b' > AGENTS.md`, 'not text'],
  [String.raw`printf 'caf\351' > AGENTS.md`, 'Save it as UTF-8'],
])('the agent does not start after `%s`', (script, fault) => expect(() => toldAfter(script)).toThrow(fault));

test.each([
  [{ cwd: 'repo/sub' }, 'echo Own. > AGENTS.md; echo Other. > sub/AGENTS.md'],
  [{ cwd: '.', checkout: 'repo' }, 'echo Own. > AGENTS.md; echo Other. > ../AGENTS.md'],
  [{ cwd: 'link' }, 'echo Own. > AGENTS.md; ln -s repo ../link'],
  [{ cwd: 'repo/sub' }, 'rmdir .git; echo Other. > AGENTS.md; echo Own. > sub/AGENTS.md'],
])('the file is found from %j after `%s`', (where, script) => {
  expect(toldAfter(script, where).instructions).toContain('\nOwn.\n');
});

test('nothing is added without a file, or unless the step asks', () => {
  expect(toldAfter('')).toEqual({ instructions: 'Be brief.', said: expect.stringContaining('has no instructions') });
  expect(toldAfter('echo Own. > AGENTS.md', { enabled: false })).toEqual({ instructions: 'Be brief.', said: '' });
});
