import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/api/limits.ts';

const UNITS = { KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, days: 24 * 3600 };

test('docs/reference/limits.md states every limit', () => {
  const page = readFileSync(new URL('../../../docs/reference/limits.md', import.meta.url), 'utf8');
  const rows = [...page.matchAll(/^\| `(\w+)` \| ([\d,.]+) ?(\w*) \|/gm)];
  const stated = rows.map(([, name, number, unit]) => [name, Number(number.replaceAll(',', '')) * (UNITS[unit] ?? 1)]);
  expect(Object.fromEntries(stated)).toEqual(LIMITS);
});
