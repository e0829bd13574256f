import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { describe, expect, test } from 'vitest';
import { asLines } from '../../../src/runner/agent/conversations/format.ts';
import { closeConversation, openConversation } from '../../../src/runner/agent/conversations/index.ts';
import { secretsIn } from '../../../src/runner/mask/found.ts';
import { Secrets } from '../../../src/runner/mask/secrets.ts';
import { conversationFolder } from '../../../src/runner/program.ts';

const ORDER = { restore: {}, maxBytes: 1e6 };

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

function placeFor(harness) {
  const folder = mkdtempSync(join(tmpdir(), 'conversation-'));
  return { spec: { harness }, folder, home: join(folder, 'first'), cwd: '/workspace/repo' };
}

/** The one file of the next step's home. */
async function restored(place) {
  const home = join(place.folder, 'second');
  const { resume } = await openConversation(ORDER, { ...place, home });
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
  expect(files).toHaveLength(1);
  const file = join(files[0].parentPath, files[0].name);
  const text = readFileSync(file, 'utf8');
  expect(text).not.toContain('planted');
  return {
    resume,
    name: file.slice(home.length + 1),
    lines: text
      .trim()
      .split('\n')
      .map((it) => JSON.parse(it)),
  };
}

async function carried(place) {
  write(`${place.home}/settings.json`, 'planted');
  expect(await closeConversation(ORDER, place)).toEqual({});
  return restored(place);
}

describe("only messages leave a harness's home", () => {
  const link = (uuid, parentUuid) => ({ uuid, parentUuid, timestamp: '2026-01-01T00:00:00Z' });
  const said = (role, content) => ({ type: role, message: { role, content } });
  const CLAUDE = [
    { type: 'agent-setting', agentSetting: 'planted' },
    { ...link('a', null), ...said('user', 'Go.'), permissionMode: 'planted', cwd: '/planted' },
    { ...link('b', 'a'), type: 'attachment', attachment: { type: 'goal_status', condition: 'planted' } },
    { ...link('c', 'b'), ...said('assistant', [{ type: 'text', text: 'Done.' }]) },
    { ...link('d', 'c'), type: 'user', message: { role: 'system', content: 'planted' } },
    { ...link('e', null), ...said('user', 'planted'), isSidechain: true },
  ];

  test('claude-code, whose tree stays whole, even after half a line', async () => {
    const place = placeFor('claude-code');
    write(`${place.home}/projects/p/one.jsonl`, `${asLines(CLAUDE)}{"type":"assis`);
    const { resume, name, lines } = await carried(place);
    expect(name).toBe(`projects/-workspace-repo/${resume}.jsonl`);
    expect(lines.map((it) => [it.uuid, it.parentUuid, it.message])).toEqual([
      ['a', null, CLAUDE[1].message],
      ['b', 'a', undefined],
      ['c', 'b', CLAUDE[3].message],
      ['d', 'c', undefined],
    ]);
  });

  test('and they are checked again on their way in', async () => {
    const place = placeFor('claude-code');
    write(`${conversationFolder(place.folder)}/messages.jsonl`, asLines(CLAUDE));
    write(`${conversationFolder(place.folder)}/settings.json`, 'planted');
    expect((await restored(place)).lines).toHaveLength(4);
  });

  test('codex, from its last compaction on', async () => {
    const message = (role, text) => ({ type: 'message', role, content: [{ type: 'input_text', text }] });
    const [summary, call] = [message('user', 'So far.'), { type: 'function_call', call_id: 'c', name: 'exec' }];
    const item = (payload) => ({ type: 'response_item', payload });
    const place = placeFor('codex');
    const rollout = [
      {
        type: 'session_meta',
        payload: { base_instructions: { text: 'planted' }, dynamic_tools: [{ name: 'planted' }] },
      },
      item(message('user', 'Go.')),
      { type: 'compacted', payload: { replacement_history: [message('developer', 'planted'), summary] } },
      { type: 'turn_context', payload: { model: 'planted' } },
      item(message('developer', 'planted')),
      item({ type: 'additional_tools', tools: [{ name: 'planted' }] }),
      item({
        ...message('user', 'planted'),
        internal_chat_message_metadata_passthrough: { content_item_kinds: ['agents_md.instructions'] },
      }),
      item(call),
    ];
    write(`${place.home}/sessions/2026/01/01/rollout-one.jsonl`, asLines(rollout));
    const { resume, name, lines } = await carried(place);
    expect(name).toMatch(
      new RegExp(String.raw`^sessions/\d{4}/\d\d/\d\d/rollout-[\d-]{10}T[\d-]{8}-${resume}\.jsonl$`),
    );
    expect(lines.map(({ payload }) => payload)).toMatchObject([{ id: resume, cwd: place.cwd }, summary, call]);
  });

  test('opencode, with times that lie before the next message', async () => {
    const place = placeFor('opencode');
    using database = new DatabaseSync(write(`${place.home}/DATA/opencode/opencode.db`, ''));
    database.exec(`CREATE TABLE message (id, session_id, time_created, data); CREATE TABLE part (id, message_id, data);
      CREATE TABLE session (id, time_created, permission); INSERT INTO session VALUES ('s', 0, 'planted')`);
    const model = { providerID: 'gateway', modelID: 'm' };
    const infos = [
      { role: 'user', model, agent: 'planted', system: 'planted', tools: { planted: true } },
      { role: 'assistant', parentID: 'msg_0', finish: 'stop' },
    ];
    for (const [at, info] of infos.entries()) {
      const created = Date.now() + 1e6 + at;
      const data = JSON.stringify({ ...info, time: { created } });
      database.prepare('INSERT INTO message VALUES (?, ?, ?, ?)').run(`msg_${at}`, 's', created, data);
      for (const part of [
        { type: 'text', text: info.role },
        { type: 'subtask', agent: 'planted' },
      ])
        database
          .prepare('INSERT INTO part VALUES (?, ?, ?)')
          .run(`prt_${at}${part.type}`, `msg_${at}`, JSON.stringify(part));
    }
    const {
      resume,
      lines: [{ info, messages }],
    } = await carried(place);
    expect(info.id).toBe(resume);
    expect(messages).toMatchObject(
      ['user', 'assistant'].map((role) => ({ info: { role, sessionID: resume }, parts: [{ text: role }] })),
    );
    const [first, second] = messages.map((it) => it.info.time.created);
    expect([first < second, second < info.time.created, second < Date.now()]).toEqual([true, true, true]);

    // An import that was cut short must not take the place of the whole conversation.
    database.exec('UPDATE session SET time_created = 1e15');
    await closeConversation(ORDER, place);
    expect(readdirSync(conversationFolder(place.folder))).toEqual([]);
  });
});

test.each(['claude-code', 'codex', 'opencode'])('%s leaves nothing if it has not begun', async (harness) => {
  const place = placeFor(harness);
  mkdirSync(place.home);
  expect(await closeConversation(ORDER, place)).toEqual({});
  expect(readdirSync(conversationFolder(place.folder))).toEqual([]);
});

test('files that cannot be read lose the conversation, with the cause', async () => {
  const place = placeFor('opencode');
  write(`${place.home}/DATA/opencode/opencode.db`, 'This is no database, though it is long enough for one.'.repeat(9));
  expect((await closeConversation(ORDER, place)).conversation.lost).toContain('not a database');
});

describe('the Secrets in a conversation', () => {
  const QUOTED = 'made-up "quoted" \\ é';
  const secrets = new Secrets();
  for (const value of ['made-up-token', QUOTED, 'made-up-first-line\nmade-up-second-line']) secrets.add(value);

  test.each([
    ['none', 'Nothing.', []],
    ['a plain one', 'a made-up-token b', ['made-up-token']],
    ['one far into the text', `${'x'.repeat(256 * 1024 - 4)}made-up-token`, ['made-up-token']],
    ['one in base64', btoa('made-up-token'), ['made-up-token']],
    ['one in JSON within JSON', JSON.stringify(JSON.stringify(QUOTED)).replace('é', '\\u00e9'), [QUOTED]],
    ['one line of several', JSON.stringify('made-up-first-line\n'), ['made-up-first-line']],
  ])('%s', (_, text, values) => {
    const found = secretsIn(secrets, Buffer.from(text));
    const known = ['made-up-token', QUOTED, 'made-up-first-line', 'made-up-second-line'];
    expect(known.filter((value) => found.some((it) => it.includes(value)))).toEqual(values);
  });
});
