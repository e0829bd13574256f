import { expect, test } from 'vitest';
import { apply, eventually, freshNamespace, getJson } from './support/cluster.ts';
import { hookUrl, startGitea } from './support/gitea.ts';
import { resource, runNamed } from './support/runs.ts';

test('a push to a real Gitea starts a Run for its commit', async () => {
  const [namespace, secret] = [await freshNamespace(), 'made-up-secret-of-the-hook'];
  const workflow = { arguments: [{ name: 'sha', required: true }], steps: [{ name: 'end', wait: { secs: 0 } }] };
  const trigger = resource('Trigger', 'on-push', {
    webhook: { provider: 'gitea', secretKeyRef: { name: 'hooks', key: 'secret' } },
    when: 'event.type == "push" && event.actor == "team"',
    run: { workflow, arguments: { sha: '{{ event.body.after }}' } },
  });
  const stored = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'hooks' }, stringData: { secret } };
  const [gitea] = await Promise.all([startGitea(namespace), apply(namespace, stored, trigger)]);
  const repository = await gitea.createRepository('shop');
  await repository.addHook(hookUrl(namespace, 'on-push'), secret, ['push']);
  const sha = await repository.push('echo pears >stock');

  const run = await eventually(async () => (await getJson(namespace, 'runs')).items[0]);
  expect([run.metadata.labels['sluice.dev/trigger'], run.spec.arguments]).toEqual(['on-push', { sha }]);
  await runNamed(namespace, run.metadata.name).succeeds();
});
