import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { GENERATED_FOLDERS, generatedFiles } from '../../../src/deploy/files.ts';
import { optional, toTemplate, value, word } from '../../../src/deploy/placeholders.ts';
import { chartValues } from '../../../src/deploy/values.ts';

const root = join(import.meta.dirname, '../../..');
const read = (path) => readFileSync(join(root, path), 'utf8');
const files = generatedFiles();

test.each([...files.keys()])('%s is as `npm run generate` writes it', (path) => {
  expect(read(path)).toBe(files.get(path));
  expect(read(path)).not.toMatch(/@(value|optional|word):/);
});

test('the generated folders hold nothing else', () => {
  const entries = GENERATED_FOLDERS.flatMap((it) =>
    readdirSync(join(root, it), { recursive: true, withFileTypes: true }),
  );
  const paths = entries.filter((it) => it.isFile()).map((it) => relative(root, join(it.parentPath, it.name)));
  expect(paths.filter((path) => !files.has(path))).toEqual([]);
});

test('the page of values lists exactly the values of the chart', () => {
  const isGroup = (key, it) =>
    it.constructor === Object && !/^(resources|nodeSelector|labels|annotations|podLabels|\w+Annotations)$/.test(key);
  const pathsIn = (group) =>
    Object.entries(group).flatMap(([key, it]) =>
      isGroup(key, it) ? pathsIn(it).map((rest) => `${key}.${rest}`) : key,
    );
  const listed = [...read('docs/reference/values.md').matchAll(/^\| `([\w.]+)`/gm)].map(([, path]) => path);
  expect(listed).toEqual(pathsIn(chartValues.parse({})));
});

test('marks become template actions, and braces in other text stay text', () => {
  const object = { a: value('.A'), b: { c: optional('.C') }, d: `x-${word('.D')}`, e: 'use {{ args }}' };
  expect(toTemplate([object]).split('\n')).toEqual([
    'a: {{ .A | toJson }}',
    'b:',
    '  {{- with .C }}',
    '  c: {{ toJson . }}',
    '  {{- end }}',
    'd: x-{{ .D }}',
    'e: use {{ `{{` }} args }}',
    '',
  ]);
});
