import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, test } from 'vitest';
import { DEFAULT_NAMESPACE } from '../../../src/api/names.ts';
import { projectRoot } from '../../../src/dev/places.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from '../support/cluster.ts';
import { flakeOf, gitServer } from '../support/flakes.ts';
import { operatorIsUp } from '../support/operator.ts';
import { resource } from '../support/runs.ts';

let listed = [];

async function setFlakes(flakes) {
  listed = flakes;
  const chart = join(projectRoot, 'charts/sluice');
  const flags = ['--reuse-values', '--force-conflicts', '--wait', `--set-json=flakes=${JSON.stringify(flakes)}`];
  await execa('helm', ['upgrade', 'sluice', chart, '--namespace', DEFAULT_NAMESPACE, ...flags], { timeout: 200_000 });
  await operatorIsUp();
}

afterAll(async () => {
  if (listed.length > 0) await setFlakes([]);
});

test("the chart's flakes become Workflows, which follow the pin and leave others' alone", async () => {
  const namespace = await freshNamespace();
  const git = await gitServer(namespace);
  const asking = (names) =>
    flakeOf(names.map((name) => `${name}.steps = [ { name = "ask"; gate.question = "${name}?"; } ];`).join(' '));
  const pin = ({ url }) => setFlakes([{ url, namespace, secretRef: git.secretRef }]);
  const hasRevisions = (expected) =>
    eventually(async () => {
      const { items } = await getJson(namespace, 'workflows');
      const revisions = items.map(({ metadata, spec, status }) => [
        metadata.name,
        status.flake?.revision ?? spec.revision,
      ]);
      expect(Object.fromEntries(revisions)).toEqual(expected);
    }, 150_000);

  await apply(namespace, resource('Workflow', 'taken', { revision: 'mine', steps: [{ name: 'a', script: 'true' }] }));
  const first = await git.commit('team', asking(['kept', 'dropped', 'taken', 'Not_A_Name']));
  await pin(first);
  await hasRevisions({ kept: first.rev, dropped: first.rev, taken: 'mine' });

  const second = await git.commit('team', asking(['kept', 'added']));
  await pin(second);
  await hasRevisions({ kept: second.rev, added: second.rev, taken: 'mine' });
  await eventually(async () => expect((await getJson(namespace, 'runs')).items).toEqual([]));

  const { uid } = (await getJson(namespace, 'workflow', 'added')).metadata;
  await kubectl(['delete', '-n', namespace, 'workflow', 'added']);
  await eventually(async () => (await getJson(namespace, 'workflow', 'added')).metadata.uid !== uid);

  await setFlakes([]);
  await hasRevisions({ taken: 'mine' });
});
