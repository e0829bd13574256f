import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseYamlDocuments } from '../../../src/cli/manifests/documents.ts';
import { toYaml } from '../../../src/nix/manifests.ts';

const PIECES = [
  ...['y', 'No', 'on', 'null', '~', '0o7', '012', '1e3', '1_0', '.5', '0x1f', '1:30', '2001-01-01', '<<', '=', 'a b'],
  ...['\n', '\n\n', '\r\n', ' ', '\t', '#', ': ', '- ', '---', '...', '"', "'", '\\', '{{', '|', 'é', '😀'],
  ...['\x1b', '\x7f', '\x85', '\xa0', '\u2028', '\u202e', '\ufeff'],
];
const text = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 5 });

test('text comes back exactly, as a key and as a value', async () => {
  await fc.assert(
    fc.property(text, text, (key, value) => {
      const objects = [{ spec: { [key]: value } }, { list: [value, 1.5, true, {}, []] }];
      const yaml = toYaml(objects);
      expect(yaml).not.toMatch(/[^\P{Cc}\t\n]|[\u2028\u202e\ufeff]/u);
      expect(parseYamlDocuments(yaml, 'rendered').map(({ object }) => object)).toEqual(objects);
    }),
    { numRuns: 500 },
  );
});

test('words and scripts stay readable', () => {
  expect(toYaml([{ name: 'a-b', on: '1.10', script: 'one\n  two\n' }])).toBe(
    '---\nname: a-b\n"on": "1.10"\nscript: |\n  one\n    two\n',
  );
});
