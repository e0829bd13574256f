import { describe, expect, test } from 'vitest';
import { installation as schema } from '../../../src/api/installation.ts';
import { LABELS } from '../../../src/api/names.ts';
import { stepPod } from '../../../src/pods/index.ts';
import { ACCOUNT_FOLDER, AWAIT_NETWORK } from '../../../src/protocol/services.ts';
import { listenersOf, withApiServer } from '../../../src/reconcilers/run/network/api-server.ts';
import { faultOf, wantedFor } from '../../../src/reconcilers/run/network/faults.ts';
import { seeServices } from '../../../src/reconcilers/run/services/observe.ts';
import { readinessOf } from '../../../src/reconcilers/run/services/readiness.ts';
import { ofType, play } from '../engine/support.ts';
import { errorsOf } from '../validation/errors.ts';

const installation = schema.parse({ namespace: 'system', image: 'sluice:1' });
const channel = { url: 'https://10.0.0.1:8443', serverName: 'sluice', ca: 'CA', pod: 'POD' };
const db = { name: 'db', image: 'postgres:18', ready: { port: 5432 } };
const secret = { KEY: { secretKeyRef: { name: 'db', key: 'key' } } };
const workflowOf = (own, defaults?) => ({
  ...(defaults && { defaults }),
  steps: [{ name: 'a', script: 'true', ...own }],
});

function podOf(own, { role, defaults, namespace = 'team' } = {}) {
  const pinned = { workflow: workflowOf(own, defaults), args: {}, directories: {}, singleNodeClaims: [] };
  return stepPod({
    run: { name: 'run', namespace, uid: 'u' },
    pinned,
    step: 'a',
    role,
    name: 'pod',
    installation,
    channel,
  });
}
const names = (items = []) => items.map(({ name }) => name);

describe('the Pod', () => {
  test("gives a service nothing of the step's, and keeps its text from the kubelet's expansion", () => {
    const services = [{ ...db, args: ['$(A)'], env: { A: '$(B)' } }];
    const { containers } = podOf({ services, env: secret, serviceAccount: 'deployer' }).spec;
    expect(containers[0].volumeMounts).toContainEqual(expect.objectContaining({ mountPath: ACCOUNT_FOLDER }));
    expect(containers[1]).toMatchObject({ name: 'service-db', args: ['$$(A)'], env: [{ name: 'A', value: '$$(B)' }] });
    expect(containers[1].volumeMounts).toBeUndefined();
  });

  test('holds services back only where it is closed', () => {
    const [wait] = podOf({ services: [db], env: secret }).spec.initContainers;
    expect([wait.name, names(wait.volumeMounts), wait.env.length]).toEqual([AWAIT_NETWORK, ['proof'], 5]);
    expect(names(podOf({ services: [db], network: 'open' }).spec.initContainers)).toEqual([]);
  });

  test.each(['checkout', 'inspect', 'diagnose'])('for the %s has neither services nor the account', (role) => {
    const { spec, metadata } = podOf({ services: [db], serviceAccount: 'deployer' }, { role });
    expect([names(spec.containers), spec.serviceAccountName]).toEqual([['step'], undefined]);
    expect(metadata.labels).not.toHaveProperty([LABELS.apiServer]);
  });

  test.each([
    [{}, 'shared'],
    [{ agent: {} }, undefined],
    [{ agent: {}, serviceAccount: 'own' }, 'own'],
  ])('of %j has the account %s under defaults that name one', (own, expected) =>
    expect(podOf(own, { defaults: { serviceAccount: 'shared' } }).spec.serviceAccountName).toBe(expected),
  );

  test("may have no account in the operator's namespace", async () => {
    const pod = podOf({ serviceAccount: 'sluice' }, { namespace: 'system' });
    await expect(withApiServer({ installation }, pod)).rejects.toThrow("Sluice's own namespace");
  });
});

describe('the way to the API server', () => {
  const service = { spec: { clusterIPs: ['10.96.0.1'], ports: [{ port: 443 }] } };
  const at = (address) => listenersOf(service, { endpoints: [{ addresses: [address] }], ports: [{ port: 6443 }] });
  const subjectOf = (own) => ({ namespace: 'team', labels: podOf(own).metadata.labels });
  const pod = subjectOf({ serviceAccount: 'deployer' });
  const policies = wantedFor('team', [pod.labels], installation, at('fd00::1'));

  test('is a policy that only a closed Pod with an account needs', () => {
    expect(policies[2].spec.egress).toEqual([
      { to: [{ ipBlock: { cidr: '10.96.0.1/32' } }], ports: [{ protocol: 'TCP', port: 443 }] },
      { to: [{ ipBlock: { cidr: 'fd00::1/128' } }], ports: [{ protocol: 'TCP', port: 6443 }] },
    ]);
    const others = [{}, { serviceAccount: 'deployer', network: 'open' }].map((own) => subjectOf(own).labels);
    expect(wantedFor('team', others, installation, at('fd00::1'))).toHaveLength(2);
    for (const it of [pod, subjectOf({})]) expect(faultOf(policies, it, installation, at('fd00::1'))).toBeUndefined();
  });

  test('holds the step while it is out of date or unknown', () => {
    expect(faultOf(policies, pod, installation, at('fd00::2'))?.message).toContain('sluice-network-api-server');
    expect(faultOf(policies, pod, installation, listenersOf(service, undefined))?.message).toContain('EndpointSlice');
  });
});

describe('a service', () => {
  const since = new Date(0).toISOString();
  const running = { state: { running: { startedAt: since } }, started: true };
  const waiting = (reason, message?) => ({ image: 'x', state: { waiting: { reason, message } } });
  const settings = { startDeadlineSecs: 600, startErrorGraceSecs: 30 };
  const showing = (status, own = { services: [db] }) => ({
    ...podOf(own),
    status: { startTime: since, containerStatuses: [{ name: 'service-db', ...status }] },
  });

  test.each([
    ['runs', running, 900, [], true, undefined],
    ['has yet to answer', running, 119, [5432], true, undefined],
    ['never answers', running, 120, [5432], true, 'no connection on port 5432'],
    ['has yet to pass its command', { ...running, started: false }, 119, [], false, undefined],
    ['never passes its command', { ...running, started: false }, 120, [], false, 'ready.command'],
    ['has ended', { state: { terminated: { exitCode: 0 } } }, 1, [], false, 'ended with code 0'],
    ['lacked memory', { state: { terminated: { reason: 'OOMKilled' } } }, 1, [], false, 'memory limit'],
    ['waits for the init containers', waiting('PodInitializing'), 900, [], false, undefined],
    ['has no image yet', waiting('ErrImagePull', 'not found'), 29, [], false, undefined],
    ['has no image', waiting('ErrImagePull', 'not found'), 30, [], false, 'could not start. Image "x"'],
    ['waits for its registry', waiting('ErrImagePull', 'timeout'), 599, [], false, undefined],
  ])('that %s', (_, status, secs, silentPorts, isReady, message) => {
    const found = readinessOf(showing(status), { now: secs * 1000, listeningSince: 0, settings, silentPorts });
    expect([found.isReady, found.failure?.message]).toEqual([isReady, message && expect.stringContaining(message)]);
  });

  test.each([
    [{ services: [db] }, /Its log ends:\nthe log$/],
    [{ services: [{ ...db, env: secret }] }, /Its log is not shown/],
    [{ services: [{ ...db, env: secret }], mask: false }, /the log$/],
  ])('of %j fails with %s', async (own, expected) => {
    const seen = { state: 'Running' };
    const observation = { pods: new Map([['pod', seen]]), connections: new Map(), now: 0, listeningSince: 0, settings };
    const pod = showing({ state: { terminated: { exitCode: 1 } } }, own);
    await seeServices({ client: { request: async () => 'the log\n' } }, { workers: new Map() }, [pod], observation);
    expect(seen.services.failure).toMatch(expected);
  });

  test('has its templates rendered for each item', async () => {
    const service = {
      ...db,
      image: 'postgres:{{ item }}',
      args: ['-{{ item }}'],
      env: { V: 'v{{ item }}', ...secret },
    };
    const { events } = await play(workflowOf({ forEach: { items: [17, 18] }, services: [service] }));
    const rendered = events.flatMap(({ inputs }) => inputs?.pod?.services ?? []);
    expect(rendered).toEqual(
      [17, 18].map((it) => ({ ...db, image: `postgres:${it}`, args: [`-${it}`], env: { V: `v${it}`, ...secret } })),
    );
    expect(ofType(events, 'RunEnded')).toMatchObject([{ phase: 'Succeeded' }]);
  });

  test.each([
    [[db, { ...db, ready: { port: 1 } }], 'is also the name of'],
    [[db, { ...db, name: 'other' }], 'share localhost'],
    [[{ ...db, ready: {} }], 'either "port" or "command"'],
    [[{ ...db, ready: { port: 1, command: ['true'] } }], 'either "port" or "command"'],
    [[{ ...db, image: 'no image' }], 'not the name of an image'],
    [[{ ...db, resources: { limits: { cpu: 'lots' } } }], 'Expected a quantity'],
    [[{ ...db, args: ['{{ args.missing }}'] }], 'missing'],
  ])('%j is refused', (services, message) =>
    expect(errorsOf('Workflow', workflowOf({ services }))).toMatchObject([
      { message: expect.stringContaining(message) },
    ]),
  );
});
