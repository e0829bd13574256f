import { describe, expect, test } from 'vitest';
import { debugStart } from '../../../src/engine/debug.ts';
import { fold } from '../../../src/engine/state.ts';
import { transfersOf } from '../../../src/reconcilers/run/runners/transfers.ts';
import { replayEdited } from '../../../src/simulation/replay.ts';
import { explainStep } from '../../../src/views/why/explain.ts';
import { ofType, play, sandbox, workflow } from './support.ts';

const agent = (fields = {}, rest = {}) => ({
  script: undefined,
  agent: { harness: 'h#small', prompt: 'Go.', ...fields },
  ...rest,
});
const FIX = agent({ continue: 'code' });
const recovery = { recovery: { harness: 'h#doctor' } };
const verdict = (action, more = {}) => ({ action, reasoning: 'Because.', ...more });
const [FAILS, PASSES, LOST] = [{ exitCode: 1 }, {}, { exitCode: 125, reason: 'PodLost' }];
const ALWAYS = 'if exit_code >= 0 || reason != ""';

/** What `why` says of a step's conversations. */
const story = ({ events }, step) =>
  explainStep(events, step).causes.flatMap(({ text }) => (text.includes('conversation') ? text : []));
const continued = (visit, step, subject = 'It') =>
  `${subject} continued the conversation of visit ${visit} of ${step}.`;
const pairsOf = ({ events }, step) =>
  ofType(events, 'AttemptQueued').flatMap((it) => (it.step === step && !it.stage ? it.pair : []));

/** What each of a step's Pods is told about its conversation. */
const ordersOf = ({ events }, step) =>
  events.flatMap((event, at) => {
    if (event.type !== 'AttemptQueued' || event.step !== step || event.stage === 'diagnose') return [];
    const state = fold(events.slice(0, at + 1));
    const order = transfersOf(state, state.tasks.get(step))?.conversation;
    return order ? (order.restore ? 'restore' : 'new') : 'none';
  });

describe('which conversation a step gets', () => {
  test('a fix loop remembers its own rounds, until the named step runs again', async () => {
    const edges = [
      'code -> check',
      'check -> fix if exit_code == 1',
      'fix -> check',
      'check -> code if exit_code == 2',
    ];
    const spec = workflow(edges, { code: agent(), fix: FIX }, { entry: ['code'] });
    const run = await play(spec, { check: [FAILS, FAILS, { exitCode: 2 }, FAILS, PASSES] });
    expect(story(run, 'fix')).toEqual([
      continued(1, 'code'),
      'It continued the conversation of visit 1 of fix, which had continued that of code.',
      continued(2, 'code'),
    ]);
    expect([ordersOf(run, 'code'), ordersOf(run, 'fix')]).toEqual([['new', 'new'], Array(3).fill('restore')]);
  });

  const selfLoop = (rest) =>
    workflow(
      [`code -> again ${ALWAYS}`, 'again -> code if exit_code != 0'],
      { code: agent({ continue: 'code' }, rest) },
      { entry: ['code'] },
    );
  const FIRST = 'It started a new conversation, because code had not run before.';
  const again = [FAILS, FAILS, PASSES];

  test.each([
    ['a failed check', { exitCode: 1, reason: 'CheckFailed' }],
    ['a timeout', { secs: 1e6 }],
    ['a lost Pod, which leaves what the visit began with', LOST],
  ])('a step continues itself after %s', async (_, second) => {
    const run = await play(selfLoop(), { code: [PASSES, second, PASSES], again });
    expect(story(run, 'code')).toEqual([FIRST, continued(1, 'code'), continued(2, 'code')]);
  });

  test('a visit that was passed over does not count', async () => {
    const spec = selfLoop({ if: 'steps.again?.exit_code != 3' });
    delete spec.edges[0].condition;
    expect(story(await play(spec, { again: [{ exitCode: 3 }, FAILS, PASSES] }), 'code')).toEqual([
      FIRST,
      continued(1, 'code'),
    ]);
  });

  test('a first visit whose Pod was lost leaves none', async () => {
    const run = await play(workflow([`code -> fix ${ALWAYS}`], { code: agent(), fix: FIX }), { code: [LOST] });
    expect(story(run, 'fix')).toEqual(['It started a new conversation, because visit 1 of code left none.']);
    expect(ordersOf(run, 'fix')).toEqual(['new']);
  });

  test('a retry of a first visit begins anew', async () => {
    const run = await play(selfLoop({ retry: { limit: 1 } }), { code: [{ attempts: [FAILS, PASSES] }] });
    expect(ordersOf(run, 'code')).toEqual(['new', 'new']);
  });

  test('every item gets a copy', async () => {
    const fix = { ...FIX, forEach: { items: ['a', 'b'] } };
    const run = await play(workflow(['code -> fix'], { code: agent(), fix }));
    expect(story(run, 'fix')).toEqual([0, 1].map((item) => continued(1, 'code', `fix[${item}]`)));
  });

  test('an item continues the item with its value, whatever their order', async () => {
    const code = agent({}, { forEach: { items: ['a', 'b', 'a'] } });
    const fix = { ...FIX, forEach: { items: ['b', 'a', 'a', 'c'] } };
    expect(story(await play(workflow(['code -> fix'], { code, fix })), 'fix')).toEqual([
      ...[1, 0, 2].map((from, item) => continued(1, `code[${from}]`, `fix[${item}]`)),
      'fix[3] started a new conversation, because visit 1 of code left none for this item.',
    ]);
  });
});

describe('recovery', () => {
  const switches = { attempts: [{ ...FAILS, verdict: verdict('switch-engine', { engine: 'other' }) }, PASSES] };
  const code = agent({ alternates: ['other#small'] }, { recover: true });

  test('a step follows its conversation to the harness that recovery chose', async () => {
    const fix = agent({ continue: 'code', alternates: ['third#small', 'other#large'] });
    const run = await play(workflow(['code -> fix'], { code, fix }, recovery), { code: [switches] });
    expect([run.phase, pairsOf(run, 'fix')]).toEqual(['Succeeded', ['other#large']]);
  });

  test('a step that has no pair of that harness fails before it runs', async () => {
    const run = await play(workflow(['code -> fix'], { code, fix: FIX }, recovery), { code: [switches] });
    expect(ofType(run.events, 'VisitEnded').at(-1).result).toMatchObject({
      reason: 'ContinueFailed',
      message: expect.stringContaining("is other's, which h cannot read"),
    });
    expect([pairsOf(run, 'fix'), story(run, 'fix')[0]]).toEqual([[], expect.stringContaining('could not continue')]);
  });

  test("a continuing step is moved only within its conversation's harness", async () => {
    const pairs = { escalate: ['other#large', 'h#large'], alternates: ['other#small'] };
    const spec = workflow(
      ['code -> fix'],
      { code: agent(), fix: agent({ continue: 'code', ...pairs }, { recover: true }) },
      recovery,
    );
    const escalates = { attempts: [{ ...FAILS, verdict: verdict('escalate-model', { tier: 1 }) }, PASSES] };
    const escalated = await play(spec, { fix: [escalates] });
    expect([pairsOf(escalated, 'fix'), ordersOf(escalated, 'fix')]).toEqual([
      ['h#small', 'h#large'],
      ['restore', 'restore'],
    ]);
    expect(pairsOf(await play(spec, { fix: [switches] }), 'fix')).toEqual(['h#small']);
  });

  test('a mechanical fix leaves the conversation of the attempt that it mended', async () => {
    const mended = agent({}, { recover: true, check: 'lint' });
    const fixable = { ...FAILS, reason: 'CheckFailed', verdict: verdict('mechanical-fix', { repair_plan: ['fmt'] }) };
    const run = await play(workflow(['code -> fix'], { code: mended, fix: FIX }, recovery), { code: [fixable] });
    expect([ordersOf(run, 'code'), story(run, 'fix')]).toEqual([['new', 'none'], [continued(1, 'code')]]);
  });
});

test('an agent that no step continues keeps nothing, and has the inputs that it always had', async () => {
  const run = await play(workflow(['plan -> code', 'code -> fix'], { plan: agent(), code: agent(), fix: FIX }));
  expect(ordersOf(run, 'plan')).toEqual(['none']);
  expect(JSON.stringify(run.events.filter(({ step }) => step === 'plan'))).not.toMatch(/conversation|continues/i);
});

test('a debugging Run gets no conversation', async () => {
  const { events } = await play(workflow(['code -> fix'], { code: agent(), fix: FIX }));
  const start = debugStart({ name: 'debug' }, { name: 'simulation', step: 'fix', command: ['sh'] }, events, {});
  expect(transfersOf(fold([start]), { step: 'fix', inputs: start.debug.inputs })).toBeUndefined();
});

test("an edited Workflow is replayed with its own harnesses' conversations", async () => {
  const withHarnesses = (first, second) =>
    workflow(['code -> fix'], { code: agent({ harness: first }), fix: agent({ harness: second, continue: 'code' }) });
  const { events } = await play(withHarnesses('h#m', 'h#m'));
  const phaseWith = async (...pairs) =>
    (await replayEdited(events, withHarnesses(...pairs), { sandbox, readStream: async () => '' })).phase;
  expect([await phaseWith('other#m', 'other#m'), await phaseWith('h#m', 'other#m')]).toEqual(['Succeeded', 'Failed']);
});
