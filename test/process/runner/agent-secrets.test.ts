// An agent's own Secret on its way to a capsule and back.
import { request } from 'node:http';
import { afterAll, describe, expect, test } from 'vitest';
import { RUNNER_ENV } from '../../../src/protocol/runner.ts';
import { maskArguments } from '../../../src/runner/mask/arguments.ts';
import { Secrets } from '../../../src/runner/mask/secrets.ts';
import { report, toolCall } from '../../../src/server/runner/messages.ts';
import { PROVIDER_KEY, script, startModelServer } from '../../support/model-server/index.ts';
import { runScript, startRunner } from './operator.ts';

const SECRET = 'correct-horse-battery';
const envOf = (secrets) => ({ ...secrets, [RUNNER_ENV.secrets]: Object.keys(secrets).join() });
const models = await startModelServer();
afterAll(models.close);

function gateway(incoming, reply) {
  const options = { method: 'POST', headers: { ...incoming.headers, 'x-api-key': PROVIDER_KEY } };
  const pass = (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
  incoming.pipe(request(models.url + incoming.url.replace('/gateway', ''), options, pass));
}

describe.concurrent("an agent's secret", () => {
  test('is masked in its arguments, which name no other of its secrets', async (t) => {
    const given = { text: `Use ${SECRET}.`, count: 1 };
    const agent = {
      ...{ harness: 'mini', model: 'm', api: 'anthropic-messages', instructions: '', builtIns: [] },
      command: [process.execPath, `${import.meta.dirname}/../../support/model-server/mini.mjs`],
      prompt: script([{ calls: [{ tool: 'post', arguments: given }] }, { text: 'Done.' }]).marker,
      capsules: [{ name: 'post', description: 'Posts.', inputSchema: { type: 'object' } }],
    };
    const asked = [];
    const tool = (call) => asked.push(toolCall.parse(call)) && { isError: false, text: `Posted ${SECRET}` };
    const env = envOf({ TOKEN: SECRET, OTHER: 'never-passed-on' });
    const { err } = await runScript(t, '', { env, command: { agent, mask: { read: [] } }, gateway, tool });
    expect(asked).toMatchObject([
      { arguments: { text: 'Use ***.', count: 1 }, real: { arguments: given, secrets: [SECRET] } },
    ]);
    expect(err).toContain('Posted ***');
  });

  test.for([
    ['12345678', { pin: 12345678, list: [{ a12345678: true }] }],
    ['{"user":"me","word":"horse"}', { user: 'me', word: 'horse' }],
    ['say "horse"\nnext-line', { json: JSON.stringify({ key: 'say "horse"\nnext-line' }) }],
  ])('is masked in arguments of any shape: %j', ([secret, given]) => {
    const secrets = new Secrets();
    secrets.add(secret);
    const call = toolCall.parse({ process: 'a-process', id: 'a', tool: 't', ...maskArguments(secrets, given) });
    expect(JSON.stringify(call.arguments)).not.toMatch(/1234|horse|next/);
    expect(call.real.arguments).toEqual(given);
    expect(call.real.secrets).not.toEqual([]);
    expect(maskArguments(secrets, { plain: 1 })).toEqual({ arguments: { plain: 1 } });
  });

  test.for([
    [{ read: [], output: true }, '***'],
    [undefined, 'capsule-key'],
  ])("is kept for it alone in a capsule's logs and output, under the mask %j", async ([mask, key], t) => {
    const text = `printf correct-; sleep 0.3; echo "horse-battery $KEY"; printf corr
      echo "[\\"${SECRET}\\",\\"$KEY\\"]" >"$SLUICE_OUTPUT"`;
    const env = envOf({ KEY: 'capsule-key' });
    const { done, seen } = await startRunner(t, text, { env, command: { mask, agentSecrets: [SECRET] } });
    const result = await done;
    expect(result.out).toBe(`*** ${key}\ncorr`);
    expect(seen.chunks.map((it) => atob(it.real ?? it.data)).join('')).toBe(`${SECRET} ${key}\ncorr`);
    const { output, realOutput } = report.parse({ ...result, chunks: [] });
    expect([JSON.parse(output), JSON.parse(realOutput)]).toEqual([
      ['***', key],
      [SECRET, key],
    ]);
  });
});
