import { existsSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { lintFiles } from '../../src/cli/manifests/lint.ts';

const root = join(import.meta.dirname, '../..');
const pages = ['README.md', ...globSync('docs/**/*.md', { cwd: root })];
const textOf = (page) => readFileSync(join(root, page), 'utf8');
const blocksOf = (page) => Array.from(textOf(page).matchAll(/^```yaml\n(.*?)^```/gms), ([, block]) => block);
const manifestsOf = (page) => blocksOf(page).filter((block) => block.includes('apiVersion: sluice.dev/'));
const linksOf = (page) =>
  Array.from(textOf(page).matchAll(/\]\((?!https?:)([^)#\s]+)[^)]*\)/g), ([, target]) => target);

const folder = mkdtempSync(join(tmpdir(), 'sluice-docs-'));
afterAll(() => rmSync(folder, { recursive: true }));

test.each(pages.filter((page) => manifestsOf(page).length > 0))('the manifests in %s pass lint', async (page) => {
  const file = join(folder, 'page.yaml');
  writeFileSync(file, manifestsOf(page).join('---\n'));
  expect((await lintFiles([file])).messages.filter(({ severity }) => severity === 'error')).toEqual([]);
});

test('every link leads to a file, and the README to every page', () => {
  const broken = pages.flatMap((page) =>
    linksOf(page).filter((target) => !existsSync(join(root, dirname(page), target))),
  );
  expect(broken).toEqual([]);
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(pages.slice(1)));
});
