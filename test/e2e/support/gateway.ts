import { randomUUID } from 'node:crypto';
import { Agent } from 'undici';
import { OPERATOR } from '../../../src/api/names.ts';
import { GATEWAY_PREFIX, PROCESS_HEADER } from '../../../src/protocol/agent.ts';
import { RUNNER_AUDIENCE, RUNNER_ENV, RUNNER_PATHS } from '../../../src/protocol/runner.ts';
import { eventually, kubectl } from './cluster.ts';
import { forward } from './forward.ts';
import { operatorPods } from './operator.ts';
import { startRun } from './runs.ts';

/** What the runner of a closed Pod reports of its probe. */
export const BLOCKED = { outcome: 'blocked', thorough: true, ageMs: 0 };

/** What the kubelet gives that Pod, and otherwise only an administrator can get. */
export async function proofOf({ metadata: { namespace, name } }, audience = RUNNER_AUDIENCE) {
  const bound = ['--bound-object-kind=Pod', `--bound-object-name=${name}`];
  return (await kubectl(['-n', namespace, 'create', 'token', 'default', `--audience=${audience}`, ...bound])).stdout;
}

/** Starts an agent step whose Pod no node takes, so that a test can be its runner, and talk to any replica. */
export async function playRunner(namespace: string, name: string, harness: string, budget?: object) {
  const run = await startRun(namespace, name, {
    budget,
    steps: [{ name: 'work', agent: { harness, prompt: 'Work.' }, nodeSelector: { nowhere: 'true' } }],
  });
  const pod = await run.podOf('work');
  const variables = pod.spec.containers[0].env;
  const variable = (key) => variables.find((one) => one.name === RUNNER_ENV[key]).value;
  const agent = new Agent({ connect: { ca: variable('ca'), servername: variable('serverName') } });
  const replicas = (await operatorPods()).map(({ metadata }) => metadata.name);
  const tunnels = await Promise.all(replicas.map((pod) => forward(`pod/${pod}`, OPERATOR.ports.api)));
  const process = randomUUID();
  let bearer = variable('pod');

  const post = (path, body, { replica = 0, headers = {} } = {}) =>
    agent.request({
      origin: `https://127.0.0.1:${tunnels[replica].port}`,
      path,
      method: 'POST',
      headers: {
        authorization: `Bearer ${bearer}`,
        'content-type': 'application/json',
        [PROCESS_HEADER]: process,
        ...headers,
      },
      body: JSON.stringify(body),
    });
  const { token, pass } = await (await post(RUNNER_PATHS.login, { process, proof: await proofOf(pod) })).body.json();
  bearer = token;
  const poll = { process, started: false, pass, probed: BLOCKED };
  await eventually(async () => (await (await post(RUNNER_PATHS.poll, poll)).body.json()).kind === 'run');

  const open = ({ marker }, { path = '/v1/messages', body = {}, ...options } = {}) => {
    const request = { model: harness.split('#')[1], max_tokens: 500, messages: [{ role: 'user', content: marker }] };
    return post(GATEWAY_PREFIX + path, { ...request, ...body }, options);
  };
  return {
    run,
    replicas,
    open,
    async call(script, options = {}) {
      const { statusCode: status, headers, body } = await open(script, options);
      return { status, headers, text: await body.text() };
    },
    report: async (rest = {}) =>
      (await post(RUNNER_PATHS.report, { process, chunks: [], exitCode: 0, ...rest })).body.text(),
    [Symbol.dispose]() {
      void agent.destroy();
      for (const tunnel of tunnels) tunnel[Symbol.dispose]();
    },
  };
}
