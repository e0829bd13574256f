import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { adapterFor } from '../../../src/runner/agent/adapters.ts';
import { faultOf } from '../../../src/runner/agent/ending.ts';
import { fileTools } from '../../../src/runner/agent/files.ts';
import { Transcript } from '../../../src/runner/agent/transcript.ts';
import { judgeFor } from '../../../src/runner/agent/verdict.ts';
import { withoutTools } from '../../../src/runner/agent/withheld.ts';

// recorded/ has what the pinned CLIs printed when they ran against the scripted model.
describe.each([
  ['claude-code', 'anthropic-messages'],
  ['codex', 'openai-responses'],
  ['opencode', 'openai-chat'],
])('the events of %s', (harness, api) => {
  function replay(name) {
    const printed = [];
    const transcript = new Transcript((line) => printed.push(line));
    const { read } = adapterFor({ harness, api });
    const lines = readFileSync(`${import.meta.dirname}/recorded/${name}.jsonl`, 'utf8')
      .trim()
      .split('\n');
    for (const happening of lines.flatMap((line) => read(JSON.parse(line)))) transcript.add(happening);
    return { ...transcript, printed: printed.join('\n') };
  }

  test('give the final message, the built-in tools that were used, and a transcript', () => {
    const { result, failure, toolCalls, printed } = replay(harness);
    expect([result, failure, [...toolCalls]]).toEqual(['```json\n{"ok":true}\n```', undefined, [['shell', 1]]]);
    expect(printed).toMatch(/\[agent\] Adding\.\n\[shell\] .*touch made/);
  });

  test('give the cause of an API error, and no result', () => {
    expect(replay(`${harness}-error`)).toMatchObject({
      result: undefined,
      failure: expect.stringContaining('Bad thing.'),
    });
  });
});

test("a harness is refused with a provider whose API it doesn't speak", () => {
  expect(() => adapterFor({ harness: 'codex', api: 'openai-chat' })).toThrow('codex speaks openai-responses');
});

test('tools that Codex insists on are taken out of its requests', () => {
  const { withheld } = adapterFor({ harness: 'codex', api: 'openai-responses' });
  const body = Buffer.from(
    JSON.stringify({ tools: ['apply_patch', 'read_mcp_resource', 'add'].map((name) => ({ name })) }),
  );
  const left = (builtIns) => JSON.parse(withoutTools(body, withheld({ builtIns }))).tools.map(({ name }) => name);
  expect([left([]), left(['edit'])]).toEqual([['add'], ['apply_patch', 'add']]);
});

test.each([
  [{ exitCode: 0, result: '' }, undefined],
  [{ exitCode: 143, result: 'a', lingered: true }, undefined],
  [{ exitCode: 0, result: 'a', failure: 'Overloaded.' }, 'The harness failed: Overloaded.'],
  [{ exitCode: 143, lingered: true, refusal: 'Spent.', failure: 'Aborted.' }, 'Spent.'],
  [{ exitCode: 2, result: 'a', complaint: 'Oops.' }, 'The harness ended with exit code 2. It said: Oops.'],
  [{ exitCode: 1, result: '{}', misfit: true }, undefined],
  [{ exitCode: 0, result: 'Half an', cutAt: 800 }, expect.stringMatching(/cut at 800 tokens.*maxOutputTokens/)],
  [{ exitCode: 0 }, 'The harness ended without a final message.'],
])('the fault of %j is %j', (ending, fault) => expect(faultOf(ending)).toEqual(fault));

describe('a verdict', () => {
  const outputSchema = { type: 'object', required: ['n'], properties: { n: { type: 'integer' } } };
  const judge = judgeFor({ outputSchema }, 40);

  test.each([
    '{"n": 9007199254740993}',
    '\uFEFF```json\r\n{"n": 9007199254740993}\r\n```\n',
    '```{"n": 9007199254740993}```',
  ])('is kept as written in %j', (message) => expect(judge(message)).toEqual({ output: '{"n": 9007199254740993}' }));

  test.each([
    ['Here: {"n": 1}', 'not one JSON object'],
    ['{"n": 1} {"n": 2}', 'not one JSON object'],
    ['[]', 'not one JSON object'],
    ['{"n": "1"}', 'output/n must be integer'],
    [`{"n": 1, "m": "${'x'.repeat(40)}"}`, 'the limit is 40'],
  ])('is refused in %j', (message, fault) => expect(judge(message)).toEqual({ fault: expect.stringContaining(fault) }));

  test('of a diagnosis loses its fence too', () => {
    const diagnose = judgeFor({ rawOutput: true }, 40);
    expect(JSON.parse(diagnose('```json\n{"action": "retry"}\n```\n').output)).toBe('{"action": "retry"}');
  });

  test.each([
    [{ n: [2 ** 53 - 1, 0.5, null] }, { kind: 'result', text: '{"n":[9007199254740991,0.5,null]}' }],
    [{ n: [2 ** 53] }, { kind: 'failure', text: expect.stringContaining('may have rounded') }],
  ])('that Claude Code has parsed to %j counts only if it is exact', (structured_output, happening) => {
    const { read } = adapterFor({ harness: 'claude-code', api: 'anthropic-messages' });
    expect(read({ type: 'result', subtype: 'success', is_error: false, structured_output })).toEqual([happening]);
  });

  test('needs a schema that is one', () => {
    expect(() => judgeFor({ outputSchema: { type: 'thing' } }, 40)).toThrow('not a JSON Schema');
  });
});

test("the runner's file tools write, replace one passage, and read in parts", async ({ onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-files-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [read, edit] = fileTools(folder);
  await edit.call({ path: 'a/b', text: `${'x'.repeat(32_768)}é old` });
  await edit.call({ path: 'a/b', text: '$& new', replaces: 'é old' });
  await expect(edit.call({ path: 'a/b', text: '', replaces: 'x' })).rejects.toThrow('exactly once');
  expect((await read.call({ path: 'a' })).text).toBe('b');
  expect((await read.call({ path: 'a/b' })).text).toMatch(/x\n.*offset 32768/);
  expect((await read.call({ path: 'a/b', offset: 32_768 })).text).toBe('$& new');
});
