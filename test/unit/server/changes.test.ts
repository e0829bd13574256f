import { describe, expect, test } from 'vitest';
import { answersOf } from '../../../src/identity/notes.ts';
import { signerOf } from '../../../src/identity/signer.ts';
import { submitterStamp } from '../../../src/identity/submitter.ts';
import { judgeUpdate } from '../../../src/server/admission/changes.ts';

const signer = signerOf(() => 'key');
const stamp = submitterStamp({ namespace: 'team', name: 'land' }, 'ann', signer);
const spec = { workflowRef: { name: 'land' }, arguments: { a: 1, b: [2] } };
const gate = (step, visit = 1) => ({ step, visit, options: ['approve', 'reject'] });
const [ASK, NOTE] = ['gate.sluice.dev/ask', 'answer.sluice.dev/ask'];

const stored = (annotations = stamp, status = { phase: 'Waiting', gates: [gate('ask'), gate('other')] }) => ({
  metadata: { uid: 'uid-1', annotations },
  spec,
  status,
});
const update = (old, annotations, next = old.spec, username = 'bob') =>
  judgeUpdate(old, { metadata: { annotations }, spec: next }, { username, groups: [] }, signer);
const answers = ({ annotations }) => answersOf({ metadata: { uid: 'uid-1', annotations } }, signer);

describe('the spec', () => {
  test.each([
    [{ arguments: { b: [2], a: 1 }, workflowRef: { name: 'land' } }],
    [{ ...spec, cancel: true }],
    [{ ...spec, cancel: false }],
  ])('may become %j', (next) => expect(update(stored(), stamp, next)).toEqual({ annotations: stamp }));

  test('names each field that changed', () => {
    const { refusal } = update(stored(), stamp, { workflowRef: { name: 'x' }, ttlSecsAfterFinished: 1, cancel: true });
    expect(refusal.match(/^[\w.]+/gm)).toEqual(['spec.workflowRef', 'spec.arguments', 'spec.ttlSecsAfterFinished']);
  });

  test('stays cancelled', () => {
    const cancelled = { ...stored(), spec: { ...spec, cancel: true } };
    expect(update(cancelled, stamp, { ...spec, cancel: false }).refusal).toContain('taken back');
    expect(update(cancelled, stamp, spec)).toEqual({ annotations: stamp, staysCancelled: true });
    expect(update(cancelled, stamp)).toEqual({ annotations: stamp });
  });
});

describe('stamps', () => {
  test.each([[undefined], [{ ...stamp, 'sluice.dev/submitter': 'bob' }], [{ [NOTE]: 'approve@1 x ann' }]])(
    'are restored from %j',
    (annotations) => expect(update(stored(), annotations)).toEqual({ annotations: stamp }),
  );

  test('cannot be added to a Run that has none', () => {
    expect(update(stored({}), { ...stamp, mine: 'x' })).toEqual({ annotations: { mine: 'x' } });
  });
});

describe('answers', () => {
  const answered = update(stored(), { ...stamp, [ASK]: 'Reject: no', [NOTE]: 'approve@1 x ann' });

  test('are signed for the user who gave them', () => {
    expect(answers(answered)).toEqual([
      { step: 'ask', answer: { visit: 1, option: 'reject', comment: 'no', by: 'bob' } },
    ]);
  });

  test('keep their author when someone answers another gate', () => {
    const both = { ...answered.annotations, 'gate.sluice.dev/other': 'approve' };
    const authors = answers(update(stored(answered.annotations), both, spec, 'cy')).map(({ answer }) => answer.by);
    expect(authors).toEqual(['bob', 'cy']);
  });

  test('cannot be replaced or dropped while they wait to be recorded', () => {
    const old = stored(answered.annotations);
    expect(update(old, { [ASK]: 'approve' }).refusal).toContain('"bob" has already answered "reject"');
    expect(update(old, {})).toEqual(answered);
  });

  test('left over from an earlier visit are not signed again, and can be replaced or dropped', () => {
    const old = stored(answered.annotations, { gates: [gate('ask', 2)] });
    expect(answers(update(old, answered.annotations))[0].answer.visit).toBe(1);
    expect(update(old, { [ASK]: 'approve' }).refusal).toContain('answer "approve@2"');
    expect(answers(update(old, { [ASK]: 'approve@2' }))[0].answer.visit).toBe(2);
    expect(update(old, {})).toEqual({ annotations: stamp });
  });

  test('that got past the webhook are not signed by a later update', () => {
    const smuggled = { [ASK]: 'approve' };
    expect(answers(update(stored(smuggled), smuggled))).toEqual([{ step: 'ask' }]);
  });

  test.each([
    [{ gates: [gate('asks')] }, 'Open now: asks.'],
    [{ phase: 'Running' }, 'nor is any other'],
    [{ phase: 'Failed' }, 'the Run has ended (Failed)'],
  ])('are refused with the status %j', (status, message) => {
    expect(update(stored(stamp, status), { [ASK]: 'approve' }).refusal).toContain(message);
  });
});
