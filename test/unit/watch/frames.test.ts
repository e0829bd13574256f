import * as fc from 'fast-check';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { Output } from '../../../src/cli/watch/output.ts';
import { planOf } from '../../../src/cli/watch/plan.ts';
import { runFrame } from '../../../src/cli/watch/run-frame.ts';
import { snapshotOf } from '../../../src/cli/watch/snapshot.ts';
import { FIRST_VIEW, press } from '../../../src/cli/watch/view.ts';
import { workflowPicture } from '../../../src/views/graph/picture.ts';
import { Story } from '../../../src/views/graph/story.ts';
import { textOf } from '../../../src/views/line.ts';
import { eventsOf, until } from '../cli/support.ts';
import { bumpy, landing } from '../graph/support.ts';

const events = await eventsOf(landing, bumpy);
const plan = planOf(workflowPicture('', landing));

function outputOf(text, samples = []) {
  const output = new Output();
  output.add([{ seq: 0, stream: 'stdout', time: 0, data: Buffer.from(text).toString('base64') }]);
  output.samples.push(...samples);
  output.progress = 'current';
  return output;
}

/** The screen after some keys, drawn between them as the application does. */
function screen(known, keys = [], { output = undefined, size = { width: 80, height: 23 } } = {}) {
  const knowledge = { story: new Story(known), plan, children: new Map(), outputs: { get: () => output } };
  const snapshot = (view) => snapshotOf(knowledge, view, known.at(-1).at + 500);
  let frame = runFrame(snapshot(FIRST_VIEW), FIRST_VIEW, size);
  for (const key of keys) {
    const view = press(frame.view, key, snapshot(frame.view), frame.page);
    frame = runFrame(snapshot(view), view, size);
  }
  return frame.lines.map(textOf).join('\n');
}

describe('at 80 by 24', () => {
  test('the graph follows the active step, and an open gate shows its question', () => {
    expect(screen(until(events, 'VisitStarted', 'fix'))).toMatch(/┏ ● fix ━.*\n.*┃ codex#gpt-5 /);
    const asking = screen(until(events, 'GateOpened', 'approve'));
    expect(asking).toContain('┏ ? approve ━');
    expect(asking).toMatch(/Press a to answer approve: approve, reject, later *\nMerge\?/);
    expect(asking).not.toContain('build');
  });

  test('a step shows its failed attempts beside the good one, and its edges with their values', () => {
    const build = screen(events, ['home']);
    expect(build).toContain('┗ ✗✗✓ 5s exit 0 ━');
    expect(build).toMatch(/ ✗ attempt 2 1s exit 2 *\n>✓ attempt 3 3s exit 0/);
    const check = screen(events, ['home', 'down']);
    expect(check).toContain('✓ to fix if exit_code == 1 (not the last time; exit_code = 0)');
    expect(screen(events, ['end'])).toMatch(/✗ a person refused[\s\S]*- decline ╌/);
    expect(screen(events, ['t'])).toMatch(/✓ fix +1s exit 0 +codex#gpt-5/);
  });

  test('a log is followed, scrolls back and stops at its start', () => {
    const output = outputOf(`${Array.from({ length: 50 }, (_, at) => `line ${at}\n`).join('')}unfinished`);
    const running = until(events, 'VisitStarted', 'fix');
    expect(screen(running, [], { output })).toMatch(/line 49 *\n {2}unfinished *$/);
    expect(screen(running, ['pageup'], { output })).toMatch(/paused[\s\S]*line 44 *$/);
    expect(screen(running, ['return', 'home', 'up', 'down'], { output })).toMatch(/─\n {2}line 1 /);
    expect(screen(running, ['pageup', 'f'], { output })).toContain('unfinished');
  });

  test('usage is drawn for CPU, memory and tokens', () => {
    const samples = [0.5, 1].map((cores) => ({ time: 0, cores, memoryBytes: cores * 2 ** 28 }));
    const running = until(events, 'VisitStarted', 'fix');
    const tokens = { input: 1000, cacheRead: 0, cacheWrite: 0, output: 200 };
    const call = (id) => ({
      type: 'ModelCalled',
      id,
      step: 'fix',
      visit: 1,
      attempt: 1,
      at: 6000,
      tokens,
      costUsd: 0.1,
    });
    const shown = screen([...running, call('a'), call('b')], [], { output: outputOf('', samples) });
    expect(shown).toContain('CPU ▄█ 100%  Memory ▄█ 256 MiB  Tokens ▄█ 2.4K');
    expect(shown).toContain('2.4K tokens $0.20');
    expect(screen(running, ['3'], { output: outputOf('', samples) })).toMatch(/CPU 100% +█ *\npeak 100% +▄█/);
  });
});

test('whatever the moment, size, keys and output, a frame fills the screen exactly and has no control character', async () => {
  const keys = 'up down left right J K home end pageup pagedown tab 2 3 [ ] f z t return escape x'.split(' ');
  const nasty = fc.constantFrom(
    '\u001b]0;title\u0007',
    '\u009b2J',
    '\r',
    '\n',
    '\t',
    '\u202e',
    '漢字',
    '👩‍💻',
    'é',
    'word ',
  );
  const size = fc.record({ width: fc.integer({ min: 1, max: 160 }), height: fc.integer({ min: 3, max: 40 }) });
  const holds = (count, pressed, parts, size) => {
    const rows = screen(events.slice(0, count), pressed, { output: outputOf(parts.join('')), size }).split('\n');
    expect(rows).toHaveLength(size.height);
    expect(rows.join('')).not.toMatch(/[\p{Cc}\u202e]/u);
    for (const row of rows) expect(stringWidth(row)).toBe(size.width);
  };
  const inputs = [
    fc.integer({ min: 1, max: events.length }),
    fc.array(fc.constantFrom(...keys), { maxLength: 4 }),
    fc.array(nasty, { minLength: 30, maxLength: 60 }),
    size,
  ];
  await fc.assert(fc.property(...inputs, holds), { numRuns: 40 });
});

test('only the end of a long log is kept, and the rest is pointed to', () => {
  const rows = outputOf('\u001b[31mred\u001b[0m\n'.repeat(2005)).rows(80, Infinity).map(textOf);
  expect(rows).toHaveLength(2001);
  expect(rows.slice(0, 2)).toEqual(['  "sluice logs" has the 5 lines before these.', '  red']);
});
