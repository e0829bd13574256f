import { beforeAll, expect, test } from 'vitest';
import { apply, freshNamespace, getJson, kubectl } from '../support/cluster.ts';
import { requestsFor, script, shellCall } from '../support/models.ts';
import { sluice, startRun, stepOf } from '../support/runs.ts';
import { terminal } from '../support/tmux.ts';

const TOKEN = 'made-up-spiral-token';

let namespace: string;
beforeAll(async () => {
  namespace = await freshNamespace();
  await apply(namespace, { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'token' }, stringData: { TOKEN } });
});

const env = { TOKEN: { secretKeyRef: { name: 'token', key: 'TOKEN' } } };

/** Its output differs every time, but only in noise. OpenCode can lose the output of a command that ends at once. */
const LOGIN = 'echo "$(date +%FT%T.%N) $TOKEN was refused after $(date +%N)ns"; sleep 1; exit 1';

const PAIRS = ['claude-code#claude-opus-5-6', 'codex#gpt-6.2-sol', 'opencode#qwen3-coder'];

test.for(PAIRS)('%s is stopped in a spiral, and a step that continues it is judged afresh', async (harness) => {
  const [name] = harness.split('#');
  const login = shellCall(name, LOGIN);
  // The first step gets three answers, and the second the rest.
  const model = script([login, login, login, login, login, { text: 'Given up.' }]);
  const agent = { harness, tools: ['shell'], spiral: { action: 'stop', repeats: 3 } };
  const run = await startRun(namespace, name, {
    defaults: { timeoutSecs: 180 },
    steps: [
      { name: 'work', env, agent: { ...agent, prompt: model.marker } },
      { name: 'again', env, agent: { ...agent, continue: 'work', prompt: 'Try twice more.' } },
    ],
    edges: [{ from: 'work', to: 'again', condition: { script: 'reason == "Spiralling"' } }],
  });
  const status = await run.finished();

  const requests = await requestsFor(model);
  const story = JSON.stringify([status.steps, requests.at(-1)?.body]).slice(-3000);
  expect([stepOf(status, 'work').reason, stepOf(status, 'again').phase], story).toEqual(['Spiralling', 'Succeeded']);
  expect((await run.events('ModelCalled')).map(({ step }) => step).join()).toBe('work,work,work,again,again,again');
  expect(JSON.stringify(requests.at(-1).body).match(/token was refused after \d/g)).toHaveLength(5);
  expect(await run.events('SpiralDetected')).toMatchObject([
    { step: 'work', calls: [{ result: expect.stringContaining('*** was refused') }] },
  ]);
  expect(JSON.stringify(await run.events())).not.toContain(TOKEN);
});

test("OpenCode's own guard lets equal calls pass, and a warning lets it finish", async () => {
  const thrice = { calls: Array(3).fill(shellCall('opencode', 'true').calls[0]) };
  const model = script([thrice, thrice, thrice, { text: 'Done.' }]);
  const agent = { harness: 'opencode#qwen3-coder', prompt: model.marker, tools: ['shell'], spiral: { repeats: 2 } };
  const run = await startRun(namespace, 'warned', { steps: [{ name: 'work', agent, timeoutSecs: 180 }] });
  await run.succeeds();
  const story = JSON.stringify((await requestsFor(model)).at(-1).body.messages.slice(2));
  expect(await run.events('SpiralDetected'), story).toMatchObject([
    { action: 'warn', calls: Array(3).fill({ tool: 'bash' }) },
  ]);
});

test('recovery is shown the repeated calls and escalates, and the commands tell of it', async (context) => {
  const own = await freshNamespace();
  const stuck = script([{ calls: [{ tool: 'post_experience', arguments: { text: 'Again.' } }] }], { model: 'small' });
  const able = script([{ text: 'Done.' }], { model: 'unpriced' });
  const verdict = { action: 'escalate-model', reasoning: 'It repeats itself.', tier: 'mini#unpriced' };
  const doctor = script([{ text: JSON.stringify(verdict) }], { model: 'doctor' });
  const agent = {
    harness: 'mini#small',
    prompt: [stuck, able, doctor].map(({ marker }) => marker).join(' '),
    tools: ['post_experience'],
    escalate: ['mini#unpriced'],
    spiral: { action: 'stop' },
  };
  const run = await startRun(own, 'escalated', {
    recovery: { harness: 'mini#doctor' },
    steps: [{ name: 'work', agent, recover: true, timeoutSecs: 60 }],
  });
  await run.succeeds();

  const [{ body }] = await requestsFor(doctor);
  expect(body.messages[0].content).toMatch(/<repeated_calls>[^<]+5 times[^<]+post_experience {"text":"Again."}/);
  const said = async (...args) => (await sluice(own, args)).stdout;
  expect(await said('why', run.name, 'work')).toMatch(/got into a spiral in attempt 1.+\n +post_experience {"text"/);
  expect(await said('replay', run.name)).toContain('The replay agrees with the record');
  expect((await getJson(own, 'events', '--field-selector=reason=SpiralDetected')).items).toHaveLength(1);

  const screen = await terminal(context, `sluice -n ${own} watch ${run.name}`);
  await screen.shows('The agent made the same tool call');
  await screen.keys('Escape');
  await screen.shows('u usage');
  await screen.keys('u', 'Tab');
  await screen.shows(/^small +1 +5 .+\$0\.01/m, /^unpriced .+no price/m);

  await kubectl(['delete', '-n', own, 'run', run.name]);
  expect(JSON.parse(await said('usage', '-o', 'json'))).toMatchObject({
    rows: [{ name: '(inline)', runs: 1, calls: 7, costUsd: 0.012, unpricedTokens: 110 }],
    unpricedModels: ['unpriced'],
  });
});
