import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../src/api/limits.ts';
import { findCycle } from '../../../src/server/spirals/detect.ts';

const NOW = Date.parse('2027-01-15T12:00:00Z');

const use = (tool, input, result, more = {}) => ({ tool, input, result, ...more });
const shell = (command, result) => use('Bash', { command }, result);
const edit = (from, to) =>
  use('Edit', { file_path: 'a.ts', old_string: from, new_string: to }, 'The file was updated.');
const failingTest = shell('npm test', '1 failed');

/** A turn is one use, a list of those made at once, or a message. */
function historyOf(turns) {
  return turns.flatMap((turn, at) => {
    if (turn.kind) return turn;
    const uses = [turn].flat().map((it, index) => ({ id: `id-${at}-${index}`, ...it }));
    const textOf = (input) => (typeof input === 'string' ? input : JSON.stringify(input));
    return [
      ...uses.map(({ id, tool, input }) => ({ kind: 'call', id, tool, text: textOf(input) })),
      ...uses.map(({ id, result, isError }) => ({ kind: 'result', id, text: result, isError })),
    ];
  });
}

const times = (count, round) => Array.from({ length: count }, (_, at) => round(at)).flat();
const detect = (turns, repeats = 5) => findCycle(historyOf(turns), repeats, NOW);
const said = (role, text) => ({ kind: 'text', role, text });
const hex = (n) => (0xa1b2c3 + 7919 * n).toString(16);

const codex = (n, state, output) =>
  `Chunk ID: ${hex(n)}\nWall time: ${n}.0${n}12 seconds\n${state}\nOriginal token count: ${9 + n}\nOutput:\n${output}`;
const running = (n, session) => codex(n, `Process running with session ID ${session}`, '');
const poll = (session_id, result) => use('write_stdin', { session_id, chars: '' }, result);
const codeMode = (n, fields) =>
  `Script completed\nWall time 0.${n} seconds\nOutput:\n${JSON.stringify({ chunk_id: hex(n), wall_time_seconds: n / 7e7, ...fields })}`;

describe('a spiral', () => {
  test.each([
    ['one failing command', () => [failingTest], 1],
    ['an edit that never applies', () => [use('Edit', { old_string: 'x' }, 'Not found.', { isError: true })], 1],
    ['reading and testing', () => [use('Read', { file_path: 'a.ts' }, 'text'), failingTest], 2],
    ['an edit and its undoing', () => [edit('a', 'b'), failingTest, edit('b', 'a'), failingTest], 4],
    ['the longest cycle', () => times(8, (at) => [shell(`cat ${at}`, 'text')]), 8],
    ['polling whose answer stays', () => [shell('sleep 5; status', 'pending')], 1],
    ['a patch in free text', () => [use('apply_patch', '*** Begin Patch', 'Invalid patch.')], 1],
    ['the same calls at once, in any order', (n) => [[shell(`ls ${n % 2}`, ''), shell(`ls ${1 - (n % 2)}`, '')]], 2],
    ['with talk between', (n) => [said('assistant', `Try ${n}.`), failingTest, said('user', `Reminder ${n}`)], 1],
    ['with one id for all calls', () => [{ ...failingTest, id: '' }], 1],
    ['arguments in any order', (n) => [use('Read', n % 2 ? { a: 1, b: 2 } : { b: 2, a: 1 }, '')], 1],
    ['a command described anew', (n) => [use('bash', { command: 'make', description: `Try ${n}` }, 'no')], 1],
    ['arguments that are nested very deeply', () => [use('put', `{"a":${'['.repeat(5e4)}${']'.repeat(5e4)}}`, '')], 1],
    [
      'a long command in Codex, begun again and again',
      (n) => [
        use('exec_command', { cmd: 'npm test', yield_time_ms: 1000 * n }, running(n, 100 + n)),
        ...times(n, (at) => [poll(100 + n, running(at, 100 + n))]),
        poll(100 + n, codex(n, 'Process exited with code 1', '1 failed')),
      ],
      2,
    ],
    ['typing the same into a session', (n) => [use('write_stdin', { session_id: 1, chars: 'y\n' }, running(n, 1))], 1],
  ])('is %s', (_, round, length) => {
    const before = [said('user', 'Work.'), shell('ls', 'a.ts')];
    expect(detect([...before, ...times(5, round)])?.uses).toHaveLength(length);
    expect(detect([...before, ...times(4, round)])).toBeUndefined();
  });

  test.each([
    ['ISO times', (n) => `2027-01-15T11:5${n}:0${n}.${n}23Z refused`],
    ['the output of date and ls', (n) => `Fri Jan 15 11:59:0${n} UTC 2027\n-rw-r--r-- 1 me 12 Jan 15 11:5${n} a.ts`],
    ['seconds since 1970', (n) => `at ${NOW / 1000 - n}, ${NOW - n} and ${NOW / 1000}.${n}`],
    ['durations', (n) => `took ${['59s', '1m 2s', '1m2.5s', '900 ms', '3 seconds'][n]}`],
    ["Jest's time, which a quick test lacks", (n) => `✕ adds${n % 2 ? ` (${n} ms)` : ''}\nTime: 1.${n} s`],
    ["pytest's padding", (n) => `${'='.repeat(20 - n)} 1 failed in ${10 ** n}.25s ${'='.repeat(20 - n)}`],
    ["Node's test runner", (n) => `# fail 1\n# duration_ms 4${n}.${n}\n(node:${n}1) Warning`],
    ['colours', (n) => `\u001b[32m${n}2ms\u001b[39m`],
    ['request ids', (n) => `{"error":"denied","requestId":"${hex(n)}-${n}"} req_01${hex(n)}`],
    ["the call's own id", (n) => `id-${n}-0 failed`],
    ['temporary files and addresses', (n) => `/tmp/tmp.x${hex(n)}/a: <Thing at 0x7f3e${hex(n)}>, pid ${n}`],
    ["Claude Code's reminders", (n) => `no${n % 2 ? `\n\n<system-reminder>\nTodo ${n}\n</system-reminder>` : ''}`],
    ['a file for long output', (n) => `Full output saved to: /home/tool-output/tool_${hex(n)}\nPreview`],
    ["Codex's wrapper", (n) => codex(n, 'Process exited with code 1', 'no')],
    ["Codex's code mode", (n) => codeMode(n, { exit_code: 1, original_token_count: n, output: `no\n${n}ms\n` })],
  ])('is not hidden by %s', (_, result) => {
    expect(detect(times(5, (n) => [shell('check', result(n))]))?.uses).toHaveLength(1);
  });
});

describe('no spiral', () => {
  test.each([
    ['polling whose answer changes', (n) => [shell('status', `12:00:0${n % 10} ${n} of 40 Pods ready`)]],
    ['a percentage', (n) => [shell('tail -1 log', `${n}% after 3s`)]],
    ['a progress bar', (n) => [shell('status', `[${'='.repeat(n).padEnd(20)}]`)]],
    ['a bare counter', (n) => [shell('wc -l <log', `${n}`)]],
    ['a counter of times', (n) => [shell('status', `times: ${n}`)]],
    ['a size of ten digits', (n) => [shell('du -b file', `${1_234_567_000 + n} file`)]],
    ['a size with a unit', (n) => [shell('du -h file', `${n}M file`)]],
    ['a backfill that moves by days', (n) => [shell('status', `at 2026-03-${10 + n}T00:00:00Z`)]],
    ['a debugger that moves on', (n) => [use('step', {}, `at a.ts:${10 + n}:15`)]],
    ['a queue of jobs', (n) => [shell('next-job', `done ${hex(n)}00-4000-8000-${hex(n)}`)]],
    ['commits', (n) => [shell('git rebase --continue', `[detached HEAD ${hex(n)}1] Fix`)]],
    ['screenshots that differ', (n) => [use('screenshot', {}, `[image/png, 900 bytes, ${hex(n)}ff]`)]],
    ['editing and testing', (n) => [edit('a', `b${n}`), failingTest]],
    ['edits that differ only in a duration', (n) => [edit('timeout: 1s', `timeout: ${n}s`), failingTest]],
    ['edits that differ only in indentation', (n) => [edit('a', `${' '.repeat(n)}a`), failingTest]],
    ['tasks that differ only in their description', (n) => [use('create_task', { description: `${n}` }, 'ok')]],
    ['paging through a file of equal lines', (n) => [use('Read', { file_path: 'a', offset: 100 * n }, 'x\nx')]],
    ['paging through a log by time', (n) => [shell(`journalctl --since 10:${10 + n}:00`, 'No entries')]],
    ['working through a list of ids', (n) => [use('approve', { request_id: hex(n) }, 'ok')]],
    ['the same with ids of 64 bits', (n) => [use('approve', `{"id":90071992547409930${10 + n}}`, 'ok')]],
    ['one call to many tools', (n) => [use(`tool-${n}`, {}, 'ok')]],
    ['equal calls beside one that differs', (n) => [[failingTest, shell(`cat ${n}`, '')]]],
    ['waiting for a silent command in Codex', (n) => [poll(7, running(n, 7))]],
    ['waiting for a script in Codex', () => [use('wait', { cell_id: '3' }, 'Script running with cell ID 3')]],
    [
      "waiting in Codex's code mode",
      (n) => [use('exec', 'text(await tools.write_stdin({session_id: 7, chars: ""}))', codeMode(n, { session_id: 7 }))],
    ],
    ['a cycle that is too long', () => times(9, (at) => [shell(`cat ${at}`, 'text')])],
  ])('is %s', (_, round) => {
    const turns = times(12, round);
    expect(turns.map((_turn, at) => detect(turns.slice(0, at + 1))).filter(Boolean)).toEqual([]);
  });

  test('is in equal calls that were made at once', () => {
    expect(detect([times(12, () => [failingTest])])).toBeUndefined();
  });

  test('is in the ends of different commands that Codex began together', () => {
    const begun = times(5, (n) => [use('exec_command', { cmd: `build ${n}` }, running(n, n))]);
    const ended = times(5, (n) => [poll(n, codex(n, 'Process exited with code 0', ''))]);
    expect(detect([begun, ...ended])).toBeUndefined();
  });

  test('is one that the agent has left', () => {
    expect(detect([...times(9, () => [failingTest]), edit('a', 'b')])).toBeUndefined();
  });
});

describe('for any conversation', () => {
  const letters = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 12 });
  const talks = fc
    .tuple(letters, letters, fc.nat(7), letters)
    .map(([head, cycle, count, tail]) => [...head, ...times(count, () => cycle), ...tail.slice(0, tail.length % 2)]);
  const repeats = fc.integer({ min: 2, max: 6 });
  /** `a` and `b` differ in their result alone, and `b` and `c` in their call. */
  const turnOf = (letter, noise = '') => shell(letter === 'c' ? 'other' : 'same', `${letter === 'a'} ${noise}`);

  test('the cycle is the shortest that a regular expression finds, whatever the noise', () => {
    const noise = fc.oneof(
      fc.constant(''),
      fc.nat().map((ms) => `${ms}ms`),
      fc.nat(86_399_000).map((ms) => new Date(ms).toISOString().slice(11, -1)),
      fc.string().map((text) => `<system-reminder>${text}</system-reminder>`),
    );
    fc.assert(
      fc.property(talks, repeats, fc.array(noise, { minLength: 1 }), (talk, count, noises) => {
        const expected = new RegExp(`^(.{1,8}?)\\1{${count - 1}}`).exec(talk.toReversed().join(''));
        const turns = talk.map((letter, at) => turnOf(letter, noises[at % noises.length]));
        const cycle = detect(turns, count);
        expect([cycle?.uses.length, cycle?.answers]).toEqual([expected?.[1].length, expected?.[0].length]);
      }),
      { numRuns: 300 },
    );
  });

  test('a spiral keeps its signature as it goes on', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 8 }), repeats, fc.nat(20), (length, count, more) => {
        const after = (turns) =>
          detect(
            times(turns, (at) => [shell(`cat ${at % length}`, '')]),
            count,
          ).signature;
        expect(after(length * count + more)).toBe(after(length * count));
      }),
    );
  });

  test('a count that rises is never taken for noise', () => {
    const words = fc.constantFrom('', 'step', 'files', 'rows', 'errors', 'tests', 'messages', 'done', 'hosts', '%');
    fc.assert(
      fc.property(words, words, fc.nat(1e9), (before, after, start) => {
        const turns = times(5, (n) => [shell('status', `${before} ${start + n} ${after}`)]);
        expect(detect(turns, 2)).toBeUndefined();
      }),
    );
  });
});

// A pattern that backtracked, or a search that began anew at each call, would not end within the test's time.
test('a long conversation, and results made to be slow, are read to their end', () => {
  for (const piece of ['1', '1s ', '1:', ' ', '=', '<system-reminder>', 'call_a', 'time: ', '\u001b[1;']) {
    expect(
      detect(
        times(2, () => [shell('cat', piece.repeat(300_000 / piece.length))]),
        2,
      ),
    ).toBeDefined();
  }
  expect(
    detect(
      times(50_000, (n) => [shell(`cat ${n % 8}`, '')]),
      100,
    ).answers,
  ).toBe(800);
  expect(detect([times(50_000, () => [{ ...failingTest, id: '' }])])).toBeUndefined();
});

test('results too long to be searched for noise are a spiral only if they are equal', () => {
  const rounds = (chars, msOf) => times(5, (n) => [shell('cat', `${msOf(n)}ms `.padEnd(chars, 'x'))]);
  const most = LIMITS.spiralNoiseChars / 5;
  expect(detect(rounds(most, (n) => n))).toBeDefined();
  expect(detect(rounds(most + 1, (n) => n))).toBeUndefined();
  expect(detect(rounds(most + 1, () => 7))).toBeDefined();
});
