import { expect, test } from 'vitest';
import { issueTicket } from '../../../src/identity/tickets.ts';
import { RECORDS_PREFIX, TICKET_HEADER } from '../../../src/protocol/records.ts';
import { RUNNER_ENV } from '../../../src/protocol/runner.ts';
import { conversationsOf, recordOf, whileRunning } from '../../../src/record/blobs/index.ts';
import { keepConversation } from '../../../src/server/runner/conversations.ts';
import { keys } from '../blobs/replicas.ts';
import { operator, run } from '../blobs/runners.ts';

/** An installer's harness, which adds what `script` prints to its conversation and answers with all of that. */
const chatting = (script) => `{ ${script}; } >> "$SLUICE_CONVERSATION/said"; cat "$SLUICE_CONVERSATION/said"`;

async function agents(settings = {}) {
  const { step, ...rest } = await operator(settings);
  const spec = { harness: 'own', model: 'm', api: 'openai-chat', instructions: '', builtIns: [], capsules: [] };
  function agent(script, { restore, maxBytes = 2 ** 20, env, ...command } = {}) {
    const own = { ...spec, prompt: '', command: ['sh', '-c', script] };
    return step('', { conversation: { restore, maxBytes } }, { agent: own, mask: { read: [] }, ...command }, { env });
  }
  return { agent, ...rest };
}

test('a conversation passes from Pod to Pod, also after a failed check and a timeout', async () => {
  const { agent } = await agents();
  const one = await agent(chatting('echo one'), { check: { script: 'exit 3', after: [] } });
  const two = await agent(`${chatting('echo two')}; sleep 60`, { restore: one.conversation, timeoutSecs: 3 });
  const three = await agent(chatting('echo three'), { restore: two.conversation });
  expect([one, two, three].map((it) => it.interruption)).toEqual(['CheckFailed', 'TimedOut', undefined]);
  expect(three.out).toBe('one\ntwo\nthree\n');
});

test('the Secrets in a conversation stay masked in the steps that continue it, which get no others', async () => {
  const { agent, record } = await agents();
  const env = { SEEN: 'made-up-seen', UNSEEN: 'made-up-unseen', [RUNNER_ENV.secrets]: 'SEEN,UNSEEN' };
  const say = 'echo made-up-added >> "$SLUICE_MASK"; echo "$SEEN made-up-added"';
  const one = await agent(chatting(say), { env });
  const two = await agent(chatting('true'), { restore: one.conversation });
  const three = await agent(chatting('true'), { restore: two.conversation, mask: undefined });
  expect([one.out, two.out, three.out]).toEqual(['*** ***\n', '*** ***\n', '*** ***\n']);
  const blob = await record.blobs.open([whileRunning(run)], one.conversation.digest);
  const stored = String(Buffer.concat(await Array.fromAsync(blob.read(0))));
  expect([stored.includes('made-up-seen made-up-added'), stored.includes(env.UNSEEN)]).toEqual([true, false]);
});

test("a conversation outlives its upload for the Run's Pods, and no reader of the record gets it", async () => {
  const { agent, record, replica } = await agents();
  const one = await agent(chatting('echo one'));
  expect(await keepConversation(record.blobs, { run }, one)).toBe(one);
  await record.blobs.release(whileRunning(run));
  expect((await agent(chatting('echo two'), { restore: one.conversation })).out).toBe('one\ntwo\n');

  await record.runs.save({ ...run, status: { phase: 'Running' }, createdAt: new Date().toISOString() });
  const headers = { [TICKET_HEADER]: issueTicket({ username: 'reader' }, Date.now(), keys) };
  const statusOf = async ({ digest }) =>
    (await replica.app.inject({ url: `${RECORDS_PREFIX}/team/runs/${run.uid}/blobs/${digest}`, headers })).statusCode;
  const artifact = await record.blobs.put(recordOf(run), [Buffer.from('readable')]);
  expect([await statusOf(artifact), await statusOf(one.conversation)]).toEqual([200, 404]);
});

test("another Run's conversation can be neither handed in nor fetched", async () => {
  const { agent, record } = await agents();
  const theirs = await record.blobs.put(conversationsOf({ ...run, uid: 'other' }), [Buffer.from('theirs')]);
  const ended = await keepConversation(record.blobs, { run }, { exitCode: 0, conversation: theirs });
  expect(ended).toEqual({ exitCode: 0, conversation: { lost: expect.stringContaining('does not have') } });
  expect(await agent('echo ran', { restore: theirs })).toMatchObject({ interruption: 'ContinueFailed', out: '' });
});

test.each([
  ['is too large', 'truncate -s 1T "$SLUICE_CONVERSATION/big"', {}, 'larger than the limit of 1 MiB'],
  ['does not fit the store', 'truncate -s 2M "$SLUICE_CONVERSATION/big"', { maxBytes: 2 ** 22 }, 'limit of 1 MiB'],
  ['is not left by the harness', 'true', {}, '$SLUICE_CONVERSATION'],
])('a step keeps its result when its conversation %s', async (_, script, options, cause) => {
  const { agent, seen } = await agents({ maxMiB: 1 });
  const result = await agent(`${script}; echo done`, options);
  expect([result.exitCode, result.interruption, result.out]).toEqual([0, undefined, 'done\n']);
  for (const text of [result.conversation.lost, result.err]) expect(text).toContain(cause);
  expect(seen.parts).toBe(0);
});

test('a harness that fails before it has said anything leaves no conversation, and loses none', async () => {
  const result = await (await agents()).agent('exit 1');
  expect([result.interruption, result.conversation]).toEqual(['HarnessFailed', undefined]);
});
