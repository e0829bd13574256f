import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { timesAfter, timeText } from '../../../src/api/schedule.ts';
import { dueTimes } from '../../../src/reconcilers/trigger/due.ts';
import '../../support/seed.ts';

const QUARTER = 900_000;

test.each([
  [
    'a skipped time runs at the end of the gap',
    '30 2 * * *',
    'Europe/Berlin',
    '2027-03-27T02:00',
    ['03-28T01:00', '03-29T00:30'],
  ],
  [
    'several skipped times run once',
    '*/30 * * * *',
    'America/New_York',
    '2027-03-14T06:00',
    ['03-14T06:30', '03-14T07:00', '03-14T07:30'],
  ],
  [
    'a repeated time runs at its first coming',
    '30 2 * * *',
    'Europe/Berlin',
    '2027-10-30T02:00',
    ['10-31T00:30', '11-01T01:30'],
  ],
  [
    'nor does it run after a start in the repeated hour',
    '30 2 * * *',
    'Europe/Berlin',
    '2027-10-31T01:10',
    ['11-01T01:30'],
  ],
  ['a gap of half an hour', '15 2 * * *', 'Australia/Lord_Howe', '2027-10-02T00:00', ['10-02T15:30', '10-03T15:15']],
  ['a gap at midnight', '@daily', 'America/Santiago', '2027-09-04T12:00', ['09-05T04:00', '09-06T03:00']],
  ['a day that was left out', '0 12 * * *', 'Pacific/Apia', '2011-12-29T23:00', ['12-30T10:00', '12-30T22:00']],
  ['a day or a weekday', '0 0 1 * MON', 'UTC', '2027-03-28T00:00', ['03-29T00:00', '04-01T00:00']],
  ['a step from a number', '5/30 * * * *', 'Asia/Kathmandu', '2027-01-01T00:00', ['01-01T00:20', '01-01T00:50']],
])('%s', (_title, cron, timeZone, after, expected) => {
  const times = timesAfter({ cron, timeZone }, Date.parse(`${after}Z`)).take(expected.length);
  expect([...times].map((time) => timeText(time).slice(5, 16))).toEqual(expected);
});

const CHANGES = [
  ['Europe/Berlin', '2027-03-28T01:00Z'],
  ['Europe/Berlin', '2027-10-31T01:00Z'],
  ['America/New_York', '2027-11-07T06:00Z'],
  ['America/Santiago', '2027-04-04T03:00Z'],
  ['America/Santiago', '2027-09-05T04:00Z'],
  ['Australia/Lord_Howe', '2027-04-03T15:00Z'],
  ['Antarctica/Troll', '2027-03-28T01:00Z'],
  ['Antarctica/Troll', '2027-10-31T01:00Z'],
];

/** Watches the clock for a day around a change: a time is due when the clock first reaches or passes it. */
function watched(timeZone, around, matches) {
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  const reading = (time) => Date.parse(`${format.format(time).replace(' ', 'T')}Z`);
  const times = [];
  let reached = reading(around - 48 * QUARTER);
  for (let time = around - 47 * QUARTER; time < around + 48 * QUARTER; time += QUARTER) {
    let isDue = false;
    for (const now = reading(time); reached < now; reached += QUARTER) isDue ||= matches(new Date(reached + QUARTER));
    if (isDue) times.push(time);
  }
  return times;
}

test('from any moment around a change of the clocks, the times are those that watching the clock gives', () => {
  const some = (values) => fc.subarray(values, { minLength: 1 });
  const starts = fc.integer({ min: -16 * QUARTER, max: 16 * QUARTER });
  fc.assert(
    fc.property(
      fc.constantFrom(...CHANGES),
      some([0, 15, 30, 45]),
      some([0, 1, 2, 3, 4, 23]),
      starts,
      ([timeZone, at], minutes, hours, start) => {
        const around = Date.parse(at);
        const matches = (date) => minutes.includes(date.getUTCMinutes()) && hours.includes(date.getUTCHours());
        const times = [...timesAfter({ cron: `${minutes} ${hours} * * *`, timeZone }, around + start).take(25)];
        expect(times.filter((time) => time < around + 48 * QUARTER)).toEqual(
          watched(timeZone, around, matches).filter((time) => time > around + start),
        );
      },
    ),
    { numRuns: 200 },
  );
});

test('however seldom the operator looks, each time is stored once, and is missed only if it is too late', () => {
  const gaps = fc.array(fc.integer({ min: 0, max: 900_000 }), { maxLength: 8 });
  fc.assert(
    fc.property(gaps, fc.integer({ min: 5, max: 300 }), (pauses, catchUpSecs) => {
      const start = Date.parse('2027-01-01T00:00:00Z');
      let [now, until] = [start, start];
      const ids = pauses.flatMap((pause) => {
        now += pause;
        const found = dueTimes({ cron: '*/20 * * * * *', catchUpSecs }, until, now);
        until = found.until;
        for (const { id, outcome } of found.arrivals)
          expect(outcome?.result).toBe(now - Date.parse(id) > catchUpSecs * 1000 ? 'Missed' : undefined);
        return found.arrivals.map(({ id }) => id);
      });
      const count = Math.floor((now - start) / 20_000);
      expect(ids).toEqual(Array.from({ length: count }, (_, at) => timeText(start + (at + 1) * 20_000)));
    }),
  );
});

test('a year of missed seconds is listed in brief', () => {
  const now = Date.parse('2028-01-01T00:00:00Z');
  const { arrivals } = dueTimes({ cron: '* * * * * *', catchUpSecs: 10 }, Date.parse('2027-01-01T00:00:00Z'), now);
  expect(arrivals).toHaveLength(100 + 11);
  expect(arrivals[99].outcome.message).toContain('every later time up to 2027-12-31T23:59:49');
});
