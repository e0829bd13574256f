import { expect, test } from 'vitest';
import { PODS } from '../../../src/controller/kinds.ts';
import { identityOf, keyOfPod } from '../../../src/reconcilers/run/caches/keys.ts';
import { eventually, World } from '../world.ts';
import { startRun, stepOf } from './support.ts';

const agents = {
  providers: [{ name: 'unused', api: 'anthropic-messages', baseUrl: 'http://127.0.0.1', keySecret: { name: 'key' } }],
  models: [{ name: 'small', provider: 'unused', harnesses: ['mini'], namespaces: ['*'] }],
  harnesses: [{ name: 'mini', command: ['mini'] }],
};
const secretKeyRef = { name: 'tracker', key: 'token' };
const tracker = {
  name: 'tracker',
  network: 'open',
  mcp: { url: 'https://{{ run.name }}.example.com', headers: { Authorization: { prefix: 'Bearer ', secretKeyRef } } },
  allow: ['find'],
};
/** The server's Pod lists more than it may. */
const tools = ['find', 'delete'].map((name) => ({ name, description: 'Does.', inputSchema: { type: 'object' } }));
const soon = () => AbortSignal.timeout(30_000);

async function begin(step = {}) {
  const world = new World({ agents });
  const agent = { harness: 'mini#small', prompt: 'Work.', tools: ['tracker'] };
  const run = await startRun(world, 'run', { tools: [tracker], steps: [{ name: 'work', agent, ...step }] });

  /** Speaks for the runner of the agent, or of the server with this number. */
  async function runnerOf(call = undefined, attempt = 1) {
    const { worker, process } = await eventually(async () => {
      const started = (await run.events('AttemptStarted')).find((it) => it.call === call && it.attempt === attempt);
      expect(started).toBeDefined();
      return started;
    });
    const pod = world.objects.peek(PODS, { namespace: 'team', name: worker });
    const caller = { run: identityOf(keyOfPod(pod)), worker };
    return {
      pod,
      command: () => world.hub.commandOf(caller, process, soon()),
      say: (message) => world.hub.serve(caller, { process, ...message }, soon()),
      call: (id, tool) => world.hub.call(caller, { process, id, tool, arguments: { id } }, soon()),
      report: (ended) => world.hub.report(caller, { process, exitCode: 0, ...ended }, soon()),
    };
  }
  return { world, run, runnerOf };
}

test('a server starts before its agent, answers each call once across a restart, and goes with the agent', async () => {
  const { world, run, runnerOf } = await begin();
  const server = await runnerOf(1);
  expect(await server.command()).toMatchObject({
    cwd: '/tmp',
    mcp: { url: 'https://run.example.com', timeoutSecs: 300 },
  });
  await world.shows('run', { steps: [{ phase: 'Pending', message: 'Waiting for the MCP server "tracker".' }] });
  await server.say({ tools });
  const agent = await runnerOf();
  expect((await agent.command()).agent.capsules).toMatchObject([{ name: 'tracker__find', description: 'Does.' }]);
  expect(server.pod.spec.containers[0].env).toContainEqual({
    name: 'SLUICE_RUNNER_HEADER_0',
    valueFrom: { secretKeyRef },
  });
  expect(JSON.stringify([agent.pod, await agent.command()])).not.toMatch(/secretKeyRef|example\.com/);

  const lost = agent.call('a', 'tracker__find').catch(() => {});
  expect(await server.say({ after: 0 })).toEqual({ calls: [{ call: 2, tool: 'find', arguments: { id: 'a' } }] });
  await world.whileStopped(() => lost);
  const [again, next] = [agent.call('a', 'tracker__find'), agent.call('b', 'tracker__find')];
  expect(await server.say({ after: 2 })).toEqual({ calls: [{ call: 3, tool: 'find', arguments: { id: 'b' } }] });
  for (const call of [3, 2, 2]) await server.say({ answer: { call, isError: call === 3, text: `To ${call}.` } });
  expect(await Promise.all([again, next])).toEqual([
    { isError: false, text: 'To 2.' },
    { isError: true, text: 'To 3.' },
  ]);
  await world.whileStopped(() => {});
  expect(await agent.call('a', 'tracker__find')).toEqual({ isError: false, text: 'To 2.' });

  for (const tool of ['tracker__delete', 'delete', 'tracker'])
    expect(await agent.call(tool, tool)).toMatchObject({ message: `This step has no tool "${tool}".` });

  await agent.report({});
  await run.succeeds();
  await run.leavesNoPods();
  expect((await run.events('ToolCalled')).map(({ mcp }) => mcp?.tool)).toEqual(['find', 'find', ...Array(3)]);
  expect(await run.events('McpCallAnswered')).toHaveLength(2);
  expect(await run.events('PodCreated')).toHaveLength(2);
  expect((await run.events('CallEnded')).at(-1)).toMatchObject({ call: 1, result: { exitCode: 0, reason: '' } });
  await run.replays();
});

test('a server that cannot start fails the attempt, and one that exits fails its calls', async () => {
  const { run, runnerOf } = await begin({ retry: { limit: 1 } });
  await (await runnerOf(1)).report({ exitCode: 125, interruption: 'StartFailed', message: 'It has no tools.' });
  const server = await runnerOf(2);
  expect((await run.events('AttemptEnded')).find(({ call }) => !call).result).toMatchObject({
    reason: 'StartFailed',
    message: 'The MCP server "tracker" (call 1) could not start. It has no tools.',
  });

  await server.say({ tools });
  const agent = await runnerOf(undefined, 2);
  const open = agent.call('a', 'tracker__find');
  await server.say({ after: 0 });
  await server.report({ exitCode: 3 });
  const gone = { reason: 'ServiceFailed', message: expect.stringMatching(/"tracker" has stopped.*exited with code 3/) };
  expect([await open, await agent.call('b', 'tracker__find')]).toMatchObject([gone, gone]);
  await agent.report({});
  await run.succeeds();
  await run.leavesNoPods();
  await run.replays();
});

test('a Run that is cancelled while a server starts leaves no Pod, and runs no agent', async () => {
  const { world, run, runnerOf } = await begin();
  await runnerOf(1);
  await world.cancel('run');
  expect(stepOf(await run.finished(), 'work').phase).toBe('Cancelled');
  await run.leavesNoPods();
  expect(await run.events('AttemptStarted')).toHaveLength(1);
  await run.replays();
});
