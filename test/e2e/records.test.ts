import { KubeConfig } from '@kubernetes/client-node';
import { MongoClient } from 'mongodb';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { DEFAULT_NAMESPACE, OPERATOR, webhookConfigurationName } from '../../src/api/names.ts';
import { KubeClient } from '../../src/controller/client.ts';
import { clusterNamed } from '../../src/dev/places.ts';
import { RECORDS_PREFIX, TICKET_HEADER, TICKET_MARK } from '../../src/protocol/records.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { forward } from './support/forward.ts';
import { resource, runNamed, startRun } from './support/runs.ts';
import { certificateUser, tokenUser, type User } from './support/users.ts';

const proxy = (port) => `/api/v1/namespaces/${DEFAULT_NAMESPACE}/services/https:${OPERATOR.service}:${port}/proxy`;
const DELETE_DESK = ['delete', 'secret', OPERATOR.ticketSecret, '-n', DEFAULT_NAMESPACE];

function clientOf(kubeconfig) {
  const config = new KubeConfig();
  config.loadFromFile(kubeconfig);
  const client = new KubeClient(config);
  onTestFinished(() => client.close());
  return client;
}

describe('reading records', () => {
  let namespace: string;
  let elsewhere: string;
  let uid: string;
  const users: Record<string, User> = {};

  async function ticketOf(user) {
    const { stderr } = await user.kubectl([...DELETE_DESK, '--dry-run=server'], { reject: false });
    expect(stderr).toContain(TICKET_MARK);
    return stderr.split(TICKET_MARK)[1].trim();
  }

  function reader(user, ticket?) {
    const client = clientOf(user.kubeconfig);
    const headers = ticket === undefined ? {} : { [TICKET_HEADER]: ticket };
    return (path) => client.request('GET', `${proxy('api')}${RECORDS_PREFIX}/${path}`, { headers });
  }

  beforeAll(async () => {
    [namespace, elsewhere] = await Promise.all([freshNamespace(), freshNamespace()]);
    [users.token, users.certificate, users.outsider] = await Promise.all([
      tokenUser(namespace, 'viewer', 'sluice-viewer'),
      certificateUser(namespace, 'ann', 'sluice-approver'),
      tokenUser(elsewhere, 'outsider', 'sluice-viewer'),
    ]);
    const spec = { workflow: { steps: [{ name: 'ask', gate: { question: 'Go?' } }] } };
    await apply(namespace, { apiVersion: 'sluice.dev/v1', kind: 'Run', metadata: { name: 'gone' }, spec });
    await eventually(async () => (await getJson(namespace, 'run', 'gone')).status.gates.length === 1);
    uid = (await getJson(namespace, 'run', 'gone')).metadata.uid;
    await users.certificate.kubectl(['annotate', 'run', 'gone', 'gate.sluice.dev/ask=approve']);
    await kubectl(['wait', 'run/gone', '-n', namespace, '--for=condition=Succeeded', '--timeout=90s']);
    await kubectl(['delete', 'run', 'gone', '-n', namespace]);
  });

  test.each(['token', 'certificate'])('a %s user reads the record of a deleted Run', async (kind) => {
    const read = reader(users[kind], await ticketOf(users[kind]));
    const summary = { uid, name: 'gone', status: { phase: 'Succeeded' } };
    await eventually(() => expect(read(`${namespace}/runs`)).resolves.toMatchObject([summary]));
    expect(await read(`${namespace}/runs/gone`)).toMatchObject(summary);
    const { events } = await read(`${namespace}/runs/${uid}/events`);
    expect(events.map(({ seq }) => seq)).toEqual([...events.keys()]);
    expect(events.find(({ type }) => type === 'GateAnswered').input.by).toBe(users.certificate.name);
    expect((await read(`${namespace}/runs/${uid}/events?from=2`)).events).toEqual(events.slice(2));
    await expect(read(`${namespace}/runs/${'x'.repeat(253)}`)).rejects.toThrow('is recorded in the namespace');
    await expect(read(`${namespace}/runs?limit=0`)).rejects.toMatchObject({ code: 400 });
  });

  test('a user of another namespace reads nothing of it, even knowing its UID', async () => {
    const read = reader(users.outsider, await ticketOf(users.outsider));
    for (const path of ['runs', 'runs/gone', `runs/${uid}/events`, `runs/${uid}/logs/worker`]) {
      await expect(read(`${namespace}/${path}`)).rejects.toThrow('may not get Runs');
    }
    expect(await read(`${elsewhere}/runs`)).toEqual([]);
    expect(await read(`${elsewhere}/runs/${uid}/events`)).toEqual({ events: [], more: false });
    await expect(read(`${elsewhere}/runs/${uid}`)).rejects.toMatchObject({ code: 404 });
  });

  test('a missing or altered ticket is refused', async () => {
    const [body] = (await ticketOf(users.token)).split('.');
    const [, signature] = (await ticketOf(users.outsider)).split('.');
    for (const ticket of [undefined, `${body}.${signature}`]) {
      await expect(reader(users.token, ticket)(`${namespace}/runs`)).rejects.toThrow('missing, expired or not from');
    }
  });

  test('a ticket stops working when its user loses the right', async () => {
    const leaver = await tokenUser(namespace, 'leaver', 'sluice-viewer');
    const read = reader(leaver, await ticketOf(leaver));
    expect(await read(`${namespace}/runs`)).toHaveLength(1);
    await kubectl(['delete', 'rolebinding', leaver.binding, '-n', namespace]);
    await eventually(() => expect(read(`${namespace}/runs`)).rejects.toMatchObject({ code: 403 }), 30_000);
  });

  test('a new namespace of the same name finds nothing of the earlier one', async () => {
    const reused = await freshNamespace();
    const { uid: earlier } = (await getJson(reused, 'namespace', reused)).metadata;
    const workflow = { steps: [{ name: 'ask', gate: { question: 'Go?' } }] };
    const run = await startRun(reused, 'old', workflow);
    await run.reaches('ask', 'Waiting');
    const { uid: runUid } = (await getJson(reused, 'run', 'old')).metadata;
    await kubectl(['delete', 'namespace', reused]);
    const administrator = { kubeconfig: clusterNamed().kubeconfig, kubectl };
    const before = reader(administrator, await ticketOf(administrator));
    expect(await before(`${reused}/runs`)).toMatchObject([{ uid: runUid, namespaceUid: earlier }]);

    await kubectl(['create', 'namespace', reused]);
    const successor = await tokenUser(reused, 'successor', 'sluice-viewer');
    const read = reader(successor, await ticketOf(successor));
    expect(await read(`${reused}/runs`)).toEqual([]);
    expect(await read(`${reused}/runs/${runUid}/events`)).toEqual({ events: [], more: false });
    await expect(read(`${reused}/runs/old`)).rejects.toMatchObject({ code: 404 });
    await apply(reused, resource('Run', 'again', { workflow, retryOf: { name: runUid } }));
    expect(await runNamed(reused, 'again').finished()).toMatchObject({
      reason: 'InvalidRetry',
      message: expect.stringContaining('No Run'),
    });
  });

  test('the webhook answers no caller but the API server, and gives no ticket to one that has learnt its path', async () => {
    const oldObject = { data: { proof: btoa('a guess') } };
    const userInfo = { username: users.token.name };
    const request = { uid: '1', operation: 'DELETE', namespace: DEFAULT_NAMESPACE, dryRun: true, userInfo, oldObject };
    // Users may not even reach this port through the proxy; the administrator stands in for a Pod that can.
    const client = clientOf(clusterNamed().kubeconfig);
    const post = (path) => client.request('POST', proxy('admission') + path, { body: { request } });
    // After an upgrade the public paths close only once the earlier replicas are gone.
    for (const path of ['/admit/ticket', '/admit/runs', '/admit/workflows']) {
      await eventually(() => expect(post(path)).rejects.toThrow('answers only the API server'));
    }
    const { webhooks } = await getJson(
      namespace,
      'mutatingwebhookconfiguration',
      webhookConfigurationName(DEFAULT_NAMESPACE),
    );
    const { response } = await post(webhooks.find(({ name }) => name.startsWith('ticket.')).clientConfig.service.path);
    expect(response.status.message).toMatch(/^No ticket/);
  });

  test('a user can neither read nor delete the ticket Secret', async () => {
    await expect(users.token.kubectl(['get', ...DELETE_DESK.slice(1)])).rejects.toThrow('Forbidden');
    await expect(users.token.kubectl(DELETE_DESK)).rejects.toThrow('hands out tickets');
  });
});

test('MongoDB refuses a client without the password', async () => {
  using own = await forward('service/sluice-mongodb', 27017);
  const stranger = new MongoClient(`mongodb://127.0.0.1:${own.port}/sluice?directConnection=true`);
  onTestFinished(() => stranger.close());
  await expect(stranger.db().collection('events').findOne()).rejects.toThrow('requires authentication');
});
