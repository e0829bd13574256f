import { KubeConfig } from '@kubernetes/client-node';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../src/controller/client.ts';
import { ACCESS_REVIEWS, MUTATING_WEBHOOKS, SECRETS } from '../../src/controller/kinds.ts';
import { apply, eventually, freshNamespace, kubectl } from './support/cluster.ts';
import { resource } from './support/runs.ts';

let namespace = '';
let admin: ReturnType<typeof createClient>;

beforeAll(async () => {
  const config = new KubeConfig();
  config.loadFromDefault();
  namespace = await freshNamespace();
  admin = createClient(config);
});

afterAll(async () => {
  await admin.close();
  await kubectl(['delete', 'namespace', namespace, '--wait=false']);
});

const operator = 'system:serviceaccount:sluice-system:sluice';
const attempt = async (command) => {
  const { stderr, failed } = await kubectl([...command.split(' '), '--namespace', namespace], { reject: false });
  return failed ? stderr : 'done';
};

test("keeps a Run's spec fixed where the webhook is not asked", async () => {
  const workflow = {
    arguments: [{ name: 'list', type: 'list', default: ['a'] }],
    defaults: { env: { A: 'a' }, resources: { requests: { cpu: 0.5 } }, timeoutSecs: 600 },
    steps: [{ name: 'ask', gate: { question: 'Go?' } }],
  };
  await apply(namespace, resource('Run', 'fixed', { workflow, arguments: { list: ['b'] } }));
  const patch = (spec) => attempt(`patch run fixed --as=${operator} --type=merge -p ${JSON.stringify({ spec })}`);
  expect(await patch({ arguments: { list: ['c'] } })).toMatch(/spec.arguments.*cannot change/);
  expect(await patch({ workflow: { defaults: { env: { A: 'b' } } } })).toMatch(/spec.workflow.*cannot change/);
  expect(await patch({ ttlSecsAfterFinished: 1 })).toContain('cannot change');
  expect(await patch({ cancel: true })).toBe('done');
  expect(await patch({ cancel: null })).toContain('cannot be taken back');
});

test('gives each role its rights and no more', async () => {
  for (const role of ['sluice-viewer', 'sluice-approver', 'sluice-submitter', 'view', 'edit']) {
    await attempt(`create rolebinding ${role} --clusterrole=${role} --user=${role}`);
  }
  const asks = ['get runs', 'patch runs', 'create runs', 'patch workflows', 'patch runs status'];
  const may = async (user, ask, group = 'sluice.dev') => {
    const [verb, resource, subresource] = ask.split(' ');
    const spec = { user, resourceAttributes: { namespace, group, verb, resource, subresource } };
    return (await admin.create(ACCESS_REVIEWS, { spec })).status.allowed;
  };
  const rightsOf = async (user) => {
    const allowed = await Promise.all(asks.map((ask) => may(user, ask)));
    return asks.filter((_, at) => allowed[at]);
  };
  await eventually(async () => expect(await rightsOf('edit')).toEqual(asks.slice(0, 4)));
  expect(await rightsOf('sluice-submitter')).toEqual(asks.slice(0, 3));
  expect(await rightsOf('sluice-approver')).toEqual(asks.slice(0, 2));
  expect(await rightsOf('sluice-viewer')).toEqual(['get runs']);
  expect(await rightsOf('view')).toEqual(['get runs']);
  // It creates child Runs, and keeps the Workflows of the chart's flakes.
  expect(await rightsOf(operator)).toEqual(asks);
  for (const verb of ['list', 'watch']) expect(await may(operator, `${verb} secrets`, '')).toBe(false);
});

test('blocks only specs, answers and tickets while the webhook is away', async () => {
  await apply(namespace, resource('Run', 'away', { workflowRef: { name: 'absent' } }));
  for (const name of ['sluice-ticket-desk', 'other']) await admin.create(SECRETS, { metadata: { namespace, name } });
  await attempt('create role desk --verb=delete --resource=secrets --resource-name=sluice-ticket-desk');
  await attempt('create rolebinding desk --role=desk --user=reader');
  // A copy for this namespace alone, which has no Service to answer it.
  const { webhooks } = await admin.get(MUTATING_WEBHOOKS, { name: 'sluice-sluice-system' });
  const copies = JSON.parse(JSON.stringify(webhooks).replaceAll(/(?<!:)sluice-system/g, namespace));
  for (const copy of copies) copy.namespaceSelector = { matchLabels: { 'kubernetes.io/metadata.name': namespace } };
  await admin.create(MUTATING_WEBHOOKS, { metadata: { name: namespace }, webhooks: copies });
  onTestFinished(() => admin.delete(MUTATING_WEBHOOKS, { name: namespace }));

  const blocked = 'failed calling webhook';
  await eventually(async () => (await attempt('delete secret sluice-ticket-desk --dry-run=server')).includes(blocked));
  expect(await attempt('delete secret sluice-ticket-desk --as=reader')).toContain(blocked);
  expect(await attempt('patch run away --type=merge -p {"spec":{"cancel":true}}')).toContain(blocked);
  for (const command of [
    'label run away a=b',
    'annotate run away note=text',
    'delete run away --wait=false',
    'delete secret other --dry-run=server',
    'delete secret sluice-ticket-desk',
  ]) {
    expect(await attempt(command), command).toBe('done');
  }
});
