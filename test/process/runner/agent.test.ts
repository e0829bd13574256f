import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { afterAll, describe, expect, test } from 'vitest';
import { PROVIDER_KEY, script, startModelServer } from '../../support/model-server/index.ts';
import { runScript } from './operator.ts';

const models = await startModelServer();
afterAll(models.close);

function gateway(incoming, reply) {
  const options = { method: 'POST', headers: { ...incoming.headers, 'x-api-key': PROVIDER_KEY } };
  const pass = (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
  incoming.pipe(request(models.url + incoming.url.replace('/gateway', ''), options, pass));
}

const MINI = [process.execPath, `${import.meta.dirname}/../../support/model-server/mini.mjs`];
const add = { name: 'add', description: 'Adds.', inputSchema: { type: 'object' } };
const spec = (fields) => ({
  ...{ harness: 'mini', command: MINI, model: 'm', api: 'anthropic-messages' },
  ...{ prompt: '', instructions: '', builtIns: [], capsules: [], ...fields },
});
const after = (rest) => ['sh', '-c', `"$@"; ${rest}`, 'sh', ...MINI];

describe.concurrent('an agent', () => {
  test('uses its tools, gives a verdict, and is then checked', async (t) => {
    const calls = [
      { tool: 'add', arguments: { a: 1 } },
      { tool: 'post_experience', arguments: { text: 'Add.' } },
      { tool: 'other' },
    ];
    const model = script([{ calls }, { text: '{"sum": 2}' }]);
    const agent = spec({ prompt: model.marker, capsules: [add], builtIns: ['post_experience'], outputSchema: {} });
    const asked = [];
    const tool = (call) => (asked.push(call) < 2 ? { pending: true } : { isError: false, text: 'two' });
    const check = { script: 'echo "checked $(cat "$SLUICE_OUTPUT")"', after: [] };
    const result = await runScript(t, '', { command: { agent, check }, gateway, tool });

    expect(result).toMatchObject({ exitCode: 0, out: '{"sum": 2}', output: '{"sum": 2}', experiences: ['Add.'] });
    expect(result.agent.toolCalls).toEqual({ add: 1, post_experience: 1 });
    expect(result.err).toMatch(/^\[add\] {"a":1}\n\[add answered\] two\n.*checked {"sum": 2}\n$/s);
    expect(asked).toEqual([asked[0], { ...asked[0], tool: 'add', arguments: { a: 1 }, process: result.process }]);
    const [{ tools, headers }, { body }] = models.requestsOf(model.id);
    expect(tools).toEqual(['add', 'post_experience']);
    expect(headers).toMatchObject({ authorization: 'Bearer token', 'x-sluice-process': result.process });
    expect(JSON.stringify(body)).toMatch(/two.*Saved.*no tool/);
  });

  test('waits for an operator that is away or not ready', async (t) => {
    const troubles = [
      (incoming) => incoming.socket.destroy(),
      (_, reply) => reply.writeHead(503).end('{"error":{"code":"api_error","message":"No leader."}}'),
    ];
    const agent = spec({ prompt: script([{ text: 'a "b"' }]).marker, rawOutput: true });
    const result = await runScript(t, '', {
      command: { agent },
      gateway: (...call) => (troubles.shift() ?? gateway)(...call),
    });
    expect(result).toMatchObject({ exitCode: 0, output: String.raw`"a \"b\""` });
  });

  test.for([
    ['HarnessFailed', 'HTTP 400: No.', { error: { status: 400, message: 'No.' } }, { command: after('exit 0') }],
    [
      'HarnessFailed',
      'HTTP 402: Spent.',
      { error: { status: 402, message: 'Spent.' } },
      { command: after('sleep 99') },
    ],
    ['HarnessFailed', 'did not connect', {}, { command: ['true'], capsules: [add] }],
    ['InvalidVerdict', 'not one JSON object', {}, { command: ['echo', 'Fine.'], outputSchema: {} }],
    [
      'HarnessFailed',
      'could not list the models that it knows',
      {},
      { harness: 'codex', api: 'openai-responses', command: undefined },
    ],
    ['StartFailed', 'the image has no "absent"', {}, { command: ['absent'] }],
  ])('ends as %s: %s', async ([interruption, cause, turn, fields], t) => {
    const agent = spec({ prompt: script([turn]).marker, ...fields });
    function prepare(workspace) {
      writeFileSync(`${workspace}/codex`, '#!/bin/sh\nexit 2', { mode: 0o755 });
      return { path: [workspace] };
    }
    const result = await runScript(t, '', { command: { agent }, gateway, prepare });
    expect(result).toMatchObject({ interruption, message: expect.stringContaining(cause) });
  });

  test("is told its effort, its model's limits and the repository's instructions", async (t) => {
    const command = [
      'sh',
      '-c',
      'echo $SLUICE_EFFORT $SLUICE_CONTEXT_TOKENS $SLUICE_MAX_OUTPUT_TOKENS $SLUICE_INSTRUCTIONS',
    ];
    const settings = { effort: 'high', contextTokens: 9000, maxOutputTokens: 800, instructions: 'Be brief.' };
    const agent = spec({ command, ...settings, repositoryInstructions: { maxBytes: 100 } });
    function prepare(workspace) {
      mkdirSync(`${workspace}/.git`);
      writeFileSync(`${workspace}/CLAUDE.md`, 'Use $(tabs).');
      return { cwd: workspace };
    }
    const { out, err } = await runScript(t, '', { command: { agent }, prepare });
    expect(out).toMatch(/^high 9000 800 .*Use \$\(tabs\)\..*Be brief\.\n$/);
    expect(err).toMatch(/^Added .*CLAUDE.md/);
  });

  test('that lingers is ended, and its result is kept', async (t) => {
    const events = readFileSync(`${import.meta.dirname}/../../unit/runner/recorded/claude-code.jsonl`, 'utf8');
    function prepare(workspace) {
      mkdirSync(`${workspace}/bin`);
      writeFileSync(`${workspace}/bin/claude`, '#!/bin/sh\nprintf %s "$EVENTS"; sleep 99', { mode: 0o755 });
      return { path: [`${workspace}/bin`], env: { EVENTS: events } };
    }
    const agent = spec({ harness: 'claude-code', command: undefined, outputSchema: {} });
    const result = await runScript(t, '', { command: { agent }, prepare });
    expect([result.exitCode, result.interruption, result.output]).toEqual([0, undefined, '{"ok":true}']);
  });
});
