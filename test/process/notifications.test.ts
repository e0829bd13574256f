// The recipes in examples/notifications, from an event to the request, against servers on loopback.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { judgeDelivery } from '../../src/evaluation/delivery.ts';
import { simulate } from '../../src/simulation/simulate.ts';
import { sandbox } from '../unit/engine/support.ts';

const specsIn = (file) =>
  parseAllDocuments(readFileSync(new URL(`../../examples/notifications/${file}`, import.meta.url), 'utf8')).map(
    (it) => it.toJS().spec,
  );

async function serve(answer) {
  const requests = [];
  const server = createServer(async (request, reply) => {
    const { method, url, headers } = request;
    const body = JSON.parse((await text(request)) || 'null');
    requests.push({ method, url, headers, body });
    const [status, content] = answer(requests.at(-1));
    reply.writeHead(status).end(JSON.stringify(content));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { requests, url: `http://127.0.0.1:${server.address().port}` };
}

const RUN = { name: 'ci-1', namespace: 'team', workflow: 'ci', parent: '', url: '', reason: '', message: '' };

/** Runs the script that an event leads to, and gives its exit code, or else why there is no Run. */
async function notify(workflow, trigger, { run, ...event }, secrets, args = {}) {
  const eventJson = JSON.stringify({ gate: null, ...event, run: { ...RUN, ...run } });
  const judged = await judgeDelivery(trigger, { eventJson }, sandbox);
  if (judged.result !== 'Run') return judged.result === 'Skipped' ? judged.reason : judged.message;
  const { events, message } = await simulate(workflow, { arguments: { ...judged.spec.arguments, ...args } }, sandbox);
  const { script, env } = events.find(({ type }) => type === 'InputsRendered')?.inputs ?? expect.fail(message);
  const file = join(mkdtempSync(join(tmpdir(), 'recipe-')), 'script');
  writeFileSync(file, script);
  return (await execa(process.execPath, [file], { env: { ...env, ...secrets }, extendEnv: false, reject: false }))
    .exitCode;
}

describe('post-to-chat', () => {
  const [workflow, gateOpened, runFailed] = specsIn('chat.yaml');
  const HOSTILE = '<!channel> @everyone ``` *bold* [a](https://example.com) & {{ 1 }} $(id) \0\u202e';
  const command = 'kubectl annotate run ci-1 -n team gate.sluice.dev/ask=approve@1';
  const opened = (question) => ({
    type: 'GateOpened',
    run: { url: 'https://sluice.example/ci-1' },
    gate: { step: 'ask', question, command },
  });

  async function post(trigger, event, service = 'slack', status = 200) {
    const chat = await serve(() => [status, {}]);
    const outcome = await notify(workflow, trigger, event, { WEBHOOK_URL: `${chat.url}/hook\n` }, { service });
    return { outcome, body: chat.requests[0]?.body };
  }

  test('Slack gets a question as plain text, with the command that answers it', async () => {
    const { outcome, body } = await post(gateOpened, opened(HOSTILE));
    expect([outcome, body.mrkdwn]).toEqual([0, false]);
    expect(body.text.split('\n')).toEqual([
      'The Run ci-1 waits for an answer at ask.',
      '&lt;!channel&gt; @everyone ``` *bold* [a](https://example.com) &amp; {{ 1 }} $(id) ',
      `To approve: ${command}`,
      'https://sluice.example/ci-1',
    ]);
  });

  test.each([
    ['mattermost', 'text', {}],
    ['discord', 'content', { allowed_mentions: { parse: [] } }],
  ])('%s gets even a long one in a code block that it cannot end', async (service, field, rest) => {
    const { body } = await post(gateOpened, opened(HOSTILE.repeat(5000)), service);
    expect(body).toEqual({ [field]: expect.stringMatching(/^```\n[^`]+approve@1\n```\nhttps:\S+$/), ...rest });
    expect(body[field].length).toBeLessThan(2000);
  });

  test("a failure is posted, unless it is a child's or the chat's own", async () => {
    const failed = (run) => post(runFailed, { type: 'Failed', run: { reason: 'StepFailed', message: 'No.', ...run } });
    expect((await failed()).body.text).toBe(
      'The Run ci-1 failed (StepFailed).\nNo.\nTo see why: sluice why ci-1 -n team',
    );
    for (const run of [{ parent: 'release' }, { workflow: 'post-to-chat' }])
      expect(await failed(run)).toEqual({ outcome: 'ConditionFalse' });
  });

  test.each([
    [429, 1],
    [503, 1],
    [404, 2],
  ])('HTTP %i gives exit code %i', async (status, exitCode) => {
    expect((await post(gateOpened, opened('Go?'), 'slack', status)).outcome).toBe(exitCode);
  });
});

describe('commit-status', () => {
  const [workflow, trigger] = specsIn('commit-status.yaml');
  const ref = '0123456789abcdef0123456789abcdef01234567';
  const args = { repo: 'https://git.example/shop/site.js.git', ref };
  const [EARLY, LATE] = ['2026-01-01T00:00:00.000Z', '2026-01-01T00:00:00.001Z'];

  /** GitHub calls a status's state `state`, and Gitea calls it `status`. Another context fills the first page. */
  async function forge(field = 'state') {
    const posted = [];
    const { url, requests } = await serve(({ method, url, body }) => {
      if (method === 'POST') return [201, posted.push(body)];
      const latest = posted.slice(-1).map(({ state, ...rest }) => ({ [field]: state, ...rest }));
      return [200, { statuses: [[{ context: 'other' }], latest][Number(url.at(-1)) - 1] ?? null }];
    });
    const tell = (type, run) =>
      notify(
        workflow,
        trigger,
        { type, run: { arguments: args, startedAt: EARLY, ...run } },
        { API_URL: `${url}/api/v1/`, TOKEN: 'made-up\n' },
      );
    return { tell, posted, requests };
  }

  test('a status is set with the token, at the address from the Secret', async () => {
    const { tell, requests } = await forge();
    expect(await tell('Cancelled', { reason: 'Superseded', url: 'https://sluice.example/ci-1' })).toBe(0);
    expect(requests.at(-1)).toMatchObject({
      url: `/api/v1/repos/shop/site.js/statuses/${ref}`,
      headers: { authorization: 'token made-up' },
      body: {
        state: 'error',
        context: 'sluice/ci',
        description: `Superseded: ci-1, started ${EARLY}`,
        target_url: 'https://sluice.example/ci-1',
      },
    });
  });

  const retry = { name: 'ci-2', startedAt: LATE };

  test.each([
    ['in order', 'state', [['Started'], ['Succeeded'], ['Succeeded']], ['pending', 'success']],
    ['in order, on Gitea', 'status', [['Started'], ['Failed']], ['pending', 'failure']],
    ['a start that comes late', 'status', [['Succeeded'], ['Started']], ['success']],
    ['a retry', 'state', [['Failed'], ['Started', retry]], ['failure', 'pending']],
    ["a replaced Run's end that comes late", 'state', [['Started', retry], ['Cancelled']], ['pending']],
    [
      'a Run that was skipped',
      'state',
      [['Succeeded'], ['Cancelled', { ...retry, startedAt: '', reason: 'Skipped' }]],
      ['success'],
    ],
    ['a Run that was refused', 'state', [['Failed', { startedAt: '' }], ['Started']], ['failure', 'pending']],
  ])('the Run that started last decides: %s', async (_, field, events, states) => {
    const { tell, posted } = await forge(field);
    for (const event of events) expect(await tell(...event)).toBe(0);
    expect(posted.map(({ state }) => state)).toEqual(states);
  });

  test.each([
    [{ ref: 'main' }, 'ConditionFalse'],
    [{ ref: undefined }, 'ConditionFalse'],
    [{ ref: '../'.repeat(13).concat('x') }, 2],
    [{ repo: 'https://git.example/shop/..' }, 2],
  ])('arguments such as %j lead to no request', async (change, outcome) => {
    const { tell, requests } = await forge();
    expect([await tell('Started', { arguments: { ...args, ...change } }), requests]).toEqual([outcome, []]);
  });
});
