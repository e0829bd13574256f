import { expect, test } from 'vitest';
import { ANNOTATIONS, LABELS } from '../../src/api/names.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { resource, runNamed } from './support/runs.ts';
import { tokenUser } from './support/users.ts';

test('a schedule starts Runs for whoever wrote it, until it is suspended', async () => {
  const namespace = await freshNamespace();
  const inside = (...args) => kubectl(['--namespace', namespace, ...args]);
  const workflow = { arguments: [{ name: 'time' }], steps: [{ name: 'pause', wait: { secs: 0 } }] };
  const trigger = resource('Trigger', 'tick', {
    schedule: { cron: '* * * * * *', timeZone: 'Europe/Berlin' },
    run: { workflow, arguments: { time: '{{ event.time }}' } },
  });
  const editor = await tokenUser(namespace, 'editor', 'sluice-editor');
  const stranger = await tokenUser(namespace, 'stranger', 'sluice-viewer');
  await inside('create', 'role', 'triggers', '--verb=*', '--resource=triggers.sluice.dev');
  await inside('create', 'rolebinding', 'triggers', '--role=triggers', `--serviceaccount=${namespace}:stranger`);
  const applyAs = (user) => user.kubectl(['apply', '-n', namespace, '-f', '-'], { input: JSON.stringify(trigger) });

  await eventually(() => expect(applyAs(stranger)).rejects.toThrow('may not create them'));
  const misspelt = { ...trigger, spec: { ...trigger.spec, when: 'event.tme == ""' } };
  await expect(apply(namespace, misspelt)).rejects.toThrow('Did you mean "time"?');
  await applyAs(editor);
  await inside('wait', 'strig/tick', '--for=jsonpath={.status.lastRun}', '--timeout=120s');
  const { stdout } = await inside('get', 'triggers');
  expect(stdout).toMatch(/tick +\* \* \* \* \* \* Europe\/Berlin +True +\S+Z +tick-\w{12}/);
  await inside('patch', 'strig/tick', '--type=merge', '--patch={"spec":{"suspend":true}}');

  const [{ metadata, spec }] = (await getJson(namespace, 'runs', '-l', `${LABELS.trigger}=tick`)).items;
  expect(metadata.annotations[ANNOTATIONS.submitter]).toBe(`system:serviceaccount:${namespace}:editor`);
  expect(spec.arguments.time).toMatch(/^\d{4}-.*:\d\dZ$/);
  await runNamed(namespace, metadata.name).succeeds();
  await eventually(async () => {
    const { status } = await getJson(namespace, 'strig/tick');
    expect(status).toMatchObject({ observedGeneration: 2, conditions: [{ status: 'True', reason: 'Suspended' }] });
  });
});
