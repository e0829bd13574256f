import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { apply, eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { claim, phasesOf, resource, runNamed, sluice, startRun } from './support/runs.ts';

let namespace = '';
const ask = { name: 'ask', gate: { question: 'Go on?' } };
const calling = (workflow, more = {}) => ({ steps: [{ name: 'call', subgraph: { workflow }, ...more }] });

beforeAll(async () => {
  namespace = await freshNamespace();
  await apply(namespace, resource('Workflow', 'asking', { steps: [ask] }));
});
afterAll(() => kubectl(['delete', 'namespace', namespace, '--wait=false']));

const gateOf = (run) => eventually(async () => (await run.status()).gates[0]);
const replays = async (...names) => {
  for (const name of names) expect((await sluice(namespace, ['replay', name])).stdout).toContain('agrees');
};

test.concurrent('a child is owned and pinned by its parent, shares its files, and gives its outputs', async () => {
  const inner = {
    arguments: [
      { name: 'repo', type: 'directory' },
      { name: 'count', type: 'int' },
    ],
    steps: [{ name: 'work', script: 'cat /workspace/note {{ args.repo }}/note; echo child > /workspace/back' }],
    outputs: { seen: '{{ steps.work.stdout }}', next: '{{ args.count + 1 }}' },
  };
  await apply(namespace, claim('repo'), resource('Workflow', 'inner', inner));
  const outer = {
    workspace: {},
    arguments: [{ name: 'repo', type: 'directory', mount: { access: 'rw' } }],
    steps: [
      { name: 'write', script: 'printf a > /workspace/note; printf b > {{ args.repo }}/note', next: ['ask'] },
      { ...ask, next: ['call'] },
      { name: 'call', subgraph: { workflow: 'inner', arguments: { repo: '{{ args.repo }}', count: '{{ 1 + 1 }}' } } },
      { name: 'read', script: 'cat /workspace/back' },
    ],
    edges: [{ from: 'call', to: 'read', condition: { script: 'output.seen == "ab"' } }],
    outputs: { all: '{{ steps.call.output.next }} {{ steps.read.stdout | trim }}' },
  };
  const run = await startRun(namespace, 'outer', outer, { repo: 'repo' });
  await gateOf(run);
  await apply(namespace, resource('Workflow', 'inner', { ...inner, steps: [{ name: 'work', script: 'exit 9' }] }));
  await run.answer('ask');
  expect((await run.succeeds()).outputs).toEqual({ all: '3 child' });

  const [{ child }] = await run.events('ChildStarted');
  const { metadata } = await getJson(namespace, 'run', child.name);
  expect(metadata.ownerReferences).toMatchObject([{ kind: 'Run', name: 'outer', controller: true }]);
  expect((await run.logs('call', { reject: false })).stderr).toContain(`sluice logs ${child.name}`);
  await replays('outer', child.name);
  await kubectl(['delete', '-n', namespace, 'run', 'outer']);
  await eventually(async () => (await getJson(namespace, 'runs')).items.every((it) => it.metadata.name !== child.name));
});

test.concurrent("a gate two levels down is in the parent's status, with a command that answers it", async () => {
  await apply(namespace, resource('Workflow', 'middle', calling('asking')));
  const run = await startRun(namespace, 'top', calling('middle'));
  const gate = await gateOf(run);
  expect(gate).toMatchObject({ step: 'call/call/ask', question: 'Go on?' });
  expect(await run.status()).toMatchObject({ phase: 'Waiting', reason: 'Gate' });
  expect((await sluice(namespace, ['get', 'top'])).stdout).toContain(gate.command);
  await execa('sh', ['-c', gate.command]);
  await run.succeeds();
  await replays('top');
});

test.concurrent("run shows a child's gate, answer reaches it, and a failed child fails the step", async () => {
  await apply(namespace, resource('Workflow', 'rejected', calling('asking')));
  const following = sluice(namespace, ['run', 'rejected', '--name', 'rejected'], { reject: false });
  let shown = '';
  following.stdout.on('data', (data) => (shown += data));
  await eventually(() => expect(shown).toMatch(/call\/ask asks: Go on\?.*kubectl annotate run rejected-call-/s));
  await sluice(namespace, ['answer', 'rejected', 'reject', '--comment', 'not today']);
  expect((await following).exitCode).toBe(1);
  const status = await runNamed(namespace, 'rejected').finished();
  expect(status).toMatchObject({ reason: 'SubgraphFailed', message: expect.stringContaining('not today') });
  await replays('rejected');
});

test.concurrent('a child is cancelled with its parent, which waits for its clean-up', async () => {
  const steps = [ask, { name: 'tidy', script: 'true', alwaysRun: true }];
  await apply(namespace, resource('Workflow', 'tidying', { steps }));
  const run = await startRun(namespace, 'cancelled', calling('tidying'));
  const child = runNamed(namespace, (await gateOf(run)).run);
  await run.cancel();
  expect(await run.finished()).toMatchObject({ phase: 'Cancelled' });
  expect(phasesOf(await child.status())).toEqual({ ask: 'Cancelled', tidy: 'Succeeded' });
  await replays('cancelled', child.name);
});
