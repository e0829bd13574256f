import { expect, test } from 'vitest';
import { issueTicket } from '../../../src/identity/tickets.ts';
import { RECORDS_PREFIX, TICKET_HEADER } from '../../../src/protocol/records.ts';
import { keys, startReplica } from '../blobs/replicas.ts';
import { startRun } from '../runs/support.ts';
import { freshRecord } from '../support.ts';
import { eventually, World } from '../world.ts';
import { agents, openReady, run, textsOf, turnsOf } from './support.ts';

async function keepTurn(uri, caller) {
  const { transcripts, close } = await openReady(uri);
  const blob = await transcripts.put(caller.run, { request: [], answer: [{ kind: 'reasoning', text: 'Hm.' }] });
  await transcripts.add(caller, { number: 1, id: 'call', blob }, ['key']);
  await close();
}

test("only the readers of a Run's record get its transcripts", async () => {
  const { uri, record } = freshRecord();
  await keepTurn(uri, { run, worker: 'pod' });
  await record.runs.save({ ...run, createdAt: new Date().toISOString(), status: { phase: 'Running' } });
  const replica = await startReplica(record);
  async function read(username, namespace, from = 0) {
    const headers = username && { [TICKET_HEADER]: issueTicket({ username }, Date.now(), keys) };
    const path = `${RECORDS_PREFIX}/${namespace}/runs/${run.uid}/transcripts/pod?from=${from}`;
    const { statusCode, body } = await replica.call(path, { headers });
    const page = await body.json();
    return statusCode === 200 ? page.turns : statusCode;
  }
  expect(await read('reader', 'team')).toEqual([
    { number: 1, id: 'call', request: [], answer: [{ kind: 'reasoning', text: 'Hm.' }] },
  ]);
  expect(await read('reader', 'team', 2)).toEqual([]);
  expect(await read('reader', 'other')).toEqual([]);
  expect([await read('stranger', 'team'), await read(undefined, 'team')]).toEqual([403, 401]);
});

test('a cached result has its transcript after the first Run has expired, and then it expires too', async () => {
  const world = new World({ agents });
  const workflow = {
    steps: [{ name: 'work', agent: { harness: 'mini#openai-chat', prompt: 'Work.' }, cache: { key: 'one' } }],
  };
  const first = await startRun(world, 'first', workflow);
  await eventually(() => expect(world.executions).toEqual(['first/work']));
  const [[{ run: source }], [{ worker }]] = [await first.events('RunStarted'), await first.events('AttemptStarted')];
  await keepTurn(world.uri, { run: source, worker });
  world.reports.set('work', { exitCode: 0 });
  await first.succeeds();

  world.skewMs = 600_000;
  const hit = await startRun(world, 'hit', workflow);
  expect((await hit.succeeds()).steps).toMatchObject([{ reason: 'Cached' }]);
  const [{ run: copy }] = await hit.events('RunStarted');
  async function expires(of, before) {
    await eventually(async () => {
      await world.record.expire(before);
      expect(await turnsOf(world.record, of, worker)).toEqual([]);
    });
    await world.record.blobs.collect();
  }
  await expires(source, Date.now() + 300_000);
  expect((await turnsOf(world.record, copy, worker)).map(textsOf)).toEqual([['Hm.']]);
  await expires(copy, Date.now() + 1_200_000);
  expect(await world.record.blobs.usage()).toEqual([]);
});
