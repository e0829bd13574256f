import fastify from 'fastify';
import { expect, test } from 'vitest';
import { AdmissionPaths, GRACE_MS, PATH_LIFE_MS, wantedPaths } from '../../../src/server/admission/paths.ts';
import { registerAdmission } from '../../../src/server/admission/routes.ts';

const PUBLIC = '/admit/runs';
const SECRET = expect.stringMatching(/^\/admit\/runs\/[0-9a-f]{40}$/);
const SETTLED = { isLeftToOperator: true, hasEarlierReplica: false };

test.each([
  ['a new install', undefined, {}, SECRET],
  ['an upgrade that is over', PUBLIC, {}, SECRET],
  ['an upgrade under way', PUBLIC, { hasEarlierReplica: true }, PUBLIC],
  ['an upgrade that dropped the path', undefined, { hasEarlierReplica: true }, PUBLIC],
  ['a rollback of the Deployment', `${PUBLIC}/fresh`, { hasEarlierReplica: true }, PUBLIC],
  ['a rollback of the chart', PUBLIC, { isLeftToOperator: false }, PUBLIC],
  ['a fresh secret', `${PUBLIC}/fresh`, {}, `${PUBLIC}/fresh`],
  ['an old secret', `${PUBLIC}/old`, {}, SECRET],
])('the path after %s', (_name, path, situation, wanted) => {
  const found = { ...SETTLED, ...situation, webhooks: [{ kind: 'runs', path }] };
  expect(wantedPaths(found, (it) => it.endsWith('/old'))).toEqual([{ kind: 'runs', path: wanted }]);
});

/** Replicas that share one configuration and one clock. */
function installation(path?) {
  const world = { ...SETTLED, webhooks: [{ kind: 'runs', path }], now: 0, reads: 0, isAway: false };
  async function update(wanted) {
    world.reads++;
    if (world.isAway) throw new Error('The API server is away.');
    world.webhooks = wanted(world);
    return world.webhooks;
  }
  async function start() {
    const replica = new AdmissionPaths({ update }, () => world.now);
    await replica.refresh();
    return replica;
  }
  return { world, start, path: () => world.webhooks[0].path };
}

test('the public path is open until the last earlier replica has gone, and the API server has heard of it', async () => {
  const { world, start, path } = installation(PUBLIC);
  world.hasEarlierReplica = true;
  const replica = await start();
  world.now += PATH_LIFE_MS;
  expect(await replica.admits(PUBLIC)).toBe(true);
  world.hasEarlierReplica = false;
  await replica.refresh();
  expect([await replica.admits(PUBLIC), await replica.admits(path())]).toEqual([true, true]);
  world.now += GRACE_MS;
  expect([await replica.admits(PUBLIC), await replica.admits(path())]).toEqual([false, true]);
});

test('a path that users may have been told stops working when a replica starts, or with age', async () => {
  const { world, start, path } = installation();
  const first = await start();
  const told = path();
  const second = await start();
  expect(await first.admits(path())).toBe(true);
  world.now += GRACE_MS;
  expect([await first.admits(told), await second.admits(told)]).toEqual([false, false]);

  const aged = path();
  world.now += PATH_LIFE_MS;
  await first.refresh();
  const fresh = path();
  await second.refresh();
  expect(path()).toBe(fresh);
  world.now += GRACE_MS;
  expect([await first.admits(aged), await second.admits(aged), await second.admits(fresh)]).toEqual([
    false,
    false,
    true,
  ]);
});

test('a rollback is served at once, and the current path also while the configuration cannot be read', async () => {
  const { world, start } = installation();
  const replica = await start();
  Object.assign(world, { isLeftToOperator: false, webhooks: [{ kind: 'runs', path: PUBLIC }] });
  expect(await replica.admits(PUBLIC)).toBe(true);
  Object.assign(world, { isAway: true, now: 10 * PATH_LIFE_MS });
  await expect(replica.refresh()).rejects.toThrow('away');
  expect(await replica.admits(PUBLIC)).toBe(true);
});

test('many wrong paths at once cost one reading', async () => {
  const { world, start } = installation();
  const replica = await start();
  const answers = await Promise.all(Array.from({ length: 50 }, (_, at) => replica.admits(`${PUBLIC}/${at}`)));
  expect([answers.includes(true), world.reads]).toEqual([false, 2]);
});

test('the port reads a review only at the path of that webhook', async () => {
  const { start, path } = installation();
  const app = fastify();
  registerAdmission(app, {}, await start());
  const post = async (url) => (await app.inject({ method: 'POST', url, payload: {} })).json().message;
  const secret = path().split('/').at(-1);
  for (const url of [
    '/',
    PUBLIC,
    `${PUBLIC}/`,
    `${PUBLIC}/wrong`,
    `/admit/workflows/${secret}`,
    `${PUBLIC}?${path()}`,
  ]) {
    expect(await post(url), url).toBe('This port answers only the API server.');
  }
  expect(await post(`${path()}?timeout=15s`)).toContain('request');
});
