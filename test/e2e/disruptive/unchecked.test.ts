import { afterAll, beforeAll, expect, test } from 'vitest';
import { DEFAULT_NAMESPACE, webhookConfigurationName } from '../../../src/api/names.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from '../support/cluster.ts';
import { operatorIsUp } from '../support/operator.ts';
import { resource, runNamed, sluice, startRun } from '../support/runs.ts';

let namespace: string;

async function selectNamespaces(value: object) {
  const name = webhookConfigurationName(DEFAULT_NAMESPACE);
  const { webhooks } = await getJson(DEFAULT_NAMESPACE, 'mutatingwebhookconfiguration', name);
  const patch = webhooks.flatMap(({ rules }, at) =>
    rules[0].apiGroups.includes('sluice.dev') ? { op: 'add', path: `/webhooks/${at}/namespaceSelector`, value } : [],
  );
  await kubectl(['patch', 'mutatingwebhookconfiguration', name, '--type=json', '--patch', JSON.stringify(patch)]);
}

const INVALID = {
  unknown: { steps: [{ name: 'a', script: 'true', next: ['nowhere'] }] },
  circular: { arguments: [{ name: 'a', defaultTemplate: '{{ args.a }}' }], steps: [{ name: 'a', script: 'true' }] },
  unparsed: { steps: [{ name: 'a', script: '{{ range.constructor("return process")() }}' }] },
  foreign: { steps: [{ name: 'a', script: 'true', when: 'false' }] },
  mistyped: { steps: [{ name: 'a', script: 'true' }], edges: [{ from: { a: 1 }, to: 'a' }] },
};

beforeAll(async () => {
  await operatorIsUp();
  namespace = await freshNamespace();
  await selectNamespaces({
    matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'NotIn', values: [namespace] }],
  });
  await eventually(() =>
    apply(namespace, ...Object.entries(INVALID).map(([name, spec]) => resource('Workflow', name, spec))),
  );
});
afterAll(() => selectNamespaces({}));

test.each(Object.keys(INVALID))(
  'a stored Workflow that is invalid (%s) stalls, and fails its own Run',
  async (name) => {
    await apply(namespace, resource('Run', name, { workflowRef: { name } }));
    await kubectl(['wait', '-n', namespace, `workflow/${name}`, '--for=condition=Stalled', '--timeout=60s']);
    expect(await runNamed(namespace, name).finished()).toMatchObject({ phase: 'Failed', reason: 'InvalidWorkflow' });
    expect(await runNamed(namespace, name).pods()).toEqual([]);
  },
);

test('other Runs go on, and an answer that the webhook did not sign is thrown away', async () => {
  const run = await startRun(namespace, 'good', { steps: [{ name: 'ask', gate: { question: 'Go' } }] });
  await run.answer('ask');
  await eventually(
    async () => !('gate.sluice.dev/ask' in (await getJson(namespace, 'run', 'good')).metadata.annotations),
  );
  await expect(sluice(namespace, ['answer', 'good', 'approve'])).rejects.toThrow('did not sign the answer');
  expect(await run.events('GateAnswered')).toEqual([]);
  await run.cancel();
  expect((await run.finished()).phase).toBe('Cancelled');
});
