import { beforeAll, expect, test } from 'vitest';
import { apply, eventually, freshNamespace, getJson, kubectl } from './support/cluster.ts';
import { sluice } from './support/runs.ts';
import { certificateUser, tokenUser, type User } from './support/users.ts';

let namespace: string;
let submitter: User;
let robot: User;
let manager: User;
let viewer: User;

beforeAll(async () => {
  namespace = await freshNamespace();
  [submitter, robot, manager, viewer] = await Promise.all([
    certificateUser(namespace, 'sam', 'sluice-submitter', 'managers'),
    tokenUser(namespace, 'robot', 'sluice-approver'),
    certificateUser(namespace, 'mia', 'sluice-approver', 'managers'),
    tokenUser(namespace, 'viewer', 'sluice-viewer'),
  ]);
});

const gate = (name, rules = {}, rest = {}) => ({ name, gate: { question: `${name}?`, ...rules }, ...rest });
const inputOf = (step) => `{{ steps.${step}.input | tojson }}`;
const getRun = (run) => getJson(namespace, 'run', run);

async function submit(metadata, workflow) {
  const input = JSON.stringify({ apiVersion: 'sluice.dev/v1', kind: 'Run', metadata, spec: { workflow } });
  return (await submitter.kubectl(['create', '-f', '-', '-o', 'jsonpath={.metadata.name}'], { input })).stdout;
}

/** Waits until exactly these visits, written STEP@VISIT, are asking. */
const asking = (run, ...visits) =>
  eventually(async () => {
    const { gates } = (await getRun(run)).status;
    expect(gates.map(({ step, visit }) => `${step}@${visit}`).sort()).toEqual(visits.sort());
    return gates;
  });

const finished = (run) =>
  eventually(async () => {
    const { status } = await getRun(run);
    return status.finishedAt ? status : false;
  });

const answer = (user, run, step, value, ...more) =>
  user.kubectl(['annotate', 'run', run, `gate.sluice.dev/${step}=${value}`, ...more]);

test('an answer carries its authenticated author, and its comment stays text', async () => {
  const comment = `it's "not" {{ 7*7 }}\n$(reboot) \`id\` \\n: @2 ✓`;
  const run = await submit(
    { name: 'identity' },
    {
      steps: [gate('first', { options: [{ name: 'Canary', rejects: false }] }, { next: ['second'] }), gate('second')],
      outputs: { first: inputOf('first'), second: inputOf('second') },
    },
  );
  await asking(run, 'first@1');
  await answer(robot, run, 'first', `CANARY: ${comment}`);
  const [{ command }] = await asking(run, 'second@1');
  await manager.kubectl(command.split(' ').slice(1));

  const { phase, outputs } = await finished(run);
  expect(phase).toBe('Succeeded');
  expect(JSON.parse(outputs.first)).toEqual({ acknowledged: true, option: 'Canary', comment, by: robot.name });
  expect(JSON.parse(outputs.second)).toEqual({ acknowledged: true, option: 'approve', comment: '', by: manager.name });
  expect((await getJson(namespace, 'pods')).items).toEqual([]);
});

test('kubectl fails for an answer that the gate does not take', async () => {
  const run = await submit({ name: 'refusals' }, { steps: [gate('ask', {}, { next: ['later'] }), gate('later')] });
  await asking(run, 'ask@1');
  await expect(answer(robot, run, 'ask', 'aprove')).rejects.toThrow('Did you mean "approve"?');
  await expect(answer(robot, run, 'ask', 'approve please')).rejects.toThrow('is not an answer');
  await expect(answer(robot, run, 'ask', 'approve@2')).rejects.toThrow('is at visit 1');
  await expect(answer(robot, run, 'later', 'approve')).rejects.toThrow('Gate "later" is not open. Open now: ask.');
  await expect(answer(viewer, run, 'ask', 'approve')).rejects.toThrow('cannot patch resource "runs"');
  await answer(robot, run, 'ask', 'approve', '--dry-run=server');

  await answer(robot, run, 'ask', 'reject');
  await expect(answer(manager, run, 'ask', 'approve', '--overwrite')).rejects.toThrow(/already answered|is not open/);
  const { phase, steps } = await finished(run);
  expect([phase, steps[0].reason]).toEqual(['Failed', 'Rejected']);
  await expect(answer(robot, run, 'ask', 'approve', '--overwrite')).rejects.toThrow('the Run has ended');
});

test('only approvers may answer, and not the submitter if the gate says so', async () => {
  const steps = [
    gate('by-group', { approvers: { groups: ['managers'] }, allowSubmitter: false }),
    gate('by-name', { approvers: { users: [robot.name] } }),
    gate('by-anyone'),
  ];
  const run = await submit(
    { generateName: 'approvers-', annotations: { 'sluice.dev/submitter': 'nobody' } },
    { steps },
  );
  await asking(run, 'by-group@1', 'by-name@1', 'by-anyone@1');
  await submitter.kubectl(['annotate', 'run', run, 'sluice.dev/submitter-', 'sluice.dev/submitter-signature-']);
  expect((await getRun(run)).metadata.annotations['sluice.dev/submitter']).toBe(submitter.name);

  await expect(answer(submitter, run, 'by-group', 'approve')).rejects.toThrow('allowSubmitter: false');
  await expect(answer(robot, run, 'by-group', 'approve')).rejects.toThrow('members of "managers"');
  await expect(answer(manager, run, 'by-name', 'approve')).rejects.toThrow(`the users "${robot.name}"`);
  await answer(manager, run, 'by-group', 'approve');
  await answer(robot, run, 'by-name', 'approve');
  await answer(submitter, run, 'by-anyone', 'approve');
  expect((await finished(run)).phase).toBe('Succeeded');
});

test('a note that a user writes never names the author', async () => {
  const run = await submit({ name: 'forged' }, { steps: [gate('ask')], outputs: { ask: inputOf('ask') } });
  await asking(run, 'ask@1');
  // A dry run shows the manager's note, with a valid signature.
  const { stdout } = await answer(manager, run, 'ask', 'approve', '--dry-run=server', '-o', 'json');
  const note = `answer.sluice.dev/ask=${JSON.parse(stdout).metadata.annotations['answer.sluice.dev/ask']}`;
  expect(note).toContain(manager.name);

  await robot.kubectl(['annotate', 'run', run, note]);
  expect((await getRun(run)).metadata.annotations).not.toHaveProperty(['answer.sluice.dev/ask']);
  await answer(robot, run, 'ask', 'approve', note);
  expect(JSON.parse((await finished(run)).outputs.ask).by).toBe(robot.name);
});

test('a loop asks afresh, and an answer reaches only its own gate', async () => {
  const run = await submit(
    { name: 'loop' },
    {
      steps: [gate('review', { options: [{ name: 'again', rejects: true }] }), gate('aside')],
      entry: ['review', 'aside'],
      edges: [{ from: 'review', to: 'review', condition: { script: 'input.option == "again"' } }],
      outputs: { review: inputOf('review'), aside: inputOf('aside') },
    },
  );
  await asking(run, 'review@1', 'aside@1');
  // Each answer comes as soon as status asks: none may be reused or lost.
  await answer(robot, run, 'review', 'again');
  await asking(run, 'review@2', 'aside@1');
  await expect(answer(robot, run, 'review', 'again')).rejects.toThrow('must name its visit');
  const unnamed = await sluice(namespace, ['answer', run, 'review', 'again'], { reject: false });
  expect([unnamed.exitCode, unnamed.stderr]).toEqual([1, expect.stringMatching(/review\?\n.*answer "again@2"/s)]);
  expect((await sluice(namespace, ['answer', run, 'review', 'again@2'])).exitCode).toBe(0);
  await asking(run, 'review@3', 'aside@1');
  await expect(answer(robot, run, 'review', 'approve@2')).rejects.toThrow('is at visit 3');
  await answer(manager, run, 'aside', 'approve: for aside', 'gate.sluice.dev/review=approve@3: for review');

  const { phase, steps, outputs } = await finished(run);
  expect([phase, steps.map(({ visits }) => visits)]).toEqual(['Succeeded', [3, 1]]);
  expect([outputs.review, outputs.aside].map((input) => JSON.parse(input).comment)).toEqual([
    'for review',
    'for aside',
  ]);
  await eventually(async () => {
    const { stdout } = await kubectl(['get', 'run', run, '-n', namespace, '-o', 'jsonpath={.metadata.annotations}']);
    expect(stdout).not.toMatch(/(gate|answer)\.sluice\.dev/);
  });
});

test('gates for which the status has no room are shown whole, and can be answered', async () => {
  const question = `${'Is this fine? '.repeat(100)}The last vote was NACK.`;
  const steps = Array.from({ length: 120 }, (_, at) => gate(`g${at}`, { question }));
  const run = await submit({ name: 'many' }, { steps });
  const { gates } = await eventually(async () => {
    const { status } = await getRun(run);
    return status.steps.every(({ reason }) => reason === 'Gate') && status;
  });
  expect(gates.map(({ step }) => step)).not.toContain('g118');
  expect(gates[0].question).toContain(`Read all of it with: sluice get many -n ${namespace}`);
  expect((await sluice(namespace, ['get', run])).stdout.split(question)).toHaveLength(121);

  await expect(answer(robot, run, 'g120', 'approve')).rejects.toThrow(/is not open(?!.*Did you mean)/);
  await answer(robot, run, 'g119', 'approve');
  const { exitCode, stderr } = await sluice(namespace, ['answer', run, 'g118', 'approve']);
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining(question)]);
  await eventually(async () => {
    const { status } = await getRun(run);
    expect(status.steps.filter(({ phase }) => phase === 'Succeeded').map(({ name }) => name)).toEqual(['g118', 'g119']);
  });
});

test("a child's gate in a later round takes an answer only on the child Run", async () => {
  const inner = {
    apiVersion: 'sluice.dev/v1',
    kind: 'Workflow',
    metadata: { name: 'inner' },
    spec: { steps: [gate('ask')] },
  };
  await apply(namespace, inner);
  const run = await submit(
    { name: 'rounds' },
    {
      entry: ['deploy'],
      steps: [{ name: 'deploy', subgraph: { workflow: 'inner' } }],
      edges: [{ from: 'deploy', to: 'deploy', condition: { script: 'visit == 1' } }],
    },
  );
  const [first] = await asking(run, 'deploy/ask@1');
  expect((await sluice(namespace, ['answer', run, 'approve'])).exitCode).toBe(0);
  const child = await eventually(async () => {
    const [{ run: name }] = (await getRun(run)).status.gates;
    return name !== first.run && name;
  });
  expect((await sluice(namespace, ['answer', run, 'approve'], { reject: false })).stderr).toContain(
    `sluice answer ${child} ask approve@1`,
  );
  await sluice(namespace, ['answer', child, 'ask', 'approve@1']);
  expect((await finished(run)).phase).toBe('Succeeded');
});
