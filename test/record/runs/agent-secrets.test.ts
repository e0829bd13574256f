import { expect, test } from 'vitest';
import { PODS } from '../../../src/controller/kinds.ts';
import { identityOf, keyOfPod } from '../../../src/reconcilers/run/caches/keys.ts';
import { readable } from '../../../src/server/records/readable.ts';
import { toolAnswerOf } from '../../../src/server/runner/tools.ts';
import { replay } from '../../../src/simulation/replay.ts';
import { eventually, World } from '../world.ts';
import { startRun } from './support.ts';

const SECRET = 'correct-horse-battery';
const agents = {
  providers: [{ name: 'unused', api: 'anthropic-messages', baseUrl: 'http://127.0.0.1', keySecret: { name: 'key' } }],
  models: [{ name: 'small', provider: 'unused', harnesses: ['mini'], namespaces: ['*'] }],
  harnesses: [{ name: 'mini', command: ['mini'] }],
};
const tools = [
  { name: 'tracker', network: 'open', mcp: { url: 'https://tracker.example.com' } },
  {
    name: 'post',
    description: 'Posts.',
    arguments: [{ name: 'text' }, { name: 'pin', type: 'int' }],
    env: { TEXT: '{{ args.text | upper }}' },
    script: 'post {{ args.text }} {{ args.pin }}',
  },
];
const soon = () => AbortSignal.timeout(30_000);

test("an agent's secret reaches its tools and comes back across restarts, and no reader of the record sees it", async () => {
  const world = new World({ agents });
  const steps = [{ name: 'work', agent: { harness: 'mini#small', prompt: 'Work.', tools: ['tracker', 'post'] } }];
  const run = await startRun(world, 'run', { tools, steps });
  async function runnerOf(call = undefined) {
    const { worker, process } = await eventually(async () => {
      const started = (await run.events('AttemptStarted')).find((it) => it.call === call);
      expect(started).toBeDefined();
      return started;
    });
    const caller = { run: identityOf(keyOfPod(world.objects.peek(PODS, { namespace: 'team', name: worker }))), worker };
    return (method, message) => world.hub[method](caller, message ? { process, ...message } : process, soon());
  }
  const secrets = [SECRET, '87654321'];
  const callOf = (id, tool, shown, real) => ({ id, tool, arguments: shown, real: { arguments: real, secrets } });

  const server = await runnerOf(1);
  await server('serve', { tools: [{ name: 'find', description: 'Finds.', inputSchema: {} }] });
  const agent = await runnerOf();

  const find = callOf('a', 'tracker__find', { q: '***' }, { q: SECRET });
  const post = callOf('b', 'post', { text: '***', pin: '***' }, { text: SECRET, pin: 87654321 });
  const lost = [find, post].map((call) => agent('call', call).catch(() => {}));
  const capsule = await runnerOf(3);
  await world.whileStopped(() => Promise.all(lost));
  expect(await server('serve', { after: 0 })).toEqual({
    calls: [{ call: 2, tool: 'find', arguments: { q: SECRET }, secrets }],
  });
  expect(await capsule('commandOf')).toMatchObject({
    script: expect.stringMatching(/correct-horse-battery.*87654321/s),
    env: { TEXT: SECRET.toUpperCase() },
    agentSecrets: secrets,
  });
  await server('serve', { answer: { call: 2, isError: false, text: 'No ***.', real: `No ${SECRET}.` } });
  await capsule('report', { exitCode: 0, output: '"***"', realOutput: `"${SECRET}"` });
  await world.whileStopped(() => {});
  expect(await agent('call', find)).toEqual({ isError: false, text: `No ${SECRET}.` });
  expect(await toolAnswerOf(await agent('call', post), async () => '')).toEqual({
    isError: false,
    text: `"${SECRET}"`,
  });

  const refused = await agent('call', callOf('c', 'post', { pin: '***', '***': 1 }, { pin: SECRET, [SECRET]: 1 }));
  expect(refused.message).toMatch(/^arguments: .*masked value.*\npin: .*"\*\*\*"/);

  await agent('report', { exitCode: 0 });
  await run.succeeds();
  const { events } = JSON.parse(JSON.stringify(readable({ events: await run.events() })));
  expect(JSON.stringify([events, world.run('run')])).not.toMatch(/horse|87654321/i);
  expect(events.find((it) => it.type === 'InputsRendered' && it.call === 3).inputs).toMatchObject({
    script: expect.stringContaining('***'),
    env: { TEXT: '***' },
  });
  expect((await replay(events, { sandbox: world.sandbox })).divergence).toBeUndefined();
  await run.replays();
});
