import { existsSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { formatMessage, lintFiles } from '../../src/cli/manifests/lint.ts';

const root = join(import.meta.dirname, '../..');
const pages = ['README.md', ...globSync('docs/**/*.md', { cwd: root })];
const textOf = (page) => readFileSync(join(root, page), 'utf8');
const proseOf = (page) => textOf(page).replace(/^ *```.*?^ *```/gms, '');
const matches = (text, pattern) => Array.from(text.matchAll(pattern), ([, found]) => found);

/** The Workflow's spec that a block is, or whose steps it lists. The chart's values have `steps` too, but as a map. */
function specIn(block) {
  const value = parse(block);
  const spec = Array.isArray(value) ? { steps: value } : (value.spec ?? value);
  return Array.isArray(spec.steps) ? spec : undefined;
}

/** A block as Sluice's manifests. One that is only a spec or steps need not declare the arguments that it reads. */
function asManifests(block, index) {
  if (block.includes('apiVersion:')) return block.includes('apiVersion: sluice.dev/') ? [block] : [];
  const spec = specIn(block);
  if (!spec) return [];
  const read = [...new Set(matches(block, /\bargs\.(\w+)/g))].map((name) => ({ name, required: true }));
  const head = { apiVersion: 'sluice.dev/v1', kind: 'Workflow', metadata: { name: `example-${index}` } };
  return [`${JSON.stringify({ ...head, spec: { arguments: read, ...spec } })}\n`];
}

const manifestsOf = (page) => matches(textOf(page), /^```yaml\n(.*?)^```/gms).flatMap(asManifests);

const folder = mkdtempSync(join(tmpdir(), 'sluice-docs-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function lint(manifests) {
  const file = join(folder, 'page.yaml');
  writeFileSync(file, manifests.join('---\n'));
  return (await lintFiles([file])).messages.map(formatMessage);
}

test.each(pages.filter((page) => manifestsOf(page).length > 0))(
  'the examples in %s pass lint without a warning',
  async (page) => expect(await lint(manifestsOf(page))).toEqual([]),
);

test.each(['spec: { steps: [STEP] }', 'steps: [STEP]', '- STEP'])('a mistake in "%s" would be found', async (form) => {
  const block = form.replace('STEP', '{ name: build, script: make, next: [missing] }');
  expect(await lint(asManifests(block, 0))).toEqual([expect.stringContaining('missing')]);
});

/** A page's links within the repository, each with the path from the root that it leads to. */
const linksOf = (page) =>
  matches(proseOf(page), /\]\((?!https?:)([^)\s]+)\)/g).map((link) => {
    const [path, anchor] = link.split('#');
    return { link: `${page}: ${link}`, target: path ? join(dirname(page), path) : page, anchor };
  });

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  matches(proseOf(page), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test('every link leads to a file, and to a heading there if it names one', () => {
  const leadsSomewhere = ({ target, anchor }) =>
    existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor));
  const broken = pages.flatMap(linksOf).filter((it) => !leadsSomewhere(it));
  expect(broken.map(({ link }) => link)).toEqual([]);
});

test('the README links to every page', () => {
  const linked = linksOf('README.md').map(({ target }) => target);
  expect(pages.slice(1).filter((page) => !linked.includes(page))).toEqual([]);
});

test('every path of the repository that a page names exists', () => {
  const folders = 'bench|bin|charts|constructs|crds|docs|examples|harnesses|install|nix|schemas|scripts|src|test';
  const path = new RegExp(`(?<=^|[\\s\`"'(=])(?:\\./)?((?:${folders})/[\\w./*-]*)`, 'gm');
  // The paths in a YAML or Nix example are those of the reader's own project.
  const ownText = (page) =>
    textOf(page)
      .replace(/^```(yaml|nix)\n.*?^```/gms, '')
      .replace(/\]\([^)]*\)/g, ']');
  const missing = pages.flatMap((page) =>
    matches(ownText(page), path)
      .filter((named) => globSync(named.replace(/\.$/, ''), { cwd: root }).length === 0)
      .map((named) => `${page}: ${named}`),
  );
  expect(missing).toEqual([]);
});
