import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { blobSettings } from '../../../src/api/blobs.ts';
import { MOST_MESSAGES } from '../../../src/protocol/transcripts.ts';
import { PROVIDER_KEY } from '../../support/model-server/index.ts';
import { freshRecord } from '../support.ts';
import { APIS, allIn, answers, models, startGateway, textsOf, turnsOf } from './support.ts';

const SECRET = 'made-up-"pass"-word';
const user = (content) => ({ role: 'user', content });
const assistant = (content) => ({ role: 'assistant', content });
const asking = (api, text, stream) => ({ stream, [api === 'openai-responses' ? 'input' : 'messages']: [user(text)] });

describe.each(APIS)('%s', (api) => {
  test.each([true, false])('a turn is kept masked, with its tokens and cost (stream: %s)', async (stream) => {
    const { uri, record, db } = freshRecord();
    const call = await startGateway(uri);
    // The server streams each text in two halves.
    answers({ text: SECRET, calls: [{ tool: 'shell', arguments: { c: SECRET } }] }, { text: PROVIDER_KEY });
    const request = asking(api, `Use ${SECRET} or ${btoa(SECRET)}.`, stream);
    expect((await call(request, { api, mask: [SECRET] })).status).toBe(200);
    expect(models.requests.at(-1).body).toMatchObject(request);
    expect(models.requests.at(-1).body).not.toHaveProperty('sluice');
    await call(asking(api, `And ${PROVIDER_KEY}?`, stream), { api });

    const [first, second] = await turnsOf(record);
    expect(first).toEqual({
      ...{ number: 1, id: expect.any(String), pair: `mini#${api}`, opens: true, status: 200, costUsd: 0.0002 },
      ...{ startedAt: expect.any(Number), ms: expect.any(Number) },
      tokens: { input: 100, cacheRead: 0, cacheWrite: 0, output: 10 },
      request: [{ kind: 'text', role: 'user', text: 'Use *** or ***.' }],
      answer: [
        { kind: 'text', role: 'assistant', text: '***' },
        { kind: 'call', id: expect.stringMatching(/^call_/), tool: 'shell', text: '{"c":"***"}' },
      ],
    });
    expect(textsOf(second)).toEqual(['And [key]?', '[key]']);
    expect(await allIn(db)).not.toMatch(/made-up|bWFkZS11cC/);
  });

  test('an answer that broke off is kept as far as it came', async () => {
    const { uri, record } = freshRecord();
    answers({ text: 'Half of it', midway: 'break' });
    await (await startGateway(uri))(asking(api, 'Work.', true), { api });
    expect(await turnsOf(record)).toMatchObject([{ isUnfinished: true, answer: [{ text: 'Half of it' }] }]);
  });
});

test('200 turns, over two replicas and a restart, take about the room of their last call', async () => {
  const { uri, record, db } = freshRecord();
  const replicas = [await startGateway(uri), await startGateway(uri)];
  answers({ text: 'Reading.', calls: [{ tool: 'read' }] });
  // Random, so that compression cannot hide a message that is stored twice.
  const noise = (bytes) => randomBytes(bytes).toString('base64');
  const [system, messages, results] = [noise(15_000), [user([{ type: 'text', text: 'Work.' }])], []];
  let request = {};
  for (let turn = 0; turn < 200; turn++) {
    if (turn === 100) replicas[0] = await startGateway(uri);
    const marked = user([{ ...messages.at(-1).content[0], cache_control: { type: 'ephemeral' } }]);
    request = { system, messages: messages.with(-1, marked) };
    const { content } = JSON.parse((await replicas[turn % 2](request)).text);
    results.push(noise(2250));
    messages.push(
      assistant(content),
      user([{ type: 'tool_result', tool_use_id: content[1].id, content: results.at(-1) }]),
    );
    models.requests.length = 0;
  }

  const turns = await turnsOf(record);
  expect(turns.map(textsOf)).toEqual([
    [system, 'Work.', 'Reading.', '{}'],
    ...results.slice(0, -1).map((result) => [result, 'Reading.', '{}']),
  ]);
  expect(turns.map(({ follows }) => follows ?? 0)).toEqual([...turns.keys()]);
  const sizes = ['turns', 'blobs', 'references', 'fs.files', 'fs.chunks'].map((name) =>
    db
      .collection(name)
      .aggregate([{ $group: { _id: null, bytes: { $sum: { $bsonSize: '$$ROOT' } } } }])
      .next(),
  );
  const stored = (await Promise.all(sizes)).reduce((sum, { bytes }) => sum + bytes, 0);
  expect(stored / JSON.stringify(request).length).toBeLessThan(1.25);
}, 300_000);

test('calls that end at once on two replicas each get a turn, and what they share is kept once', async () => {
  const { uri, record } = freshRecord();
  const replicas = [await startGateway(uri), await startGateway(uri)];
  answers({ afterRequests: 6 });
  const tasks = ['a', 'b', 'c', 'd', 'e', 'f'];
  await Promise.all(tasks.map((task, at) => replicas[at % 2]({ system: 'Shared.', messages: [user(task)] })));
  const turns = await turnsOf(record);
  expect(turns.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(turns.flatMap(({ request }) => request.map(({ text }) => text)).sort()).toEqual(['Shared.', ...tasks]);
});

test('a side call, a busy provider, a refusal and a compaction', async () => {
  const { uri, record } = freshRecord();
  const call = await startGateway(uri);
  answers(
    { text: 'One.' },
    { text: 'A title' },
    { error: { status: 529 } },
    { error: { status: 400 } },
    { text: 'Two.' },
  );
  const long = { messages: [user('Work.'), assistant('One.'), user('More.')] };
  for (const request of [{ messages: [user('Work.')] }, { messages: [user('Name it.')] }, long, long])
    await call(request);
  await call({ messages: [user('A summary.')] });
  expect((await turnsOf(record)).map((turn) => [turn.status, turn.follows ?? turn.opens, ...textsOf(turn)])).toEqual([
    [200, true, 'Work.', 'One.'],
    [200, true, 'Name it.', 'A title'],
    [400, 1, 'More.'],
    [200, true, 'A summary.', 'Two.'],
  ]);
});

test('a continued conversation leaves its history to the earlier transcript', async () => {
  const { uri, record, db } = freshRecord();
  const call = await startGateway(uri);
  answers({ text: 'A title' }, { text: 'Fixed.' }, { text: 'Yes.' });
  const messages = [user('Earlier task.'), assistant('Earlier answer.'), user('Fix it.')];
  await call({ messages: [user('Name it.')] }, { continues: true });
  await call({ system: 'Be brief.', messages }, { continues: true });
  await call({ system: 'Be brief.', messages: [...messages, assistant('Fixed.'), user('Sure?')] }, { continues: true });
  expect((await turnsOf(record)).map((turn) => [turn.inherited, ...textsOf(turn)])).toEqual([
    [undefined, 'Name it.', 'A title'],
    [2, 'Be brief.', 'Fix it.', 'Fixed.'],
    [undefined, 'Sure?', 'Yes.'],
  ]);
  expect(await allIn(db)).not.toContain('Earlier');
});

describe('the call goes through, and the cut is stated,', () => {
  const first = { messages: [user('Work.')] };
  const broken = () => Promise.reject(new Error('connect ECONNREFUSED'));

  test('when the quota is full; the next turn that fits has what was missed', async () => {
    const { uri, record } = freshRecord();
    const call = await startGateway(uri, { settings: blobSettings.parse({ namespaceMiB: 1 }) });
    answers({ text: 'One.' }, { text: 'Two.' });
    const large = user(randomBytes(1_200_000).toString('base64'));
    expect((await call({ messages: [...first.messages, large] })).status).toBe(200);
    await call({ messages: [...first.messages, assistant('One.'), user('More.')] });
    const [cut, next] = await turnsOf(record);
    expect(cut).toMatchObject({
      cut: expect.stringContaining('blobs.namespaceMiB'),
      request: [],
      tokens: { output: 10 },
    });
    expect(textsOf(next)).toEqual(['Work.', 'One.', 'More.', 'Two.']);
  });

  test.each([
    ['the blob store fails', first, {}, { put: broken }, 'The blob store failed'],
    ['the runner names no values', first, { mask: null }, {}, 'which values to mask'],
    [
      'it has too many messages',
      { messages: Array(MOST_MESSAGES).fill(user('x')) },
      {},
      {},
      'more than 20000 messages',
    ],
  ])('when %s', async (_, request, options, change, reason) => {
    const { uri, record, db } = freshRecord();
    const call = await startGateway(uri, { change: (store) => ({ ...store, ...change }) });
    answers({ text: 'One.' });
    expect(await call(request, options)).toMatchObject({ status: 200, text: expect.stringContaining('One.') });
    expect(await turnsOf(record)).toMatchObject([{ cut: expect.stringContaining(reason), request: [], answer: [] }]);
    expect(await allIn(db)).not.toContain('One.');
  });

  test('when a stored blob is damaged', async () => {
    const { uri, record, db } = freshRecord();
    answers({ text: 'One.' });
    await (await startGateway(uri))(first);
    await db.collection('fs.chunks').deleteMany();
    expect(await turnsOf(record)).toMatchObject([{ cut: expect.stringContaining('is missing from MongoDB') }]);
  });
});

test.each([
  ['fails', () => Promise.reject(new Error('not primary'))],
  ['never answers', () => new Promise(() => {})],
])('the call goes through when the store %s', async (_, add) => {
  const call = await startGateway(freshRecord().uri, { change: (store) => ({ ...store, add }), waitMs: 200 });
  answers({ text: 'One.' });
  expect(await call({ messages: [user('Work.')] })).toMatchObject({
    status: 200,
    text: expect.stringContaining('One.'),
  });
});
