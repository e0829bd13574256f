import { expect, test } from 'vitest';
import { byName, chartObjects } from '../e2e/support/chart.ts';

async function proxyOf(values) {
  const { spec } = byName(await chartObjects(values))['Deployment/sluice-proxy'];
  const pod = spec.template.spec;
  return { spec, pod, config: JSON.parse(pod.containers[0].env[0].value) };
}

test("the proxy's Pod has no token, and of the operator's Secrets only a certificate", async () => {
  const { spec, pod } = await proxyOf({});
  expect([spec.replicas, pod.automountServiceAccountToken, pod.serviceAccountName]).toEqual([1, false, undefined]);
  expect(pod.containers[0].env.filter(({ valueFrom }) => valueFrom?.secretKeyRef)).toEqual([]);
  expect(pod.volumes.map(({ secret }) => secret)).toEqual([
    { secretName: 'sluice-keys', items: [{ key: 'ca.crt', path: 'ca.crt' }] },
    { secretName: 'sluice-no-credentials', optional: true },
  ]);
});

test('it gets its rules and the outbound proxy', async () => {
  const outbound = { proxy: 'http://proxy.example:3128', proxySecret: 'proxy' };
  const rules = { privateTargets: ['*.corp.example', '10.1.0.0/16'], clusterRanges: ['2001:db8::/32'] };
  const { spec, pod, config } = await proxyOf({ outbound, allowProxy: { replicas: 0, ...rules } });
  expect(config).toMatchObject({ namespace: 'sluice-system', outbound, ...rules });
  expect([spec.replicas, pod.volumes[1].secret.secretName]).toEqual([0, 'proxy']);
});

test('it renders from the values of an earlier release', async () => {
  expect((await proxyOf({ allowProxy: null, outbound: null })).spec.replicas).toBe(1);
});
