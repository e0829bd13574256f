import { randomUUID } from 'node:crypto';
import Fastify from 'fastify';
import { expect, onTestFinished, test } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { issueTicket } from '../../../src/identity/tickets.ts';
import { RECORDS_PREFIX, TICKET_HEADER } from '../../../src/protocol/records.ts';
import { answerErrors } from '../../../src/server/errors.ts';
import { registerRecords } from '../../../src/server/records/routes.ts';
import { eventually, World } from '../world.ts';
import { addTrigger, instant, signer, webhook } from './support.ts';

const VERBS = { submitter: ['get', 'create'], viewer: ['get'], stranger: [] };

/** Asks the routes of the Trigger `it`, and gives the answer's JSON, or else its status and message. */
async function routesOf(world) {
  // The first call creates the indexes, which can time out on a busy machine.
  await eventually(() => world.record.ping());
  const client = {
    get: (...request) => world.objects.get(...request),
    create: async (_kind, { spec }) => ({
      status: { allowed: VERBS[spec.user].includes(spec.resourceAttributes.verb) },
    }),
  };
  const settings = installation.parse({ namespace: 'sluice-system', image: 'sluice' });
  const app = Fastify();
  answerErrors(app, { warn() {} });
  await registerRecords(app, { client, keys: signer, record: world.record, installation: settings });
  onTestFinished(() => app.close());
  return async (path, body = undefined, username = 'submitter') => {
    const headers = { [TICKET_HEADER]: issueTicket({ username }, Date.now(), signer) };
    const url = `${RECORDS_PREFIX}/team/triggers/it/${path}`;
    const answer = await app.inject({ method: body ? 'POST' : 'GET', url, headers, body });
    return answer.statusCode === 200 ? answer.json() : `${answer.statusCode} ${answer.json().message}`;
  };
}

const run = (value) => ({ workflow: instant({ arguments: [{ name: 'value' }] }), arguments: { value } });

test('firing needs the right to create Runs, can be repeated, and is recorded with who did it', async () => {
  const world = new World();
  const ask = await routesOf(world);
  const firing = { uuid: randomUUID(), eventJson: '{"actor": "ann", "body": {"n": 12345678901234567890}}' };
  expect(await ask('fire', firing)).toMatch(/^404 There is no Trigger "it"/);
  const trigger = await addTrigger(world, 'it', { webhook, run: run('{{ event.body.n }}') });

  expect(await ask('fire', firing, 'viewer')).toMatch(/^403 "viewer" may not create Runs/);
  expect(await ask('deliveries', undefined, 'stranger')).toMatch(/^403 /);
  expect(await ask('fire', { ...firing, by: 'another' })).toMatch(/^400 /);
  expect(await ask('fire', { ...firing, eventJson: '{"ref": 1}' })).toMatch(/^400 .*no field "ref"/);
  expect(await ask('deliveries', undefined, 'viewer')).toEqual([]);

  const id = `manual-${firing.uuid}`;
  expect(await ask('fire', firing)).toEqual({ id, isNew: true });
  await trigger.outcome(id);
  expect(await ask('fire', firing)).toEqual({ id, isNew: false });
  expect(await ask('deliveries')).toMatchObject([{ id, by: 'submitter', outcome: { result: 'Started' } }]);
  const [{ metadata, spec }, ...more] = trigger.runs();
  expect([spec.arguments, more]).toEqual([{ value: '12345678901234567890' }, []]);
  await world.shows(metadata.name, { phase: 'Succeeded' });
  const [start] = await world.events(metadata.uid);
  expect(start).toMatchObject({ submitter: 'author', startedBy: { by: 'submitter', actors: ['ann', 'submitter'] } });

  trigger.edit({ suspend: true });
  expect(await ask('fire', { uuid: randomUUID() })).toMatch(/^409 .*suspended/);
});

test('a delivery that started nothing is judged again by hand, once; that of a fork still starts nothing', async () => {
  const world = new World();
  const ask = await routesOf(world);
  const trigger = await addTrigger(world, 'it', { webhook, when: 'event.type == "psh"', run: run('x') });
  await trigger.send('a/b c');
  await trigger.send('fork', '{}', { fork: 'ann/repo' });
  await trigger.outcome('fork');
  expect(await ask('delivery?id=a%2Fb+c')).toMatchObject({
    eventJson: expect.stringContaining('push'),
    outcome: { reason: 'ConditionFalse', values: [{ expression: 'event.type', value: '"push"' }] },
  });

  trigger.edit({ when: 'event.type == "push"' });
  for (const delivery of ['a/b c', 'fork']) expect(await ask('fire', { delivery })).toMatchObject({ isNew: true });
  expect([await trigger.outcome('a/b c'), await trigger.outcome('fork')]).toMatchObject([
    { result: 'Started' },
    { reason: 'Fork' },
  ]);
  expect(await ask('fire', { delivery: 'a/b c' })).toMatchObject({ isNew: false });
  expect(await ask('fire', { delivery: 'other' })).toMatch(/^404 /);
  expect(trigger.runs()).toHaveLength(1);
});

test('backfills that overlap run each time once, in order', async () => {
  const world = new World();
  const ask = await routesOf(world);
  const trigger = await addTrigger(world, 'it', { schedule: { cron: '0 0 29 2 *' }, run: run('{{ event.time }}') });
  const day = (year) => `${year}-02-29T00:00:00Z`;
  const period = (from, to) => ({ from: day(from), to: day(to) });
  expect(await ask('backfill', period(2000, 2004), 'viewer')).toMatch(/^403 /);
  await ask('backfill', period(2000, 2004));
  const { times } = await ask('backfill', period(2004, 2008));
  expect(times).toEqual([
    { time: day(2004), isNew: false },
    { time: day(2008), isNew: true },
  ]);
  await eventually(() =>
    expect(trigger.runs().map(({ spec }) => spec.arguments.value)).toEqual([2000, 2004, 2008].map(day)),
  );
});
