import { Agent } from 'undici';
import { expect, test } from 'vitest';
import { OPERATOR } from '../../src/api/names.ts';
import { GATEWAY_PREFIX, PROCESS_HEADER } from '../../src/protocol/agent.ts';
import { RECORDS_PREFIX, TICKET_HEADER } from '../../src/protocol/records.ts';
import { RUNNER_ENV, RUNNER_PATHS } from '../../src/protocol/runner.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { forward } from './support/forward.ts';
import { BLOCKED, proofOf } from './support/gateway.ts';
import { operatorPods, system } from './support/operator.ts';
import { withDatabase } from './support/record.ts';
import { sluice, startRun } from './support/runs.ts';
import { tokenUser } from './support/users.ts';

const settingOf = (pod, key) => pod.spec.containers[0].env.find(({ name }) => name === RUNNER_ENV[key]).value;
const process = 'another-process';

/** Talks to the operator as a runner in that Pod would. */
async function channelOf(pod) {
  const tunnel = await forward(`service/${OPERATOR.service}`, OPERATOR.ports.api);
  const agent = new Agent({ connect: { ca: settingOf(pod, 'ca'), servername: settingOf(pod, 'serverName') } });
  async function ask(bearer, path, body?) {
    const headers = {
      authorization: `Bearer ${bearer}`,
      [TICKET_HEADER]: bearer,
      [PROCESS_HEADER]: process,
      'content-type': 'application/json',
    };
    const origin = `https://127.0.0.1:${tunnel.port}`;
    const answer = await agent.request({
      origin,
      path,
      method: body ? 'POST' : 'GET',
      headers,
      body: JSON.stringify(body),
    });
    return { ...(await answer.body.json()), status: answer.statusCode };
  }
  const statusOf = async (bearer, path, body?) => (await ask(bearer, path, body)).status;
  const chunks = [{ seq: 0, stream: 'stdout', time: 0, data: btoa('forged') }];
  return {
    ask,
    statusOf,
    everything: (bearer, pass?) =>
      Promise.all([
        statusOf(bearer, RUNNER_PATHS.poll, { process, started: false, pass, probed: BLOCKED }),
        statusOf(bearer, RUNNER_PATHS.logs, { process, chunks }),
        statusOf(bearer, RUNNER_PATHS.report, { process, chunks: [], exitCode: 0 }),
        statusOf(bearer, RUNNER_PATHS.tool, { process, id: 'one', tool: 'any', arguments: {} }),
      ]),
    [Symbol.dispose]() {
      void agent.destroy();
      tunnel[Symbol.dispose]();
    },
  };
}

test("a Pod's spec opens nothing, and its token no other attempt, Run, namespace, record or model", async () => {
  const namespace = await freshNamespace();
  const run = await startRun(namespace, 'walled', {
    steps: [
      { name: 'mine', script: 'sleep 600' },
      { name: 'waits', script: 'true', nodeSelector: { nowhere: 'true' } },
    ],
  });
  await run.reaches('mine', 'Running');
  const [mine, waits] = [await run.podOf('mine'), await run.podOf('waits')];
  using channel = await channelOf(mine);
  const { ask, statusOf, everything } = channel;
  const logIn = (pod, proof) => ask(settingOf(pod, 'pod'), RUNNER_PATHS.login, { process, proof });

  // No runner will ever ask for this Pod's command, so a reader of the Pod has all the time that they need.
  expect(await everything(settingOf(waits, 'pod'))).toEqual([401, 401, 401, 401]);
  const proof = await proofOf(mine);
  for (const wrong of ['made-up', proof, await proofOf(waits, 'https://kubernetes.default.svc')]) {
    expect((await logIn(waits, wrong)).status).toBe(401);
  }
  const review = { apiVersion: 'authentication.k8s.io/v1', kind: 'TokenReview', spec: { token: proof } };
  const reviewed = await kubectl(['create', '--validate=false', '-o', 'json', '-f', '-'], {
    input: JSON.stringify(review),
  });
  expect(JSON.parse(reviewed.stdout).status.error).toContain('audiences');

  // The step's own code can log in. Its attempt is bound to the runner's process, so even that stays shut.
  const { token, pass } = await logIn(mine, proof);
  expect(await everything(token, pass)).toEqual([410, 410, 410, 410]);
  const edits = [
    [mine.metadata.name, waits.metadata.name],
    ['/walled/', '/other/'],
    [namespace, 'default'],
  ];
  for (const [from, to] of edits) expect(await everything(token.replace(from, to), pass)).toEqual([401, 401, 401, 401]);
  expect(await statusOf(token, `${RECORDS_PREFIX}/${namespace}/runs`)).toBe(401);
  expect(await statusOf(token, `${GATEWAY_PREFIX}/v1/messages`, { model: 'small', messages: [] })).toBe(403);

  await run.cancel();
  expect((await run.finished()).phase).toBe('Cancelled');
  expect(await everything(token, pass)).toEqual([410, 410, 410, 410]);
  expect((await run.logs('mine')).stdout).toBe('');
});

test('a printed Secret is real to conditions and templates, masked wherever it is read, and another namespace reads nothing of the Run', async () => {
  const [namespace, elsewhere] = await Promise.all([freshNamespace(), freshNamespace()]);
  const secret = `secret-${crypto.randomUUID()}`;
  await apply(namespace, {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'login' },
    stringData: { username: 'me', password: secret },
  });
  const env = { PASSWORD: { secretKeyRef: { name: 'login', key: 'password' } } };
  const script = `echo "$PASSWORD"; printf me:%s "$PASSWORD" | base64 >&2
    minted=$(echo "$PASSWORD" | tr a-z A-Z); echo "$minted" >>"$SLUICE_MASK"; echo "$minted" >&2
    echo "a lesson: $PASSWORD" >"$SLUICE_EXPERIENCES"`;
  const run = await startRun(namespace, 'secretive', {
    edges: [{ from: 'use', to: 'pass-on', condition: { script: 'stdout.sub_string(0, 99).starts_with("secret-")' } }],
    steps: [
      { name: 'use', env, cache: { key: 'k' }, script },
      {
        name: 'pass-on',
        next: ['clone'],
        script: 'got={{ steps.use.stdout | trim }}; echo "$got has $(printf %s "$got" | wc -c)"',
      },
      { name: 'clone', checkout: { url: 'http://127.0.0.1:1/repo', secretRef: { name: 'login' } }, script: 'true' },
    ],
  });
  const status = await run.finished();
  expect(status.steps).toMatchObject([{ phase: 'Succeeded' }, { phase: 'Succeeded' }, { reason: 'CheckoutFailed' }]);
  expect(await run.logs('use')).toMatchObject({ stdout: '***\n', stderr: 'bWU6***\n***\n' });
  expect((await run.logs('pass-on')).stdout).toBe(`*** has ${secret.length}\n`);
  await sluice(namespace, ['replay', 'secretive']);
  const operatorLogs = await Promise.all(
    (await operatorPods()).map(async ({ metadata }) => (await system(['logs', metadata.name])).stdout),
  );
  const seen = [
    status,
    await run.events(),
    (await sluice(namespace, ['logs', 'secretive'], { all: true })).all,
    operatorLogs,
  ];
  expect(JSON.stringify(seen)).not.toContain(secret);

  expect((await sluice(namespace, ['experiences'])).stdout).toContain('a lesson: ***');
  const { kubeconfig } = await tokenUser(elsewhere, 'neighbour', 'sluice-viewer');
  for (const command of [['experiences'], ['events', 'secretive']]) {
    await expect(sluice(namespace, ['--kubeconfig', kubeconfig, ...command])).rejects.toThrow(/may not|cannot get/);
  }
  const curious = await startRun(elsewhere, 'curious', {
    steps: [{ name: 'ask', gate: { question: '{{ experiences | length }}' } }],
  });
  await eventually(async () => expect((await curious.status()).gates).toMatchObject([{ question: '0' }]));
});

test("a step that prints past its namespace's limit fails, and is told the way out", async () => {
  const namespace = await freshNamespace();
  const namespaceUid = (await getJson(namespace, 'namespace', namespace)).metadata.uid;
  await withDatabase((db) =>
    db.collection('usage').insertOne({ uid: namespace, namespace, namespaceUid, bytes: 2 ** 32 }),
  );
  const run = await startRun(namespace, 'loud', { steps: [{ name: 'print', script: 'echo a' }] });
  const message = expect.stringMatching(/4096 MiB.*logs\.namespaceMiB.*retention\.recordSecs/);
  expect((await run.finished()).steps).toMatchObject([{ reason: 'LogLimit', message }]);
});
