import { expect, onTestFinished, test, vi } from 'vitest';
import { writeTranscripts } from '../../../src/cli/logs/transcripts.ts';
import { TextPage } from '../../../src/cli/watch/text-page.ts';
import { TRANSCRIPT } from '../../../src/cli/watch/transcript.ts';
import { TranscriptText } from '../../../src/views/text/transcripts.ts';
import { requireAgent } from '../../../src/views/transcripts.ts';
import { eventsOf, plain, script } from '../cli/support.ts';

const tokens = { input: 100, cacheRead: 20, cacheWrite: 0, output: 10 };
const turn = (number, rest = {}) => ({
  ...{ number, id: `call-${number}`, pair: 'codex#m', tokens, costUsd: 0.5, status: 200, startedAt: 0, ms: 1500 },
  ...{ request: [], answer: [], ...rest },
});
const said = (text, role = 'assistant') => ({ kind: 'text', role, text });
const FACTS = 'codex#m · 130 tokens, $0.50 (100 in, 20 cached, 10 out) · 1.5s';

test('a transcript reads turn by turn', () => {
  const text = new TranscriptText();
  const turns = [
    turn(1, {
      opens: true,
      request: [said('Be\nbrief.', 'system'), said('Work.', 'user')],
      answer: [{ kind: 'call', id: 'a', tool: 'edit', text: '{"path":"a","lines":"one\\ntwo","all":true}' }],
    }),
    turn(2, { opens: true, cut: 'No room.', status: 400 }),
    turn(3, { follows: 1, request: [{ kind: 'result', id: 'a', text: 'Turn 9', isError: true }], isUnfinished: true }),
  ];
  expect(plain([...turns.flatMap((it) => text.turn(it)), text.total()]).join('\n')).toBe(`Turn 1 · ${FACTS}
  system, 9 characters: Be brief.
  user
  │ Work.
  call edit
  │ path: a
  │ lines:
  │   one
  │   two
  │ all: true

Turn 2 · ${FACTS} · starts afresh
  Its messages were not stored. No room.
  The provider answered with HTTP 400.

Turn 3 · ${FACTS} · follows turn 1
  error of edit
  │ Turn 9
  The answer broke off, or reached the limit of its length.

3 turns, 390 tokens, $1.50`);
});

const agent = { harness: 'codex#m', prompt: 'Work.' };
const events = await eventsOf({
  steps: [script('build'), { name: 'work', agent }, { name: 'each', agent, forEach: { items: ['a', 'b'] } }],
});

test.each([
  [{ step: 'wrok' }, 'Did you mean "work"'],
  [{ step: 'build' }, `"build" is a script, and so has no transcript. The Run's agents are work, each.`],
  [{ step: 'work', item: 0 }, 'has no forEach'],
  [{ step: 'work', call: 1 }, 'A capsule call has no transcript'],
])('%j is refused', (wanted, message) => expect(() => requireAgent(events, wanted)).toThrow(message));

/** A record in which every Pod has two turns, one a page. */
function accessWith(more = []) {
  const run = { name: 'run', uid: 'uid', status: { phase: 'Succeeded' } };
  const turnPage = vi.fn(async (_uid, _worker, from) => {
    const number = Math.max(1, from);
    return { turns: number > 2 ? [] : [turn(number, { answer: [said('\u001b[2J\u009b\u202e')] })], more: number < 2 };
  });
  const records = { run: async () => run, events: async () => [...events, ...more], turnPage };
  return { cluster: { namespace: 'team', run: async () => undefined }, records };
}

async function written(access, wanted, options = {}) {
  const out = { stdout: '', stderr: '' };
  const spies = ['stdout', 'stderr'].map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text, done) => {
      out[name] += text;
      done?.();
      return true;
    }),
  );
  onTestFinished(() => spies.forEach((spy) => void spy.mockRestore()));
  await writeTranscripts(access, 'run', wanted, options);
  return out;
}

test("the command shows each item's turns, and a model's escape sequences as text", async () => {
  const { stdout } = await written(accessWith(), { step: 'each' });
  expect(stdout.match(/each\[\d\]|Turn \d/g)).toEqual(['each[0]', 'Turn 1', 'Turn 2', 'each[1]', 'Turn 1', 'Turn 2']);
  expect(stdout).toContain(String.raw`\u001b[2J\u009b\u202e`);
});

test('as JSON each turn is a line, and a call without a turn is a warning', async () => {
  const called = (id, status) => ({ type: 'ModelCalled', step: 'work', visit: 1, attempt: 1, id, status });
  const access = accessWith([called('call-1', 200), called('lost', 200), called('busy', 529)]);
  const { stdout, stderr } = await written(access, { step: 'work' }, { asJson: true });
  const lines = stdout.trimEnd().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { step: 'work', visit: 1, attempt: 1, number: 1, answer: [{ text: '\u001b[2J\u009b\u202e' }] },
    { number: 2 },
  ]);
  expect(stdout).toMatch(/^[ -~\n]*$/);
  expect(stderr).toContain('lacks 1 model call,');
});

test("the terminal UI offers an agent's conversation, and reads each turn once", async () => {
  const access = accessWith();
  const attempt = { step: 'work', visit: 1, attempt: 1, worker: 'pod' };
  const offer = (step, attempt) =>
    TRANSCRIPT.of({ access, run: { name: 'run' }, snapshot: { node: { step }, attempt } });
  expect(offer({}, attempt)).toBeUndefined();
  expect(offer({ agent }, { ...attempt, stage: 'checkout' })).toBeUndefined();
  expect(offer({}, { ...attempt, stage: 'diagnose' })).toBeDefined();
  const { read, everyMs } = offer({ agent }, attempt);
  await read();
  expect(plain(await read()).filter((line) => /turn/i.test(line))).toEqual([
    `Turn 1 · ${FACTS}`,
    `Turn 2 · ${FACTS}`,
    '2 turns, 260 tokens, $1.00',
  ]);
  expect(access.records.turnPage.mock.calls.map(([, , from]) => from)).toEqual([1, 2, 3]);
  expect(everyMs).toBeDefined();
});

test('a text page scrolls by rows, and after End stays at the end of a growing text', async () => {
  const lines = ['one', 'aaaaabbbbbccccc', 'three', 'four'];
  const page = new TextPage({ title: 'T', read: async () => [...lines], everyMs: 0 });
  const after = (...keys) => {
    for (const key of keys) page.press(key);
    return plain(page.draw({ width: 5, height: 3 }).lines).join(' ');
  };
  await page.refresh();
  expect(after()).toBe('T one aaaaa');
  expect(after('up', 'pagedown')).toBe('T bbbbb ccccc');
  expect(after('pagedown', 'pagedown', 'up')).toBe('T ccccc three');
  expect(after('end')).toBe('T three four');
  lines.push('five');
  await page.refresh();
  expect(after()).toBe('T four five');
  expect(after('home')).toBe('T one aaaaa');
  expect(page.press('escape')).toBe('back');
});
