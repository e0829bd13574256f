import { expect, onTestFinished, test } from 'vitest';
import { apply, freshNamespace, kubectl } from './support/cluster.ts';
import { resource, runNamed, sluice } from './support/runs.ts';

const LIBRARY = 'default';

test("a library's Workflow and template run with the Run's own Secret, and the Run is found by its label and phase", async () => {
  const namespace = await freshNamespace();
  const [tools, ship] = [`tools-${namespace}`, `ship-${namespace}`];
  const say = {
    name: 'say',
    arguments: [{ name: 'text', required: true }],
    env: { OWNER: { secretKeyRef: { name: 'owner', key: 'name' } } },
    script: 'test "$OWNER" = the-team; echo {{ args.text }}',
  };
  const steps = [{ name: 'say', uses: `${tools}/say`, with: { text: '{{ args.note }}' } }];
  await apply(
    LIBRARY,
    resource('Workflow', tools, { stepTemplates: [say] }),
    resource('Workflow', ship, { arguments: [{ name: 'note' }], steps }),
  );
  onTestFinished(() => kubectl(['delete', '-n', LIBRARY, 'swf', tools, ship]));
  await kubectl(['create', '-n', namespace, 'secret', 'generic', 'owner', '--from-literal=name=the-team']);
  const lacking = resource('Run', 'lacking', { workflow: { steps: [{ name: 'say', uses: `${tools}/say` }] } });
  await expect(apply(namespace, lacking)).rejects.toThrow('spec.workflow.steps[0].with.text: The required argument');

  const note = '{{ run.name }} $(id) "';
  await sluice(namespace, ['run', ship, '--name=shipped', '--label=team=web', `--arg=note=${note}`, '--detach']);
  await apply(namespace, resource('Run', 'stopped', { workflowRef: { name: ship }, cancel: true }));
  await runNamed(namespace, 'shipped').succeeds();
  expect((await runNamed(namespace, 'shipped').logs('say')).stdout).toBe(`${note}\n`);

  const flags = ['--phase=succeeded', `--workflow=${ship}`, '--selector=team=web', '--since=1h', '--output=json'];
  expect(JSON.parse((await sluice(namespace, ['list', ...flags])).stdout)).toMatchObject([{ name: 'shipped' }]);
  const selected = await kubectl([
    'get',
    '-n',
    namespace,
    'srun',
    '--field-selector=status.phase=Succeeded',
    '--output=name',
  ]);
  expect(selected.stdout).toBe('run.sluice.dev/shipped');
});
