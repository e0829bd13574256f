import { expect, test } from 'vitest';
import { label, phases, selector, timeSince } from '../../../src/cli/run-filter.ts';
import { matcherOf } from '../../../src/protocol/run-filter.ts';

const run = { labels: { 'example.com/team': 'web', branch: 'main', empty: '' }, status: {} };

test.each([
  ['example.com/team=web,branch==main', true],
  ['branch = main', true],
  ['branch!=main', false],
  ['absent!=main', true],
  ['empty=', true],
  ['absent=', false],
  ['branch,!absent', true],
  ['!branch', false],
  ['constructor', false],
  ['branch in (dev, main),empty', true],
  ['branch notin (dev,main)', false],
  ['absent notin (a)', true],
])('the selector %s gives %s', (text, expected) => expect(matcherOf({ selector: text })(run)).toBe(expected));

test.each([
  ['90m', '2026-01-31T10:30:00.000Z'],
  ['1d12h', '2026-01-30T00:00:00.000Z'],
  ['2026-01-02', '2026-01-02T00:00:00.000Z'],
  ['2026-01-02T03:00:00+01:00', '2026-01-02T02:00:00.000Z'],
])('--since %s', (text, time) => expect(timeSince(text, Date.parse('2026-01-31T12:00:00Z'))).toBe(time));

test('repeated flags add up, and a mistake says what to write', () => {
  expect(phases('failed, Cancelled', ['Running'])).toEqual(['Running', 'Failed', 'Cancelled']);
  expect(selector('a=b', 'c')).toBe('c,a=b');
  expect(label('a=b=c', { d: '' })).toEqual({ a: 'b=c', d: '' });
  expect(() => phases('Done')).toThrow('Choose from Pending');
  expect(() => selector('a=b,,c')).toThrow('Write KEY=VALUE');
  expect(() => timeSince('5', 0)).toThrow('such as 90m');
  expect(() => label('team')).toThrow('KEY=VALUE');
});
