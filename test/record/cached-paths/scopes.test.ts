import { expect, test } from 'vitest';
import { RunnerHub } from '../../../src/reconcilers/run/runners/hub.ts';
import { runNamed, script } from '../runs/support.ts';
import { World } from '../world.ts';

const cachedPaths = [{ path: 'deps', key: 'deps' }];
const args = [{ name: 'repo', required: true }, { name: 'ref', default: 'main' }, { name: 'note' }];

/** Returns what runs a Workflow, and gives the scopes of each command that had a cached path. */
function operator(onTestFinished) {
  const world = new World();
  for (const step of ['test', 'fetch']) world.reports.set(step, { output: '{"commit":"c"}' });
  const [given, { poll }] = [[], RunnerHub.prototype];
  RunnerHub.prototype.poll = async function (...call) {
    const order = await poll.apply(this, call);
    given.push(...(order.command?.transfers?.cachedPaths ?? []));
    return order;
  };
  onTestFinished(() => Object.assign(RunnerHub.prototype, { poll }));
  let count = 0;
  async function scopes(workflow, values = undefined) {
    const [name, isStored] = [`run-${count++}`, typeof workflow === 'string'];
    await world.submit(name, isStored ? undefined : workflow, {
      arguments: values,
      ...(isStored && { workflowRef: { name: workflow } }),
    });
    const run = runNamed(world, name);
    await run.succeeds();
    await run.replays();
    return given.splice(0).map(({ scopes }) => scopes);
  }
  return { world, scopes };
}

test("other arguments read the defaults' scope, and nothing else shares one", async ({ onTestFinished }) => {
  const { world, scopes } = operator(onTestFinished);
  const spec = { arguments: args, steps: [script('test', { cachedPaths })] };
  await Promise.all([world.define('ci', spec), world.define('other', spec)]);
  const [main] = await scopes('ci', { repo: 'ours' });
  expect(main).toHaveLength(1);
  expect(await scopes('ci', { ref: 'main', repo: 'ours' })).toEqual([main]);
  const [pull] = await scopes('ci', { repo: 'ours', ref: 'refs/pull/7/head' });
  const [noted] = await scopes('ci', { repo: 'ours', note: 'x' });
  expect([pull.slice(1), noted.slice(1)]).toEqual([main, main]);
  const [inline] = await scopes(spec, { repo: 'ours' });
  expect(await scopes(spec, { repo: 'ours' })).toEqual([inline]);
  const apart = [
    ...[main[0], pull[0], noted[0], ...inline],
    ...(await scopes('ci', { repo: 'a fork' })).flat(),
    ...(await scopes('other', { repo: 'ours' })).flat(),
    ...(await scopes({ ...spec, description: 'Edited' }, { repo: 'ours' })).flat(),
  ];
  expect([apart.length, new Set(apart).size]).toEqual([7, 7]);
});

test("a checkout that the arguments do not determine changes every step's scope", async ({ onTestFinished }) => {
  const { world, scopes } = operator(onTestFinished);
  const url = 'https://git.example.com/a';
  const define = (name, fetch) =>
    world.define(name, {
      workspace: {},
      steps: [script('fetch', { ...fetch, next: ['test'] }), script('test', { cachedPaths })],
    });
  await define('named', { checkout: { url, ref: '{{ run.name }}' } });
  const [[one], [other]] = [await scopes('named'), await scopes('named')];
  expect([one[0] === other[0], one[1] === other[1], one.length]).toEqual([false, true, 2]);

  const stepTemplates = [
    { name: 'get', arguments: [{ name: 'ref' }], script: 'true', checkout: { url, ref: '{{ args.ref }}' } },
  ];
  await world.define('given', {
    stepTemplates,
    steps: [{ name: 'test', uses: 'get', with: { ref: '{{ run.name }}' }, cachedPaths }],
  });
  expect(await scopes('given')).not.toEqual(await scopes('given'));

  const checkout = { url, ref: '{{ item }}', path: '{{ item }}' };
  await define('items', { checkout, forEach: { items: ['main', 'pull'] }, cachedPaths });
  expect(new Set((await scopes('items')).map(([own]) => own)).size).toBe(3);
});

test("a child's scope follows from its parent's", async ({ onTestFinished }) => {
  const { world, scopes } = operator(onTestFinished);
  await world.define('child', { arguments: [{ name: 'ref' }], steps: [script('test', { cachedPaths })] });
  const call = { name: 'call', subgraph: { workflow: 'child', arguments: { ref: '{{ args.ref }}' } } };
  const parent = { arguments: args.slice(1), steps: [call] };
  await world.define('parent', parent);
  const [[main], [pull]] = [await scopes('parent'), await scopes('parent', { ref: 'pull' })];
  expect(pull).toEqual([expect.not.stringContaining(main[0]), ...main]);
  for (const others of [await scopes(parent), await scopes('child', { ref: 'main' })])
    expect(others.flat()).not.toContain(main[0]);
});

test('a named scope outlasts other arguments, but not another Workflow or an empty name', async ({
  onTestFinished,
}) => {
  const { world, scopes } = operator(onTestFinished);
  const named = [{ ...cachedPaths[0], scope: '{{ args.ref }}', fallbackScopes: ['main'] }];
  const spec = { arguments: args.slice(1), steps: [script('test', { cachedPaths: named })] };
  await world.define('ci', spec);
  const [main] = await scopes('ci', { note: 'first' });
  expect([main.length, await scopes('ci', { note: 'second' })]).toEqual([1, [main]]);
  for (const ref of ['pull', '']) {
    const [own] = await scopes('ci', { ref });
    expect([own[0] === main[0], own.at(-1)]).toEqual([false, main[0]]);
  }
  expect((await scopes(spec)).flat()).not.toContain(main[0]);
});

test('what the runner reports of a cached path is in the record', async ({ onTestFinished }) => {
  const { world, scopes } = operator(onTestFinished);
  const uses = [{ path: 'deps', hit: 'older', savedBy: 'earlier', saved: true }];
  world.reports.set('test', { cachedPaths: uses });
  await scopes({ steps: [script('test', { cachedPaths })] });
  expect(await runNamed(world, 'run-0').events('VisitEnded')).toMatchObject([{ result: { cachedPaths: uses } }]);
});

test('a cached result stays in the scope whose entries it was made from', async ({ onTestFinished }) => {
  const { world, scopes } = operator(onTestFinished);
  await world.define('ci', { arguments: args.slice(1), steps: [script('test', { cachedPaths, cache: { key: 'k' } })] });
  for (const ref of ['pull', 'main', 'main']) await scopes('ci', { ref });
  expect(world.executions).toEqual(['run-0/test', 'run-1/test']);
});
