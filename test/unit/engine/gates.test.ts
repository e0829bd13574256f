import { expect, test } from 'vitest';
import { sendAnswer } from '../../../src/cli/answers.ts';
import { wholeGates } from '../../../src/cli/cluster/gates.ts';
import { fold } from '../../../src/engine/state.ts';
import { projectStatus } from '../../../src/engine/status.ts';
import { signerOf } from '../../../src/identity/signer.ts';
import { judgeUpdate } from '../../../src/server/admission/changes.ts';
import { withAnsweredGates } from '../../../src/server/admission/gates.ts';
import { play } from './support.ts';

async function asking(...questions) {
  const { events } = await play({ steps: questions.map((question, at) => ({ name: `g${at}`, gate: { question } })) });
  return events.slice(0, events.findLastIndex(({ type }) => type === 'GateOpened') + 1);
}

const judge = (old, annotations) =>
  judgeUpdate(
    old,
    { metadata: { annotations }, spec: old.spec },
    { username: 'ann', groups: [] },
    signerOf(() => 'key'),
  );

test('the status has a long question whole while there is room', async () => {
  const question = `${'x'.repeat(40_000)} NACK`;
  const status = projectStatus(fold(await asking(question)));
  expect([status.gates[0].question, status.gatesTruncated]).toEqual([question, undefined]);
});

test('it cuts only the longest questions, and says how to read them', async () => {
  const [long, short] = ['é'.repeat(60_000), 'y'.repeat(3000)];
  const state = fold(await asking(long, short));
  const { gates, gatesTruncated } = projectStatus(state);
  expect(gatesTruncated).toBe(true);
  expect(gates[0].question).toMatch(/^é+…\n\[The question is cut here.* sluice get simulation -n default\]$/);
  expect(gates[1].question).toBe(short);
  expect(wholeGates(state, new Map()).gates.map(({ question }) => question)).toEqual([long, short]);
});

test('the last of 1,000 open gates can be answered, and a slip gets no guess', async () => {
  const events = await asking(...Array(1000).fill('Go?'));
  const status = projectStatus(fold(events));
  expect(status.message).toContain(`${1000 - status.gates.length} more gates are open`);
  const answer = async (step) => {
    const metadata = { annotations: { [`gate.sluice.dev/${step}`]: 'approve' } };
    const old = await withAnsweredGates(
      { metadata: { uid: 'u' }, spec: {}, status },
      { metadata },
      { read: () => events },
    );
    return judge(old, metadata.annotations);
  };
  expect((await answer('g999')).annotations['answer.sluice.dev/g999']).toMatch(/^approve@1 /);
  expect((await answer('g1000')).refusal).toMatch(/g19, and more that "sluice get" lists.$/);
});

test('an option that was pinned without "rejects" still approves', async () => {
  const steps = [
    { name: 'ask', gate: { question: 'Go?', options: [{ name: 'canary' }] }, next: ['ship'] },
    { name: 'ship', script: 'true' },
  ];
  const { events } = await play({ steps }, { ask: [{ input: { option: 'canary' } }] });
  expect(projectStatus(fold(events)).steps.map(({ phase }) => phase)).toEqual(['Succeeded', 'Succeeded']);
});

test('an answer that comes back unsigned is an error, and is taken off the Run', async () => {
  const gate = { step: 'ask', visit: 2, options: ['approve'] };
  const run = { metadata: { name: 'r', uid: 'u' }, spec: {}, status: { gates: [gate] } };
  const annotations = { 'gate.sluice.dev/ask': 'Approve@2: fine' };
  const patches = [];
  const through = (admit) => ({
    patchRun: async (_run, change) => {
      patches.push(change.annotations);
      return { metadata: { annotations: admit(change.annotations) } };
    },
  });
  await sendAnswer(
    through((it) => judge(run, it).annotations),
    run,
    gate,
    annotations,
  );
  const stale = { 'answer.sluice.dev/ask': 'approve@1 signature ann' };
  await expect(
    sendAnswer(
      through((it) => ({ ...it, ...stale })),
      run,
      gate,
      annotations,
    ),
  ).rejects.toThrow('did not sign');
  expect(patches).toEqual([annotations, annotations, { 'gate.sluice.dev/ask': null }]);
});
