// The real runner as the client of an MCP server, with the test in the operator's place.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { afterAll, describe, expect, test } from 'vitest';
import { LIMITS } from '../../../src/api/limits.ts';
import { RUNNER_ENV, RUNNER_PATHS } from '../../../src/protocol/runner.ts';
import { forwarder } from '../../../src/server/outbound/forwarder.ts';
import { mcpMessage } from '../../../src/server/runner/mcp.ts';
import { startRunner } from './operator.ts';

const TOKEN = 'made-up-mcp-token';
const support = (name) => [process.execPath, `${import.meta.dirname}/../../support/mcp/${name}.mjs`];
const [EVERYTHING, FAULTY] = ['everything', 'faulty'].map(support);
const secretHeaders = [{ header: 'Authorization', variable: 'SLUICE_RUNNER_HEADER_0', prefix: 'Bearer ' }];

const remote = spawn(process.execPath, [EVERYTHING[1], '127.0.0.1', '0'], { env: { TOKEN } });
afterAll(() => void remote.kill());
const remoteLines = [];
const remotePort = await new Promise((resolve) =>
  createInterface(remote.stdout).on('line', (line) => {
    remoteLines.push(line);
    if (line.startsWith('port ')) resolve(Number(line.slice(5)));
  }),
);
const url = `http://127.0.0.1:${remotePort}/mcp`;

async function listening({ onTestFinished }, listener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Every reply is lost once, as when the operator restarts. */
async function startServer(context, mcp, { token = TOKEN, command = {} } = {}) {
  const [news, calls, heard] = [new EventEmitter(), [], new Set()];
  const tools = once(news, 'tools').then(([listed]) => listed);
  async function exchange(incoming, reply) {
    const body = await json(incoming);
    const { tools, answer, after = Infinity } = mcpMessage.parse(body);
    if (tools) news.emit('tools', tools);
    if (answer) news.emit(`answer ${answer.call}`, answer);
    if (calls.length === after) await once(news, 'call');
    if (heard.has(JSON.stringify(body))) return reply.end(JSON.stringify({ calls: calls.slice(after) }));
    heard.add(JSON.stringify(body));
    incoming.socket.destroy();
  }
  function onServer(server) {
    const [own] = server.listeners('request');
    server.removeAllListeners('request');
    server.on('request', (...call) => (call[0].url === RUNNER_PATHS.mcp ? exchange : own)(...call));
  }
  const runner = await startRunner(context, '', {
    onServer,
    env: { TOKEN: token, SLUICE_RUNNER_HEADER_0: `${token}\n`, [RUNNER_ENV.secrets]: 'TOKEN,SLUICE_RUNNER_HEADER_0' },
    command: { mcp: { timeoutSecs: 50, secretHeaders: [], ...mcp }, mask: { read: [], output: true }, ...command },
  });
  async function call(tool, given = {}, secrets = undefined) {
    const number = calls.push({ call: calls.length + 1, tool, arguments: given, secrets });
    news.emit('call');
    const [{ isError, text, real }] = await once(news, `answer ${number}`);
    if (real) return { text, real };
    return isError ? { error: text } : text;
  }
  const failed = runner.done.then(({ message }) => Promise.reject(new Error(message)));
  failed.catch(() => {});
  return { ...runner, call, tools: () => Promise.race([tools, failed]) };
}

describe('the reference server', () => {
  const allow = ['echo', 'get-sum', 'get-env', 'get-tiny-image', 'toggle-simulated-logging'];

  test.for([
    ['stdio', { command: EVERYTHING }],
    ['HTTP', { url, secretHeaders }],
  ])('over %s lists what is allowed, keeps its state, and shows no Secret', async ([way, mcp], t) => {
    const { tools, call, stop, done } = await startServer(t, { ...mcp, allow });
    const listed = await tools();
    expect(listed.map(({ name }) => name).toSorted()).toEqual(allow.toSorted());
    expect(listed.find(({ name }) => name === 'get-sum')).toMatchObject({
      description: 'Returns the sum of two numbers',
      inputSchema: { required: ['a', 'b'], properties: { a: { type: 'number' } } },
    });

    const sums = await Promise.all([1, 2, 3].map((a) => call('get-sum', { a, b: 40 })));
    expect(sums.map((text) => /\d+\.$/.exec(text)[0])).toEqual(['41.', '42.', '43.']);
    expect(await call('get-sum', { a: 'one' })).toEqual({ error: expect.stringContaining('Invalid') });
    expect(await call('toggle-simulated-logging')).toMatch(/^Started/);
    expect(await call('toggle-simulated-logging')).toMatch(/^Stopped/);
    expect(await call('get-tiny-image')).toContain('[The image (image/png) is left out');
    const variables = JSON.parse(await call('get-env'));
    expect(variables.TOKEN).toBe('***');
    expect(Object.keys(variables).filter((name) => name.startsWith('SLUICE_RUNNER'))).toEqual([]);
    expect(await call('echo', { message: 'é'.repeat(100_000) })).toMatch(/^Echo: é{32762}\n\[67238 more characters\]$/);

    stop();
    expect(await done).toMatchObject({ interruption: 'Stopped' });
    if (way === 'HTTP') await expect.poll(() => remoteLines.join()).toContain('session termination request');
  });

  test("repeats an agent's secret to that agent alone, also in later answers", async (t) => {
    const { tools, call } = await startServer(t, { command: EVERYTHING });
    await tools();
    const given = { message: `of-the-agent ${TOKEN}` };
    const answer = { text: 'Echo: *** ***', real: 'Echo: of-the-agent ***' };
    expect([await call('echo', given, ['of-the-agent']), await call('echo', given)]).toEqual([answer, answer]);
  });

  test("is reached through the Pod's proxy, with its plain headers", async (t) => {
    const asked = [];
    const forwarding = forwarder(async () => ({ addresses: [{ address: '127.0.0.1', family: 4 }] }));
    const proxy = await listening(t, (incoming, reply) => {
      asked.push(`${incoming.url} ${incoming.headers['x-team']}`);
      forwarding.emit('request', incoming, reply);
    });
    const command = { outbound: { proxy: { url: proxy, direct: [] } } };
    // The operator's own address, 127.0.0.1, goes past the proxy.
    const named = `http://localhost:${remotePort}/mcp`;
    const mcp = { url: named, headers: { 'X-Team': 'a' }, secretHeaders };
    const { tools, call } = await startServer(t, mcp, { command });
    await tools();
    expect(await call('echo', { message: 'far' })).toBe('Echo: far');
    expect(new Set(asked)).toEqual(new Set([`${named} a`]));
  });
});

describe.concurrent('a server that cannot be used', () => {
  const sh = (script) => ({ command: ['sh', '-c', script] });

  test.for([
    ['the image has no "absent"', { command: ['absent'] }],
    ['It exited with code 7. It said: No key ***.', sh('echo "No key $TOKEN." >&2; exit 7')],
    ["did not answer within the tool's timeoutSecs, 1 s.", { ...sh('sleep 99'), timeoutSecs: 1 }],
    ['lines that are no MCP messages: Usage: serve', sh('echo "Usage: serve"')],
    ['It has no tool "sya", which "allow" names. Did you mean "say"?', { command: FAULTY, allow: ['hang', 'sya'] }],
    ['It has 204 tools, and the limit is 128.', { command: [...FAULTY, '200'] }],
    ['"ftp://localhost" is no HTTP address.', { url: 'ftp://localhost' }],
    ['The header X-Team has a line break', { url, headers: { 'X-Team': 'a\nb' } }],
    ['HTTP 401', { url, secretHeaders }, { token: 'made-up-wrong-token' }],
  ])('fails to start: %s', async ([cause, mcp, options], t) => {
    const result = await (await startServer(t, mcp, options)).done;
    expect(result).toMatchObject({ interruption: 'StartFailed', message: expect.stringContaining(cause) });
    expect(JSON.stringify(result)).not.toContain('made-up');
  });

  test.for([
    ["did not answer within the tool's timeoutSecs, 1 s.", () => {}, 1],
    ['other side closed', ({ socket }) => socket.destroy()],
    ['text/html', (_, reply) => reply.writeHead(200, { 'content-type': 'text/html' }).end('<p>Sign in')],
  ])('over HTTP fails to start: %s', async ([cause, listener, timeoutSecs = 50], t) => {
    const result = await (await startServer(t, { url: await listening(t, listener), timeoutSecs })).done;
    expect(result).toMatchObject({ interruption: 'StartFailed', message: expect.stringContaining(cause) });
  });

  test('is stopped while it starts', async (t) => {
    const { stop, done } = await startServer(t, sh('sleep 99'));
    stop();
    expect(await done).toMatchObject({ interruption: 'Stopped' });
  });
});

describe.concurrent('a call that goes wrong', () => {
  const tooLarge = { error: 'The server sent a message of more than 16 MiB, which was dropped.' };

  test('leaves the server usable, until that exits', async (t) => {
    const { tools, call, done } = await startServer(t, { command: FAULTY });
    expect((await tools())[0]).toMatchObject({ name: 'say', description: 'Uses ***.' });
    expect(await call('junk')).toBe('done');
    expect(await call('say', { before: LIMITS.mcpMessageBytes })).toEqual(tooLarge);
    expect(await call('say', { before: LIMITS.toolAnswerChars - 8 })).toMatch(/^x+\*\*\*$/);
    void call('exit');
    const result = await done;
    expect(result).toMatchObject({ exitCode: 3, out: 'Working...\n{"not": "a message"}\n', err: 'Going.\n' });
    expect(result.interruption).toBeUndefined();
  });

  test('times out alone', async (t) => {
    const { tools, call } = await startServer(t, { command: FAULTY, timeoutSecs: 8 });
    await tools();
    const hanging = call('hang');
    expect(await call('say')).toBe('***');
    expect(await hanging).toEqual({ error: "The server did not answer within the tool's timeoutSecs, 8 s." });
  });

  test('over HTTP fails at once, and is sent again only if its session had expired', async (t) => {
    const called = [];
    let sessions = 0;
    const address = await listening(t, async (incoming, reply) => {
      const { id, method, params } = incoming.method === 'POST' ? await json(incoming) : {};
      const begin = (type) => reply.writeHead(200, { 'content-type': type, 'mcp-session-id': `s${sessions}` });
      const answer = (result) => begin('application/json').end(JSON.stringify({ jsonrpc: '2.0', id, result }));
      const serverInfo = { name: 'faulty', version: '1' };
      if (method === 'initialize') sessions += 1;
      if (method === 'initialize') return answer({ ...params, capabilities: { tools: {} }, serverInfo });
      if (method === 'tools/list') return answer({ tools: [{ name: 'any', inputSchema: { type: 'object' } }] });
      if (method !== 'tools/call') return reply.writeHead(method?.startsWith('notifications/') ? 202 : 405).end();
      const { how } = params.arguments;
      if (how === 'late' && incoming.headers['mcp-session-id'] === 's1') return reply.writeHead(404).end();
      called.push(how);
      if (how === 'huge') return begin('text/event-stream').end(`data: ${'x'.repeat(LIMITS.mcpMessageBytes)}`);
      if (how === 'broken') return begin('text/event-stream').write(': wait\n\n', () => incoming.socket.destroy());
      return how === 'refused'
        ? reply.writeHead(500).end('Oops.')
        : answer({ content: [], structuredContent: { a: 1 } });
    });
    const { tools, call } = await startServer(t, { url: address });
    await tools();
    expect(await call('any', { how: 'huge' })).toEqual(tooLarge);
    expect(await call('any', { how: 'broken' })).toEqual({ error: expect.stringContaining('broke off') });
    expect(await call('any', { how: 'refused' })).toEqual({ error: expect.stringMatching(/HTTP 500.*Oops/) });
    expect(await call('any', { how: 'well' })).toBe('{"a":1}');
    expect(await call('any', { how: 'late' })).toMatch(/^\[The server had ended its session.*\]\n{"a":1}$/);
    expect(await call('any', { how: 'late' })).toBe('{"a":1}');
    expect([sessions, called]).toEqual([2, ['huge', 'broken', 'refused', 'well', 'late', 'late']]);
  });
});
