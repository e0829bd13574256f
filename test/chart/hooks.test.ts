import { expect, test } from 'vitest';
import { installation } from '../../src/api/installation.ts';
import { byName, chartObjects } from '../e2e/support/chart.ts';

const ownOf = (objects) => byName(objects.filter(({ metadata }) => metadata.name === 'sluice-hooks'));

const settingsOf = (objects) =>
  installation.parse(JSON.parse(byName(objects)['Deployment/sluice'].spec.template.spec.containers[0].env[0].value))
    .hooks;

const rightsToAnySecret = (objects) =>
  objects
    .flatMap(({ rules = [] }) => rules)
    .filter(({ resources, resourceNames }) => resources.includes('secrets') && !resourceNames)
    .flatMap(({ verbs }) => verbs)
    .toSorted();

test('webhooks have a Service of their own, and add only the right to get Secrets', async () => {
  const objects = await chartObjects({});
  const own = ownOf(objects);
  expect(Object.keys(own).toSorted()).toEqual(
    ['ClusterRole', 'ClusterRoleBinding', 'Service'].map((kind) => `${kind}/sluice-hooks`).toSorted(),
  );
  expect(own['Service/sluice-hooks'].spec.ports).toEqual([{ name: 'http', port: 80, targetPort: 'hooks' }]);
  expect([rightsToAnySecret(objects), settingsOf(objects)]).toEqual([['create', 'get'], { enabled: true }]);
});

test('turning them off removes both', async () => {
  const objects = await chartObjects({ hooks: { enabled: false, ingress: { host: 'ci.example.com' } } });
  expect([ownOf(objects), rightsToAnySecret(objects), settingsOf(objects)]).toEqual([
    {},
    ['create'],
    { enabled: false },
  ]);
});

test('an installation for one namespace can have an Ingress, and gets only its Secrets', async () => {
  const ingress = { host: 'ci.example.com', className: 'edge', tlsSecret: 'ci-tls', annotations: { a: 'b' } };
  const own = ownOf(await chartObjects({ watchNamespace: 'team', hooks: { ingress } }));
  expect([own['ClusterRole/sluice-hooks'], own['Role/sluice-hooks'].metadata.namespace]).toEqual([undefined, 'team']);
  const paths = [{ path: '/hooks', backend: { service: { name: 'sluice-hooks' } } }];
  expect(own['Ingress/sluice-hooks']).toMatchObject({
    metadata: { annotations: { a: 'b' } },
    spec: {
      ingressClassName: 'edge',
      tls: [{ secretName: 'ci-tls', hosts: ['ci.example.com'] }],
      rules: [{ host: 'ci.example.com', http: { paths } }],
    },
  });
});
