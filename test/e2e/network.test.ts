import { describe, expect, test } from 'vitest';
import { DEFAULT_NAMESPACE, OPERATOR } from '../../src/api/names.ts';
import { NOT_CLOSED } from '../../src/protocol/network.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { operatorPods } from './support/operator.ts';
import { echoScript, reachedFrom, reachScript, setEnforcement, startEchoServer } from './support/policies.ts';
import { letGo, sluice, startRun, stepOf } from './support/runs.ts';

const reachedBy = async (run, step) => JSON.parse((await run.logs(step)).stdout);

/** Nothing shows when the enforcer has read the annotation, but it reads it before a later Pod has started. */
async function namespaceWithoutEnforcement() {
  const namespace = await freshNamespace();
  await setEnforcement(namespace, false);
  return namespace;
}

describe.concurrent('NetworkPolicies', () => {
  test('a closed step reaches nothing but the operator, and no step takes connections', async () => {
    const [namespace, elsewhere] = await Promise.all([freshNamespace(), freshNamespace()]);
    const [near, far, [operator], service, api] = await Promise.all([
      startEchoServer(namespace),
      startEchoServer(elsewhere),
      operatorPods(),
      getJson(DEFAULT_NAMESPACE, 'service', OPERATOR.service),
      getJson('default', 'service', 'kubernetes'),
    ]);
    const targets = {
      operator: `tcp://${service.spec.clusterIP}:${OPERATOR.ports.api}`,
      metrics: `tcp://${operator.status.podIP}:${OPERATOR.ports.health}`,
      pod: `tcp://${near.podIP}:8080`,
      podByUdp: `udp://${near.podIP}:8080`,
      service: `tcp://${near.clusterIP}:80`,
      serviceByUdp: `udp://${near.clusterIP}:80`,
      otherNamespace: `tcp://${far.podIP}:8080`,
      apiServer: `tcp://${api.spec.clusterIP}:443`,
      node: `tcp://${near.hostIP}:53`,
      dns: `udp://${near.hostIP}:53`,
    };
    const run = await startRun(namespace, 'reach', {
      entry: ['open', 'closed'],
      steps: [
        { name: 'open', network: 'open', script: `${reachScript(targets, Object.keys(targets))}\n${echoScript}` },
        { name: 'closed', script: `${reachScript(targets, ['operator'])}\n${echoScript}` },
      ],
    });
    const printed = (step) => run.reaches(step, 'Running').then(() => eventually(() => reachedBy(run, step)));
    expect(await Promise.all([printed('open'), printed('closed')])).toEqual([Object.keys(targets), ['operator']]);

    const incoming = { control: `tcp://${far.podIP}:8080` };
    for (const step of ['open', 'closed']) {
      const { metadata, status } = await eventually(async () => {
        const pod = await run.podOf(step);
        return pod.status.podIP && pod;
      });
      const itself = { itself: 'tcp://127.0.0.1:8080' };
      expect(await reachedFrom(namespace, metadata.name, itself, ['itself'])).toEqual(['itself']);
      Object.assign(incoming, { [step]: `tcp://${status.podIP}:8080`, [`${step}ByUdp`]: `udp://${status.podIP}:8080` });
    }
    expect(await reachedFrom(namespace, 'echo', incoming, ['control'])).toEqual(['control']);
    await run.cancel();
  });

  test('a command is held until a late policy is in force, and is closed from its first instruction', async () => {
    const namespace = await namespaceWithoutEnforcement();
    const [{ podIP }, service] = await Promise.all([
      startEchoServer(namespace),
      getJson(DEFAULT_NAMESPACE, 'service', OPERATOR.service),
    ]);
    const targets = {
      pod: `tcp://${podIP}:8080`,
      operator: `tcp://${service.spec.clusterIP}:${OPERATOR.ports.api}`,
    };
    const run = await startRun(namespace, 'late', {
      steps: [{ name: 'a', script: reachScript(targets, ['operator']) }],
    });
    await eventually(async () => expect(await run.events('AttemptWaiting')).toMatchObject([{ reason: NOT_CLOSED }]));
    await setEnforcement(namespace, true);
    await run.succeeds();
    expect(await reachedBy(run, 'a')).toEqual(['operator']);
  });

  test('without enforcement an open step runs, and a closed one fails with the mend and is not retried', async () => {
    const namespace = await namespaceWithoutEnforcement();
    const run = await startRun(namespace, 'unenforced', {
      entry: ['open', 'closed'],
      steps: [
        { name: 'open', network: 'open', script: 'true' },
        { name: 'closed', retry: { limit: 2 }, script: 'true' },
      ],
    });
    const status = await run.finished();
    const message = expect.stringMatching(/Install a network plugin.*`network: open`/);
    expect(stepOf(status, 'closed')).toMatchObject({ phase: 'Failed', reason: NOT_CLOSED, message });
    expect(await run.events('AttemptStarted')).toMatchObject([{ step: 'open' }]);
    expect((await run.events('AttemptQueued')).filter(({ step }) => step === 'closed')).toHaveLength(1);
    expect((await sluice(namespace, ['why', 'unenforced', 'closed'])).stdout).toContain('does not enforce');
  });

  test("Sluice restores its policy, and refuses a closed step that another's would let out", async () => {
    const namespace = await freshNamespace();
    const run = await startRun(namespace, 'widened', {
      steps: [
        { name: 'before', script: 'until [ -e /tmp/go ]; do sleep 0.2; done', next: ['after'] },
        { name: 'after', script: 'true' },
      ],
    });
    await run.reaches('before', 'Running');
    const policy = () => getJson(namespace, 'networkpolicy', 'sluice-network-none');
    const { spec } = await policy();
    await kubectl(['delete', '-n', namespace, 'networkpolicy', 'sluice-network-none']);
    await eventually(async () => expect((await policy()).spec).toEqual(spec));

    await apply(namespace, {
      apiVersion: 'networking.k8s.io/v1',
      kind: 'NetworkPolicy',
      metadata: { name: 'allow-dns' },
      spec: { podSelector: {}, policyTypes: ['Egress'], egress: [{ ports: [{ protocol: 'UDP', port: 53 }] }] },
    });
    await letGo(namespace, (await run.podOf('before')).metadata.name, 'touch /tmp/go');
    const message = expect.stringContaining('The NetworkPolicy allow-dns would let this closed step out');
    expect(stepOf(await run.finished(), 'after')).toMatchObject({ reason: NOT_CLOSED, message });
  });
});
