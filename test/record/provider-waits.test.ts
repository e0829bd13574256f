import { afterAll, expect, test } from 'vitest';
import { isProgress, readerOf } from '../../src/metrics/events.ts';
import { eventDetail } from '../../src/views/text/events.ts';
import { explainStep } from '../../src/views/why/explain.ts';
import { runScript } from '../process/runner/operator.ts';
import { PROVIDER_KEY, script, startModelServer } from '../support/model-server/index.ts';
import { startGateway } from './gateway.ts';
import { startRun, stepOf } from './runs/support.ts';
import { freshRecord } from './support.ts';
import { eventually, World } from './world.ts';

const models = await startModelServer();
afterAll(models.close);

const provider = { api: 'anthropic-messages', baseUrl: models.url };
const OVERLOADED = { status: 529, type: 'overloaded_error', message: 'Overloaded' };
const MINI = [process.execPath, `${import.meta.dirname}/../support/model-server/mini.mjs`];

/** The real runner, with a harness that never tries again, before the real gateway. */
async function runAgent(t, turns, { timeoutSecs = 50, harness = MINI } = {}) {
  const gateway = await startGateway(freshRecord().record, provider, { key: PROVIDER_KEY });
  const { marker } = script(turns);
  const agent = { harness: 'mini', command: harness, model: 'm', api: provider.api, prompt: marker };
  const command = { agent: { ...agent, instructions: '', builtIns: [], capsules: [] }, timeoutSecs };
  return { ...(await runScript(t, '', { command, gateway: gateway.serve })), calls: await gateway.calls() };
}

test('the runner repeats a call when the gateway says, and for no less than Retry-After', async (t) => {
  const limited = { status: 429, message: 'Slow down.', headers: { 'retry-after': '1' } };
  const { exitCode, out, err, calls } = await runAgent(t, [
    { error: limited },
    { error: OVERLOADED },
    { text: 'Fine.' },
  ]);
  expect([exitCode, out.trim()]).toEqual([0, 'Fine.']);
  expect(err).toMatch(/Trying the model again in \d s\. .*HTTP 429: Slow down\.\n.*HTTP 529: Overloaded/);
  expect(calls.map(({ status, tokens }) => [status, tokens.output])).toEqual([
    [429, 0],
    [529, 0],
    [200, 10],
  ]);
  expect(calls[1].startedAt - calls[0].startedAt).toBeGreaterThanOrEqual(1000);
  // The second wait is the longer backoff.
  expect(calls[1].wait.ms).toBeGreaterThanOrEqual(750);
});

test.for([
  [{ headers: { 'retry-after': '3600' } }, /time would be up before the next try, in 360\d s.*HTTP 429: Not now/],
  [{ code: 'insufficient_quota' }, /credit or quota is used up: Not now/],
])('the 429 %j fails the attempt at once', async ([fields, message], t) => {
  const result = await runAgent(t, [{ error: { status: 429, message: 'Not now.', ...fields } }]);
  expect(result).toMatchObject({ interruption: 'HarnessFailed', message: expect.stringMatching(message) });
  expect(result.calls).toHaveLength(1);
});

/** A harness that streams, and calls whatever it gets its result. */
const STREAMING = `const messages = [{ role: 'user', content: require('fs').readFileSync(0, 'utf8') }];
  const request = { method: 'POST', headers: { 'content-type': 'application/json' } };
  const body = JSON.stringify({ model: 'm', stream: true, messages });
  fetch(process.env.SLUICE_MODEL_URL + '/v1/messages', { ...request, body }).then((it) => it.text()).then(console.log);`;

test("a stream's early error is waited out unseen, and its cut at maxOutputTokens is named", async (t) => {
  const turns = [{ error: { ...OVERLOADED, inStream: 'before' } }, { text: 'Half', usage: { output: 32_000 } }];
  const { out, message } = await runAgent(t, turns, { harness: [process.execPath, '--eval', STREAMING] });
  expect(out.match(/^event: (message_start|error)/gm)).toEqual(['event: message_start']);
  expect(message).toMatch(/cut at 32000 tokens.*maxOutputTokens/);
});

test('a wait shows in the status, the record, why and the metrics, until the answer begins', async () => {
  const harnesses = [{ name: 'mini', command: ['mini'] }];
  const listed = [{ name: 'm', provider: 'p', harnesses: ['mini'], namespaces: ['*'] }];
  const world = new World({ agents: { providers: [{ name: 'p', ...provider }], models: listed, harnesses } });
  const run = await startRun(world, 'run', {
    steps: [{ name: 'work', agent: { harness: 'mini#m', prompt: 'Work.' } }],
  });
  await eventually(() => expect(world.executions).toEqual(['run/work']));
  let wakes = 0;
  const onSpent = () =>
    world.change('run', ({ metadata }) => Object.assign(metadata, { labels: { wakes: `${++wakes}` } }));
  const { namespace, name, uid } = world.run('run').metadata;
  const gateway = await startGateway(world.record, provider, {
    key: PROVIDER_KEY,
    run: { namespace, name, uid },
    onSpent,
  });
  const early = { error: { ...OVERLOADED, inStream: 'before' } };
  const { marker } = script([{ error: { status: 429 } }, early, early, { midway: 'hang' }]);
  const hangUp = new AbortController();
  const call = (waits) =>
    gateway.post(
      '/v1/messages',
      { stream: true, system: marker },
      { headers: { 'x-sluice-waits': waits }, signal: hangUp.signal },
    );

  await call('0');
  await world.shows('run', { phase: 'Waiting', reason: 'ProviderRateLimited' });
  await call('1');
  await call('2');
  await eventually(async () => expect(await run.events('ModelCalled')).toHaveLength(3));
  const said = 'The provider "p" answered 529 (overloaded_error). The call is repeated while the step has time.';
  const status = await world.shows('run', {
    phase: 'Waiting',
    reason: 'ProviderUnavailable',
    message: `work: ${said}`,
  });
  expect(stepOf(status, 'work')).toMatchObject({ phase: 'Waiting', message: said });

  // This answer never ends, so only its beginning can have ended the wait.
  await call('3');
  await world.shows('run', { phase: 'Running' });
  const [events, turnedAway] = [await run.events(), await run.events('ModelCalled')];
  hangUp.abort();
  const reasons = (await run.events('AttemptWaiting')).map(({ reason }) => reason);
  expect(reasons).toEqual(['ProviderRateLimited', 'ProviderUnavailable', '']);
  expect(world.notices).toContain('run: ProviderUnavailable');
  expect(explainStep(events, 'work').causes).toContainEqual({ text: `It had to wait (ProviderUnavailable): ${said}` });
  expect(eventDetail(turnedAway[2])).toMatch(/0 tokens.*HTTP 529, next try due in /);
  expect(turnedAway.filter(isProgress)).toEqual([]);
  const measures = events.flatMap(readerOf('team')).filter(({ value }) => value !== undefined);
  const named = (wanted) => measures.filter(({ name }) => name === wanted);
  expect(named('model_retries_total').map(({ labels }) => labels.reason)).toEqual([
    'rate_limited',
    'unavailable',
    'unavailable',
  ]);
  expect(named('model_wait_seconds')).toHaveLength(1);

  world.reports.set('work', { exitCode: 0 });
  await run.succeeds();
  await run.replays();
});
