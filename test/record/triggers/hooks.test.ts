// The real listener and store, in front of the real dispatcher.
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { LIMITS } from '../../../src/api/limits.ts';
import { SECRETS } from '../../../src/controller/kinds.ts';
import { createLogger } from '../../../src/controller/log.ts';
import { listenForHooks } from '../../../src/server/hooks/listener.ts';
import { eventually, World } from '../world.ts';
import { addSecret, addTrigger, HOOK_SECRET, instant, signer, webhook } from './support.ts';

const published = createRequire(import.meta.url)('@octokit/webhooks-examples');
const example = (type) => structuredClone(published.find(({ name }) => name === type).examples[0]);

const run = {
  workflow: instant({ arguments: [{ name: 'text' }] }),
  arguments: { text: '{{ event.actor }} {{ event.body.ref | default("") }}' },
};
const READY = { conditions: [{ type: 'Ready', status: 'True' }] };

async function begin(spec = {}) {
  const world = new World();
  const trigger = await addTrigger(world, 'ci', { webhook, run, ...spec });
  await trigger.shows({ observedGeneration: 1 });
  const services = {
    client: world.objects,
    keys: signer,
    record: { deliveries: { add: vi.fn(world.record.deliveries.add) } },
    installation: installation.parse({ namespace: 'sluice-system', image: 'sluice' }),
    log: createLogger('error'),
    metrics: { add: vi.fn() },
  };
  const { port, close } = await listenForHooks(services, { host: '127.0.0.1', port: 0 });
  onTestFinished(close);
  const post = (path, options) => fetch(`http://127.0.0.1:${port}${path}`, { method: 'POST', ...options });
  async function send(id, { type = 'push', payload = example(type), secret = HOOK_SECRET, path = 'team/ci' } = {}) {
    const body = JSON.stringify(payload);
    const signature = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
    const headers = { 'x-github-delivery': id, 'x-github-event': type, 'x-hub-signature-256': signature };
    const answer = await post(`/hooks/${path}`, { headers, body });
    return { status: answer.status, ...(await answer.json()) };
  }
  return { world, trigger, services, add: services.record.deliveries.add, port, post, send };
}

test('a push starts one Run however often it comes, and a ping and a fork start none', async () => {
  const { trigger, send } = await begin();
  const payload = { ...example('push'), ref: '{{ 6 * 7 }} $(id)' };
  const answers = await Promise.all([1, 2, 3].map(() => send('one', { payload })));
  expect(answers.map(({ status, id }) => [status, id])).toEqual(Array(3).fill([202, 'one']));
  expect(answers.filter(({ repeated }) => !repeated)).toHaveLength(1);
  expect(await trigger.deliveries()).toHaveLength(1);

  const fork = example('pull_request');
  fork.pull_request.head.repo = { id: 1, full_name: 'stranger/app' };
  await send('ping', { type: 'ping' });
  await send('fork', { type: 'pull_request', payload: fork });
  const outcomes = await Promise.all(['one', 'ping', 'fork'].map(trigger.outcome));
  expect(outcomes).toMatchObject([{ result: 'Started' }, { reason: 'Ping' }, { reason: 'Fork' }]);
  expect(trigger.runs().map(({ spec }) => spec.arguments.text)).toEqual([`${payload.sender.login} ${payload.ref}`]);
});

test('a refusal stores nothing and gives nothing away, but the owner learns of it', async () => {
  const { trigger, send, post, add, world, services } = await begin();
  await addTrigger(world, 'nightly', { schedule: { cron: '@yearly' }, run: { workflow: instant() } });
  const wrong = await send('a', { secret: 'other' });
  expect(wrong.status).toBe(401);
  expect(services.metrics.add.mock.calls.flat(2)).toMatchObject([{ labels: { code: '401' }, value: 1 }]);
  for (const path of ['team/absent', 'absent/ci', 'team/nightly']) expect(await send('a', { path })).toEqual(wrong);
  await trigger.shows({
    ...READY,
    lastRefusal: { message: expect.stringContaining('X-Hub-Signature-256 header did not fit') },
  });

  const large = Buffer.alloc(LIMITS.eventBytes + 1);
  const refusals = await Promise.all([
    post('/metrics'),
    post('/hooks/team/ci', { method: 'GET' }),
    post('/hooks/team/ci', { body: large }),
    post('/hooks/team/absent', { body: new Blob([large]).stream(), duplex: 'half' }),
  ]);
  expect(refusals.map(({ status }) => status)).toEqual([404, 405, 413, 413]);
  expect(add).not.toHaveBeenCalled();

  expect(await send('a', { payload: 'x'.repeat(LIMITS.eventBytes - 10) })).toMatchObject({ status: 413 });
  add.mockRejectedValueOnce(new Error('MongoDB is away.'));
  expect(await send('a')).toMatchObject({ status: 503 });
  expect(await trigger.deliveries()).toEqual([]);
});

test('strangers who flood the port and hold its connections keep out no sender, and spare the API server', async () => {
  const { world, trigger, send, port } = await begin();
  const [get, patch] = [vi.spyOn(world.objects, 'get'), vi.spyOn(world.objects, 'patch')];
  const held = [];
  onTestFinished(() => {
    for (const socket of held) socket.destroy();
  });
  for (let count = 0; count < LIMITS.hookConnections + 20; count++) {
    const socket = connect(port, '127.0.0.1').on('error', () => {});
    held.push(socket.resume());
    await once(socket, 'connect');
    socket.write('POST /hooks/team/ci HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{');
  }
  await eventually(() => expect(held[0].destroyed).toBe(true));

  const flood = Array.from({ length: 300 }, (_, at) => send(`bad-${at}`, { payload: {}, secret: 'other' }));
  expect(await send('good')).toMatchObject({ status: 202 });
  expect(new Set((await Promise.all(flood)).map(({ status }) => status))).toEqual(new Set([401]));
  expect((await trigger.deliveries()).map(({ id }) => id)).toEqual(['good']);
  expect(get.mock.calls.filter(([kind]) => kind === SECRETS).length).toBeLessThan(50);
  expect(patch.mock.calls.filter(([, , changes]) => changes.at?.(-1).path === '/status/lastRefusal')).toHaveLength(1);
});

test('a Trigger with an empty Secret says so and accepts nothing, until that is filled', async () => {
  const { world, trigger, send } = await begin({
    webhook: { ...webhook, secretKeyRef: { name: 'late', key: 'secret' } },
  });
  await addSecret(world, 'late', '\n');
  await trigger.shows({
    conditions: [{ type: 'Ready', status: 'False', reason: 'SecretMissing' }, { type: 'Reconciling' }],
  });
  expect(await send('a', { secret: '' })).toMatchObject({ status: 401 });
  world.objects.update(SECRETS, { namespace: 'team', name: 'late' }, ({ data }) =>
    Object.assign(data, { secret: btoa('new') }),
  );
  await trigger.shows(READY);
  await eventually(async () => expect(await send('a', { secret: 'new' })).toMatchObject({ status: 202 }));
});

test('a Trigger says so if the installer has turned webhooks off', async () => {
  const trigger = await addTrigger(new World({ hooks: { enabled: false } }), 'ci', { webhook, run });
  await trigger.shows({ conditions: [{ status: 'False' }, { type: 'Stalled', reason: 'HooksDisabled' }] });
});
