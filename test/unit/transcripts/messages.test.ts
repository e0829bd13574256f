import { describe, expect, test } from 'vitest';
import { Answer } from '../../../src/server/transcripts/answer.ts';
import { messagesOf } from '../../../src/server/transcripts/messages.ts';
import { keyed, newsOf } from '../../../src/server/transcripts/news.ts';

const PNG = 'iVBORw0KGgo=';
const IMAGE = expect.stringMatching(/^\[image\/png, 8 bytes, [0-9a-f]{8}\]$/);
const text = (role, text) => ({ kind: 'text', role, text });
const call = (id, tool = 'shell', text = '{"cmd":"ls"}') => ({ kind: 'call', id, tool, text });
const result = (id, text = 'a.txt') => ({ kind: 'result', id, text });

const REQUESTS = {
  'anthropic-messages': {
    system: [{ type: 'text', text: 'Be brief.', cache_control: { type: 'ephemeral' } }],
    messages: [
      { role: 'user', content: 'Look.' },
      { role: 'user', content: [{ type: 'image', source: { type: 'base64', media_type: 'image/png', data: PNG } }] },
      {
        role: 'assistant',
        content: [
          { type: 'thinking', thinking: 'Hm.', signature: 'x' },
          { type: 'redacted_thinking', data: 'x' },
          { type: 'tool_use', id: 'a', name: 'shell', input: { cmd: 'ls' } },
        ],
      },
      {
        role: 'user',
        content: [{ type: 'tool_result', tool_use_id: 'a', content: [{ type: 'text', text: 'a.txt' }] }],
      },
    ],
  },
  'openai-responses': {
    input: [
      { type: 'additional_tools', role: 'developer', tools: [{ name: 'exec' }] },
      { role: 'developer', content: 'Be brief.' },
      {
        type: 'message',
        role: 'user',
        content: [
          { type: 'input_text', text: 'Look.' },
          { type: 'input_image', image_url: `data:image/png;base64,${PNG}` },
        ],
      },
      { type: 'reasoning', summary: [{ type: 'summary_text', text: 'Hm.' }], encrypted_content: 'x' },
      { type: 'function_call', id: 'fc', call_id: 'a', name: 'shell', arguments: '{"cmd":"ls"}' },
      { type: 'function_call_output', call_id: 'a', output: 'a.txt' },
    ],
  },
  'openai-chat': {
    messages: [
      { role: 'system', content: 'Be brief.' },
      {
        role: 'user',
        content: [
          { type: 'text', text: 'Look.' },
          { type: 'image_url', image_url: { url: `data:image/png;base64,${PNG}` } },
        ],
      },
      {
        role: 'assistant',
        content: null,
        reasoning_content: 'Hm.',
        tool_calls: [{ id: 'a', type: 'function', function: { name: 'shell', arguments: '{"cmd":"ls"}' } }],
      },
      { role: 'tool', tool_call_id: 'a', content: 'a.txt' },
    ],
  },
};

describe.each(Object.keys(REQUESTS))('%s', (api) => {
  test('is read as the same messages', () => {
    expect(messagesOf(api, REQUESTS[api])).toEqual([
      text('system', 'Be brief.'),
      text('user', 'Look.'),
      text('user', IMAGE),
      { kind: 'reasoning', text: 'Hm.' },
      call('a'),
      result('a'),
    ]);
  });

  test.each([[null], [7], ['x'], [[null, 7, [], { type: 7, content: [null], tool_calls: [null] }]], [{ toString: 1 }]])(
    'with %j in every field gives only well-formed messages',
    (odd) => {
      const fields = [
        'system',
        'instructions',
        'messages',
        'input',
        'content',
        'output',
        'choices',
        'item',
        'delta',
        'type',
      ];
      const body = Object.fromEntries(fields.map((field) => [field, odd]));
      const [streamed, whole] = [new Answer(api), new Answer(api)];
      streamed.readEvent(body);
      whole.readWhole(body);
      const all = [...messagesOf(api, body), ...streamed.result().messages, ...whole.result().messages];
      expect(all.filter((it) => typeof it.text !== 'string')).toEqual([]);
      expect(streamed.result().isFinished).toBe(false);
    },
  );
});

test("Codex's other kinds of tool are calls and results too", () => {
  const input = [
    { type: 'custom_tool_call', call_id: 'a', name: 'exec', input: 'await tools.add({})' },
    { type: 'custom_tool_call_output', call_id: 'a', output: [{ type: 'input_text', text: '3' }] },
    { type: 'function_call', call_id: 'b', namespace: 'mcp__sluice', name: 'add', arguments: '{}' },
    { type: 'local_shell_call', call_id: 'c', action: { command: ['ls'] } },
    { type: 'tool_search_call', call_id: 'd', arguments: { query: 'add' } },
    { type: 'tool_search_output', call_id: 'd', tools: [{ name: 'add' }] },
  ];
  expect(messagesOf('openai-responses', { input })).toEqual([
    call('a', 'exec', 'await tools.add({})'),
    result('a', '3'),
    call('b', 'mcp__sluice__add', '{}'),
    call('c', 'local_shell', '{"command":["ls"]}'),
    call('d', 'tool_search', '{"query":"add"}'),
    result('d', '[{"name":"add"}]'),
  ]);
});

test('a tool call that is streamed in pieces, beside another, is put together', () => {
  const answer = new Answer('openai-chat');
  for (const piece of [
    { index: 0, id: 'a', function: { name: 'shell', arguments: '' } },
    { index: 1, id: 'b', function: { name: 'shell', arguments: '{"cmd":"ls"}' } },
    { index: 0, function: { arguments: '{"cmd":' } },
    { index: 0, function: { arguments: '"ls"}' } },
  ])
    answer.readEvent({ choices: [{ delta: { tool_calls: [piece] } }] });
  answer.readEvent({ choices: [{ delta: {}, finish_reason: 'tool_calls' }] });
  expect(answer.result()).toEqual({ messages: [call('a'), call('b')], isFinished: true });
});

describe('what is new in a request', () => {
  const [system, task, done] = [text('system', 'Be brief.'), text('user', 'Work.'), text('assistant', 'Done.')];
  const [again, summary] = [text('user', 'Again.'), text('user', 'A summary.')];
  const history = [system, task, call('a'), result('a'), done, again, call('b')];

  test.each([
    ['the next result', [...history, result('b')], [result('b')]],
    ['a call that is made again', history, []],
    ['the same words a second time', [...history, result('b'), done, again], [result('b'), again]],
    ['a call whose input the harness rewrote', history.with(2, call('a', 'shell', '{}')), []],
    ['an old result that the harness cleared', history.with(3, result('a', '[cleared]')), [result('a', '[cleared]')]],
    ['a compacted history', [system, summary, done, again, call('b'), result('b')], [summary, result('b')]],
    [
      'a server that uses one id for every call',
      [...history, result('b'), call('a'), result('a')],
      [result('b'), result('a')],
    ],
    ['an answer whose turn was lost', [...history, result('b'), call('c')], [result('b'), call('c')]],
  ])('%s', async (_, request, news) => {
    const known = new Map((await keyed(history, 'salt')).map(({ key }) => [key, 1]));
    expect(newsOf(await keyed(request, 'salt'), known, false).fresh.map(({ message }) => message)).toEqual(news);
  });

  test('a key says nothing without its salt', async () => {
    expect(await keyed([task], 'one')).not.toEqual(await keyed([task], 'another'));
  });

  test('a long history leaves the event loop free', async () => {
    let hasTurned = false;
    setImmediate(() => {
      hasTurned = true;
    });
    await keyed(Array(5000).fill(task), 'salt');
    expect(hasTurned).toBe(true);
  });
});
