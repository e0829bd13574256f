import { expect, test } from 'vitest';
import { fold } from '../../../src/engine/state.ts';
import { projectStatus } from '../../../src/engine/status.ts';
import { explainStep } from '../../../src/views/why/explain.ts';
import { violationsOf } from './guarantee-checker.ts';
import { play, workflow } from './support.ts';

const gate = { gate: { question: '?' } };
const always = { alwaysRun: true };
const [pass, fail] = [{}, { exitCode: 1 }];
const [approve, reject] = [{}, { input: { acknowledged: false } }];
const FAILED = 'if exit_code != 0';
const REJECTED = 'if !input.acknowledged';
const NACK = 'if stdout.contains("NACK")';

const fromBuild = (lines, fields = {}) => workflow(lines, { ask: gate, ...fields }, { entry: ['build'] });
const diamond = ['build -> ask', 'build -> test', 'ask -> ship', 'test -> ship'];
const withLoop = [...diamond, `test -> build ${FAILED}`, `ask -> tell ${REJECTED}`];
const withoutAsk = (lines, fields = {}) => workflow(lines, fields, { entry: ['build'] });

/** `started` has the second at which each visit began, and `skipped` the reason of steps that had none. */
const CASES = [
  ...['all', 'any'].map((join) => ({
    name: `an earlier round's approval does not ship a rejected build, with join: ${join}`,
    spec: fromBuild(withLoop, { ship: { join } }),
    steps: { ask: [approve, reject], test: [{ ...fail, secs: 2 }, pass] },
    started: { build: [0, 3], ask: [1, 4], test: [1, 4], tell: [5] },
    skipped: { ship: 'UpstreamRejected' },
  })),
  {
    name: 'a later round that is approved ships',
    spec: fromBuild(withLoop, { ship: { join: 'all' } }),
    steps: { test: [{ ...fail, secs: 2 }, pass] },
    started: { build: [0, 3], ask: [1, 4], test: [1, 4], ship: [5] },
  },
  {
    name: 'an approval that arrives after the work was redone does not count',
    spec: fromBuild(['build -> ask if visit == 1', 'build -> test', 'ask -> ship', `test -> build ${FAILED}`]),
    steps: { ask: [{ secs: 60 }], test: [fail, pass] },
    started: { build: [0, 2], ask: [1], test: [1, 3] },
    skipped: { ship: 'Outdated' },
  },
  {
    name: 'nor does a waiver of an earlier failure',
    spec: fromBuild(
      ['build -> ship', `build -> ask ${FAILED} && visit == 1`, `build -> build ${FAILED} && visit == 1`],
      {
        ask: { ...gate, supersedes: ['build'] },
      },
    ),
    steps: { build: [fail], ask: [{ secs: 60 }] },
    phase: 'Failed',
    started: { build: [0, 1], ask: [1] },
  },
  {
    name: 'another edge does not get past a handled rejection',
    spec: fromBuild([...diamond, `ask -> tell ${REJECTED}`]),
    steps: { ask: [reject] },
    started: { build: [0], ask: [1], test: [1], tell: [2] },
    skipped: { ship: 'UpstreamRejected' },
  },
  {
    name: 'nor does one further down, or a clean-up on the way',
    spec: fromBuild(
      ['build -> ask', 'build -> test', 'ask -> tidy', 'test -> tidy', 'tidy -> ship', `ask -> tell ${REJECTED}`],
      { tidy: always },
    ),
    steps: { ask: [reject] },
    started: { build: [0], ask: [1], test: [1], tell: [2], tidy: [2] },
    skipped: { ship: 'UpstreamRejected' },
  },
  {
    name: "a step behind a rejection starts by way of the rejection's handler",
    spec: fromBuild(['build -> ask', 'ask -> ship', 'ship -> report', `ask -> tell ${REJECTED}`, 'tell -> report']),
    steps: { ask: [reject] },
    started: { build: [0], ask: [1], tell: [2], report: [3] },
  },
  {
    name: 'a check that passed waits out a rejection that is then mended',
    spec: fromBuild([...diamond, `ask -> reword ${REJECTED}`, 'reword -> ask'], { ship: { join: 'all' } }),
    steps: { ask: [reject, approve] },
    started: { build: [0], ask: [1, 3], test: [1], reword: [2], ship: [4] },
  },
  {
    name: 'a join waits for an open gate that could also loop back',
    spec: fromBuild([
      'build -> ask',
      'build -> test',
      'ask -> sign',
      'sign -> ship',
      'test -> ship',
      `ask -> build ${REJECTED}`,
    ]),
    steps: { ask: [{ secs: 10 }] },
    started: { build: [0], ask: [1], test: [1], sign: [11], ship: [12] },
  },
  {
    name: 'and for a gate that a fix is on its way back to',
    spec: fromBuild([...diamond, `ask -> fix ${REJECTED}`, 'fix -> test', 'fix -> format', 'format -> ask']),
    steps: { ask: [reject, approve], format: [{ secs: 10 }] },
    started: { build: [0], ask: [1, 13], test: [3], fix: [2], format: [3], ship: [14] },
  },
  {
    name: 'a failed check holds a step that also loops back',
    spec: withoutAsk([
      ...['build -> lint', 'build -> test', 'lint -> ship', 'test -> ship'],
      ...[`test -> fix ${FAILED}`, 'fix -> build', `ship -> build ${FAILED}`],
    ]),
    steps: { test: [fail, pass] },
    started: { build: [0, 3], lint: [1, 4], test: [1, 4], fix: [2], ship: [5] },
  },
  {
    name: 'a fix that leads to several checks counts for all of them',
    spec: withoutAsk(
      [
        'build -> lint',
        'build -> test',
        'lint -> ship',
        'test -> ship',
        `lint -> fix ${FAILED}`,
        'fix -> lint',
        'fix -> prepare',
        'prepare -> test',
      ],
      { ship: { join: 'all' } },
    ),
    steps: { lint: [fail, pass], prepare: [{ secs: 5 }] },
    phase: 'Succeeded',
    visits: { ship: 1 },
  },
  {
    name: 'a loop can go back by parallel ways',
    spec: withoutAsk(
      [
        ...['build -> front', 'build -> back', 'front -> tally', 'back -> tally', 'tally -> ship if stdout == ""'],
        ...[`tally -> redo-front ${NACK}`, `tally -> redo-back ${NACK}`, 'redo-front -> front', 'redo-back -> back'],
      ],
      { tally: { join: 'all' } },
    ),
    steps: { tally: [{ stdout: 'NACK' }, pass], 'redo-back': [{ secs: 5 }] },
    visits: { front: 2, back: 2, tally: 2, ship: 1 },
  },
  {
    name: 'a step beside the way back runs in each round',
    spec: withoutAsk(['build -> review', `review -> build ${NACK}`, 'review -> post']),
    steps: { review: [{ stdout: 'NACK' }, pass] },
    started: { build: [0, 2], review: [1, 3], post: [2, 4] },
  },
  {
    name: 'a shared handler does not wait for the next round',
    spec: withoutAsk(
      ['build -> lint', 'build -> test', `lint -> tell ${FAILED}`, `test -> tell ${FAILED}`, `test -> build ${FAILED}`],
      { tell: { join: 'any' } },
    ),
    steps: { test: [fail, pass] },
    started: { build: [0, 2], lint: [1, 3], test: [1, 3], tell: [2] },
  },
  {
    name: 'the clean-up of an outdated round runs, and leads nowhere',
    spec: withoutAsk(
      ['build -> preview if visit == 1', 'preview -> tidy', 'tidy -> ship', 'build -> test', `test -> build ${FAILED}`],
      { tidy: always },
    ),
    steps: { preview: [{ secs: 10 }], test: [fail, pass] },
    started: { build: [0, 2], preview: [1], test: [1, 3], tidy: [11] },
    skipped: { ship: 'Outdated' },
  },
  ...['StartFailed', 'PodLost', 'TimedOut', 'CheckoutFailed'].map((reason) => ({
    name: `a check that ended as ${reason} passes no condition that a success would pass`,
    spec: withoutAsk([
      'build -> ship if exit_code != 1',
      `build -> tell ${FAILED}`,
      'build -> page if exit_code != 0 || stdout.contains("x")',
      'build -> log if reason != "Cancelled"',
    ]),
    steps: { build: [{ exitCode: 125, reason }] },
    phase: 'Failed',
    started: { build: [0], tell: [1], page: [1], log: [1] },
    skipped: { ship: 'UpstreamFailed' },
  })),
  {
    name: "a script's own exit code follows any true condition",
    spec: withoutAsk(['build -> log if exit_code != 1']),
    steps: { build: [{ exitCode: 2 }] },
    phase: 'Failed',
    started: { build: [0], log: [1] },
  },
  {
    name: 'a clean-up that an edge made due runs although a condition into it was false',
    spec: withoutAsk(['build -> test', 'build -> tidy', 'test -> tidy if exit_code == 0'], { tidy: always }),
    steps: { test: [fail] },
    phase: 'Failed',
    started: { build: [0], test: [1], tidy: [2] },
  },
  {
    name: 'also if that edge is followed after the failure is final',
    spec: withoutAsk(['build -> test', 'build -> slow', 'slow -> tidy', 'test -> tidy if exit_code == 0'], {
      tidy: always,
    }),
    steps: { test: [fail], slow: [{ secs: 10 }] },
    phase: 'Failed',
    started: { build: [0], test: [1], slow: [1], tidy: [11] },
  },
];

test.each(CASES)('$name', async ({ spec, steps, phase = 'Succeeded', started, skipped = {}, visits = {} }) => {
  const run = await play(spec, steps);
  const status = new Map(projectStatus(fold(run.events)).steps.map((step) => [step.name, step]));
  expect(run.phase).toBe(phase);
  if (started) expect(run.started).toEqual(started);
  for (const [name, count] of Object.entries(visits)) expect(status.get(name).visits, name).toBe(count);
  for (const [name, reason] of Object.entries(skipped))
    expect(status.get(name)).toMatchObject({ phase: 'Skipped', reason });
});

test('the checker objects to a step that starts on an approval that was withdrawn', async () => {
  const { spec, steps } = CASES[0];
  const { events } = await play(spec, steps);
  const edges = spec.edges.flatMap(({ to }, id) => (to === 'ship' ? id : []));
  expect(violationsOf([...events, { type: 'VisitStarted', step: 'ship', visit: 1, edges }])).toEqual([
    'ship@1 started, but ask has started again since it followed its edge',
    'ship@1 started, but ask, which led to it, has started again',
    'ship@1 started, but build, which led to it, has started again',
    'ship@1 started, but ask ended as Rejected, and none of its handlers led here',
  ]);
});

test.each([
  ['UpstreamRejected', /ask was rejected.*no edge came by way of the steps that handle the rejection of ask/],
  ['Outdated', /The edge from ask was withdrawn, because build started again/],
  ['UpstreamFailed', /exit_code != 1.* is true for a success too, and does not read `reason`/],
])('why explains a step that was skipped as %s', async (reason, text) => {
  const { spec, steps } = CASES.find(({ skipped }) => skipped?.ship === reason);
  expect(JSON.stringify(explainStep((await play(spec, steps)).events, 'ship'))).toMatch(text);
});
