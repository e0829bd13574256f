import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { REFUSALS } from '../unit/validation/refusals.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';

const manifest = (kind, name, spec) => ({ apiVersion: 'sluice.dev/v1', kind, metadata: { name }, spec });
const ask = [{ name: 'ask', gate: { question: 'Go?' } }];
const repo = { name: 'repo', type: 'directory', required: true };
const claim = (name) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } },
});

const send = (namespace, command: string[], ...objects) =>
  kubectl([...command, '-n', namespace, '-f', '-'], { input: objects.map((it) => JSON.stringify(it)).join('\n') });

const statusOf = async (namespace, run) => (await getJson(namespace, 'run', run)).status;
const untilAsking = (namespace, run) => eventually(async () => (await statusOf(namespace, run)).gates[0].question);

describe('kubectl apply refuses', () => {
  let namespace: string;
  let complaints: string[];

  // One kubectl for all: it goes on after a refusal, and names the file of each.
  beforeAll(async () => {
    namespace = await freshNamespace();
    await using folder = await mkdtempDisposable(join(tmpdir(), 'sluice-admission-'));
    for (const [index, { kind, spec }] of REFUSALS.entries()) {
      await writeFile(join(folder.path, `case-${index}.json`), JSON.stringify(manifest(kind, `case-${index}`, spec)));
    }
    const { stderr } = await kubectl(['apply', '-n', namespace, '-f', folder.path], { reject: false });
    complaints = stderr.split(/^(?=Error from server)/m);
  });

  test.each(REFUSALS.map((refusal, index) => ({ ...refusal, index })))('$name', ({ index, field, says }) => {
    const complaint = complaints.find((text) => text.includes(`case-${index}.json`));
    expect(complaint).toContain(field);
    expect(complaint).toContain(says);
  });

  test('and stores nothing and starts no Pod', async () => {
    expect((await getJson(namespace, 'workflows,runs,pods')).items).toEqual([]);
  });

  test('all faults of a Run at once, against a Workflow and a claim from the same apply', async () => {
    const own = await freshNamespace();
    const declared = [repo, { name: 'mode', type: 'enum', values: ['fast'] }, { name: 'count', required: true }];
    const workflow = manifest('Workflow', 'land', { arguments: declared, steps: [{ name: 'a', script: 'true' }] });
    const run = manifest('Run', 'bad', {
      workflowRef: { name: 'land' },
      arguments: { repo: 'repoz', mode: 'fsat', cuont: '1' },
    });
    run.metadata.annotations = { 'gate.sluice.dev/a': 'approve' };
    const { stderr } = await apply(own, claim('repos'), workflow, run).catch((error) => error);
    for (const mend of ['repos', 'fast', 'count']) expect(stderr).toContain(`Did you mean "${mend}"?`);
    expect(stderr).toContain('"count" is missing');
    expect(stderr).toContain('cannot be answered before it asks');
    expect((await getJson(own, 'runs,pods')).items).toEqual([]);
  });

  test('a field of another shape together with the other faults of its file', async () => {
    const steps = [{ name: 'a', run: 'make', env: [{ name: 'A', value: 'b' }], next: ['nowhere'] }];
    const { stderr } = await apply(namespace, manifest('Workflow', 'ported', { steps })).catch((error) => error);
    for (const part of ['under "script"', 'Write env: {', 'Unknown step "nowhere"']) expect(stderr).toContain(part);
  });

  test('an edit that breaks a Workflow', async () => {
    const own = await freshNamespace();
    await apply(own, manifest('Workflow', 'land', { steps: ask }));
    const edited = manifest('Workflow', 'land', { steps: ask, entry: ['aks'] });
    await expect(apply(own, edited)).rejects.toThrow('spec.entry[0]: Unknown step "aks"');
  });
});

describe('for GitOps', () => {
  const DRY_RUN = ['apply', '--server-side', '--dry-run=server'];
  const workflowAt = (revision, ...declared) =>
    manifest('Workflow', 'land', {
      revision,
      arguments: declared,
      steps: [{ name: 'ask', gate: { question: revision } }],
    });
  const runAt = (revision, values = {}) =>
    manifest('Run', `land-${revision}`, { workflowRef: { name: 'land', revision }, arguments: values });

  test('a Run may come before its Workflow, and before its revision', async () => {
    const namespace = await freshNamespace();
    const commits = [
      [runAt('r1'), workflowAt('r1'), 'does not exist yet'],
      [runAt('r2', { added: 'x' }), workflowAt('r2', { name: 'added', required: true }), 'is at revision "r1"'],
    ];
    for (const [run, workflow, warning] of commits) {
      expect((await send(namespace, DRY_RUN, workflow, run)).stderr).toContain(warning);
      expect((await send(namespace, ['apply', '--server-side'], run)).stderr).toMatch(/^Warning: spec.workflowRef/);
      await eventually(async () =>
        expect((await statusOf(namespace, run.metadata.name)).reason).toBe('WorkflowNotFound'),
      );
      await send(namespace, ['apply', '--server-side'], workflow);
      expect(await untilAsking(namespace, run.metadata.name)).toBe(workflow.spec.revision);
    }
  });

  test('a missing claim only warns in a dry run', async () => {
    const namespace = await freshNamespace();
    await apply(namespace, workflowAt('r1', repo));
    const run = runAt('r1', { repo: 'repos' });
    expect((await send(namespace, DRY_RUN, claim('repos'), run)).stderr).toMatch(/^Warning: .*"repos" does not exist/);
    await expect(apply(namespace, run)).rejects.toThrow(/denied the request: .*"repos" does not exist/);
  });
});

test("a Run's spec is immutable except for a cancel, and can be applied again in every way", async () => {
  const namespace = await freshNamespace();
  const workflow = { arguments: [{ name: 'count', type: 'int' }], steps: ask };
  const runWith = (more) => manifest('Run', 'fixed', { workflow, arguments: { count: '3' }, ...more });
  const stamps = async () => {
    const { annotations } = (await getJson(namespace, 'run', 'fixed')).metadata;
    return [annotations['sluice.dev/submitter'], annotations['sluice.dev/submitter-signature']];
  };
  await apply(namespace, runWith());
  await untilAsking(namespace, 'fixed');
  const stamped = await stamps();
  expect(stamped[0]).toBe(
    JSON.parse((await kubectl(['auth', 'whoami', '-o', 'json'])).stdout).status.userInfo.username,
  );

  for (const command of [['apply'], ['apply', '--server-side', '--force-conflicts'], ['replace']]) {
    await send(namespace, command, runWith());
    const changed = runWith({ arguments: { count: 4 } });
    await expect(send(namespace, command, changed)).rejects.toThrow("spec.arguments: A Run's spec is immutable");
    expect(await stamps()).toEqual(stamped);
  }

  await apply(namespace, runWith({ cancel: true }));
  await apply(namespace, runWith());
  await expect(apply(namespace, runWith({ cancel: false }))).rejects.toThrow('A cancel cannot be taken back');
  await eventually(async () => expect((await statusOf(namespace, 'fixed')).phase).toBe('Cancelled'));
});
