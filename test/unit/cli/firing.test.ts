import { expect, test, vi } from 'vitest';
import { timeText } from '../../../src/api/schedule.ts';
import { listDeliveries } from '../../../src/cli/trigger/deliveries.ts';
import { arrivalAgain, backfillTimes, madeUpArrival } from '../../../src/evaluation/firing.ts';
import { deliveryLines, deliveryTable } from '../../../src/views/text/deliveries.ts';
import { plain } from './support.ts';

const NOW = Date.parse('2026-04-01T12:00:00.500Z');
const triggerOf = (spec) => ({ metadata: { name: 'it' }, spec });
const nightly = triggerOf({ schedule: { cron: '30 2 * * *', timeZone: 'Europe/Berlin' } });
const hook = triggerOf({ webhook: { provider: 'github' } });

test.each([
  [nightly, undefined, 'manual', '{"time":"2026-04-01T12:00:00Z"}'],
  [triggerOf({ runs: { events: ['Failed'] } }), undefined, 'Failed', '{"type":"Failed","run":{}}'],
  [
    hook,
    '{"type": "push", "id": "theirs", "body": {"n": 12345678901234567890}}',
    'push',
    '{"type":"push","id":"theirs","actor":"","body":{"n":12345678901234567890},"headers":{}}',
  ],
])(
  'an event by hand gets defaults and an id of its own, and keeps its digits (%#)',
  (trigger, given, type, eventJson) =>
    expect(madeUpArrival(trigger, 'u', given, NOW)).toEqual({ id: 'manual-u', type, eventJson }),
);

test.each([
  ['{"ref": "main"}', `has no field "ref". It has type, id, actor, body, headers. Put a sender's payload under "body"`],
  ['type: push', 'is not JSON'],
  ['[]', 'a JSON object'],
  ['1.50', 'a JSON object'],
  ['{"actor": {}}', 'have to be strings'],
])('the event %s is refused', (given, message) => expect(() => madeUpArrival(hook, 'u', given)).toThrow(message));

test("a fork's payload is known as such when it is given by hand", () => {
  const repo = (id) => ({ repo: { id, full_name: `${id}/repo` } });
  const event = (head) => JSON.stringify({ body: { pull_request: { head: repo(head), base: repo(1) } } });
  expect([1, 2].map((head) => madeUpArrival(hook, 'u', event(head)).fork)).toEqual([undefined, '2/repo']);
});

test('a delivery that is fired again stays that of a fork, and needs its event', () => {
  const arrival = { id: 'a', type: 'pull_request', eventJson: '{}', actor: 'ann', fork: 'ann/repo' };
  expect(arrivalAgain({ ...arrival, by: 'someone', outcome: { result: 'Skipped' } })).toEqual(arrival);
  expect(() => arrivalAgain({ id: 'a' })).toThrow('is gone');
});

const timesOf = (trigger, from, to) => backfillTimes(trigger, { from, to }, NOW).map(timeText);

test('a backfill includes both ends, follows daylight saving, and stops at the present', () => {
  expect(timesOf(nightly, '2026-03-28T01:30:00Z', '2026-03-30T00:30:00Z')).toEqual([
    '2026-03-28T01:30:00Z',
    '2026-03-29T01:00:00Z',
    '2026-03-30T00:30:00Z',
  ]);
  expect(timesOf(nightly, '2026-04-01', '2030-01-01')).toEqual(['2026-04-01T00:30:00Z']);
});

test('a backfill past the limit, backwards or without a schedule is refused', () => {
  const eachSecond = triggerOf({ schedule: { cron: '* * * * * *' } });
  expect(timesOf(eachSecond, '2026-01-01', '2026-01-01T00:16:39Z')).toHaveLength(1000);
  expect(() => timesOf(eachSecond, '2026-01-01', '2026-02-01')).toThrow('Go to 2026-01-01T00:16:39Z first');
  expect(() => timesOf(nightly, '2026-02-01', '2026-01-01')).toThrow('after its end');
  expect(() => timesOf(hook, '2026-01-01', '2026-02-01')).toThrow('has no schedule');
});

test('deliveries say what came of them, and who fired one by hand', () => {
  const values = [{ expression: 'event.body.ref', value: '"dev"' }];
  const skipped = { result: 'Skipped', reason: 'ConditionFalse', message: '"when" is false.', values };
  const push = { type: 'push', actor: 'ann', receivedAt: new Date(NOW - 12_000).toISOString() };
  const deliveries = [
    { ...push, id: 'c' },
    { ...push, id: 'b', outcome: skipped },
    { ...push, id: 'a', by: 'bob', outcome: { result: 'Started', run: 'ci-1' } },
  ];
  expect(plain(deliveryTable(deliveries, NOW)).map((line) => line.split(/ {3,}/).slice(1))).toEqual([
    ['ID', 'TYPE', 'FROM', 'RESULT', 'RUN OR REASON'],
    ['c', 'push', 'ann', 'Waiting'],
    ['b', 'push', 'ann', 'Skipped', 'ConditionFalse: "when" is false. It read event.body.ref = "dev"'],
    ['a', 'push', 'bob (by hand, as ann)', 'Started', 'ci-1'],
  ]);
  expect(plain(deliveryLines(deliveries[1], '{}')).slice(-5)).toEqual([
    '  "when" is false.',
    '"when" read:',
    '  event.body.ref = "dev"',
    'Event:',
    '  {}',
  ]);
});

test('an empty list tells of a refused signature, and of a Trigger that is held up', async () => {
  const status = { lastRefusal: { at: new Date().toISOString(), message: 'The signature is wrong.' } };
  const cluster = { trigger: async () => ({ ...triggerOf({ suspend: true }), status }) };
  using write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  await listDeliveries({ name: 'it', cluster, records: { deliveries: async () => [] } }, 20);
  expect(write.mock.calls.join('')).toMatch(/Nothing has come.*refused with 401.*signature is wrong.*is suspended/s);
});
