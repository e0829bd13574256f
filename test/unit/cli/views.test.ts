import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LineSplitter, timestamper } from '../../../src/cli/logs/lines.ts';
import { display } from '../../../src/cli/terminal.ts';
import { fold } from '../../../src/engine/state.ts';
import { projectStatus } from '../../../src/engine/status.ts';
import { latestAttempt, noAttempt, requireScript } from '../../../src/views/attempts.ts';
import { neutral, styled } from '../../../src/views/line.ts';
import { eventTable } from '../../../src/views/text/events.ts';
import { duration } from '../../../src/views/text/format.ts';
import { Progress } from '../../../src/views/text/progress.ts';
import { runDetails, runTable } from '../../../src/views/text/runs.ts';
import { eventsOf, plain, script, until, when } from './support.ts';

const workflow = {
  description: 'Ship it',
  steps: [
    script('build', { retry: { limit: 1, backoffSecs: 5 } }),
    { name: 'ask', gate: { question: 'Ship anyway?\nIt is broken.' } },
    script('ship'),
  ],
  edges: [when('build', 'ask', 'exit_code == 2'), when('ask', 'ship', 'input.comment == "yes"')],
  outputs: { code: '{{ steps.build.exit_code }}' },
};
const events = await eventsOf(workflow, { steps: { build: [{ exitCode: 2 }] } });

describe('text for a terminal', () => {
  test('has no control character left but the tab', () => {
    expect(neutral('\x1b[2Ja\r\n\tb\x9b\u202e é😀')).toBe('\\u001b[2Ja\\r\\n\tb\\u009b\\u202e é😀');
  });

  test('is still the same JSON', async () => {
    const text = fc.string({
      unit: fc.oneof(fc.nat(0xa0), fc.integer({ min: 0x2020, max: 0x2070 })).map((code) => String.fromCharCode(code)),
    });
    await fc.assert(
      fc.property(text, (value) => {
        expect(neutral(value)).not.toMatch(/[^\P{Cc}\t]/u);
        expect(JSON.parse(neutral(JSON.stringify(value)))).toBe(value);
      }),
    );
  });

  test('is neutralised inside a style too', () => {
    expect(display([styled('red', '\x1b]0;title\x07')], process.stdout)).toContain('\\u001b]0;title\\u0007');
  });
});

test.each([
  [-5, '0s'],
  [440, '0.4s'],
  [59_600, '1m'],
  [185_000, '3m5s'],
  [3_725_000, '1h2m'],
  [187_200_000, '2d4h'],
])('%i ms is %s', (ms, text) => expect(duration(ms)).toBe(text));

test('progress tells of retries, gates, skips, the ending and outputs', () => {
  const progress = new Progress();
  expect(plain(events.flatMap((event) => progress.lines(event)))).toEqual([
    'Run simulation: Ship it',
    '    0s ▶ build started',
    '    1s ↻ build failed with exit code 2; trying again in 5s',
    '    6s ▶ build (attempt 2) started',
    '    7s ✗ build (attempt 2) failed with exit code 2 [1s]',
    '    7s ? ask asks: Ship anyway?',
    '         It is broken.',
    '    8s ✓ ask was answered "approve" by simulation',
    expect.stringMatching(/^ {4}8s - ship was skipped/),
    expect.stringMatching(/^Run simulation Failed after 8s: build: /),
    '',
    'Outputs',
    '  code: 2',
  ]);
});

test('the table of events has a row for each, in words', () => {
  const lines = plain(eventTable(events.map((event, seq) => ({ ...event, seq }))));
  expect(lines).toHaveLength(events.length + 1);
  expect(lines.join('\n')).toMatch(/EdgesRouted +build +→ ask followed \(exit_code == 2\)/);
  expect(lines.join('\n')).not.toMatch(/undefined|\[object/);
});

test('a waiting Run shows its question and the command that answers it', () => {
  const status = projectStatus(fold(until(events, 'GateOpened', 'ask')));
  const run = { name: 'simulation', namespace: 'default', createdAt: new Date(0).toISOString(), status };
  const details = plain(runDetails(run, 60_000)).join('\n');
  expect(details).toMatch(/^build +Failed +1 +2 +NonZeroExit/m);
  expect(details).toContain('ask asks:\n  Ship anyway?\n  It is broken.');
  expect(details).toContain('kubectl annotate run simulation -n default gate.sluice.dev/ask=approve@1');
  expect(plain(runTable([run], 60_000))[1]).toMatch(/^simulation +\(inline\) +Waiting +1m +1m +ask: /);
});

describe('logs', () => {
  const chunk = (bytes, time = 0, stream = 'stdout') => ({
    seq: 0,
    stream,
    time,
    data: Buffer.from(bytes).toString('base64'),
  });

  test('come from the latest attempt, or the one asked for', () => {
    expect(latestAttempt(events, { step: 'build' })).toMatchObject({ attempt: 2, endedAt: 7000 });
    expect(latestAttempt(events, { step: 'build', attempt: 1 })).toMatchObject({ attempt: 1, endedAt: 1000 });
  });

  test('that do not exist are explained', () => {
    expect(noAttempt(events, { step: 'build', visit: 2 }).message).toContain('latest is visit 1, attempt 2');
    expect(noAttempt(events, { step: 'ship' }).message).toContain('did not run');
    expect(noAttempt(events.slice(0, 3), { step: 'ship' }).message).toContain('Add -f');
    expect(() => requireScript(events, { step: 'ask' })).toThrow('is a gate');
  });

  test('give the same lines wherever a chunk ends', () => {
    const bytes = Buffer.from('é😀\r\n\nlast');
    for (let cut = 0; cut <= bytes.length; cut++) {
      const splitter = new LineSplitter();
      const chunks = [chunk(bytes.subarray(0, cut)), chunk('other', 0, 'stderr'), chunk(bytes.subarray(cut))];
      const lines = [...chunks.flatMap((it) => splitter.push(it)), ...splitter.end(0)];
      expect(lines.map(({ text }) => text)).toEqual(['é😀', '', 'last', 'other']);
    }
  });

  test('get one timestamp a line, and keep their bytes', () => {
    const stamped = [chunk([0xff, 10, 97], 1000), chunk([98, 10], 2000)].map(timestamper());
    expect(Buffer.concat(stamped).toString('latin1')).toBe(
      '1970-01-01T00:00:01.000Z \xff\n1970-01-01T00:00:01.000Z ab\n',
    );
  });
});
