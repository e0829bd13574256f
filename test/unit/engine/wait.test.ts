import { afterEach, expect, test, vi } from 'vitest';
import { likelyNext } from '../../../src/engine/lookahead.ts';
import { fold } from '../../../src/engine/state.ts';
import { projectStatus } from '../../../src/engine/status.ts';
import { replay } from '../../../src/simulation/replay.ts';
import { checkWorkflow, formatProblem } from '../../../src/validation/index.ts';
import { requireScript } from '../../../src/views/attempts.ts';
import { workflowPicture } from '../../../src/views/graph/picture.ts';
import { textOf } from '../../../src/views/line.ts';
import { Progress } from '../../../src/views/text/progress.ts';
import { explainStep } from '../../../src/views/why/explain.ts';
import { ofType, play, sandbox } from './support.ts';

const around = (wait, fields = {}, rest = {}) => ({
  steps: [
    { name: 'build', script: 'true', next: ['soak'] },
    { name: 'soak', wait, next: ['ship'], ...fields },
    { name: 'ship', script: 'true' },
  ],
  ...rest,
});

afterEach(() => vi.restoreAllMocks());

test.each([
  [{ secs: 600 }, 601],
  [{ secs: 0 }, 1],
  [{ secs: '{{ steps.build.stdout }}' }, 91],
  [{ until: '2030-01-01T01:00:00Z' }, 3600],
  [{ until: '2030-01-01T03:00:00.5+01:00' }, 7200.5],
  [{ until: '{{ steps.build.stderr }}' }, 60],
  [{ until: '2020-01-01t00:00:00z' }, 1],
])('after a wait of %j the next step starts at second %d', async (wait, second) => {
  vi.spyOn(Date, 'now').mockReturnValue(Date.parse('2030-01-01T00:00:00Z'));
  const spec = around(wait);
  expect(checkWorkflow(spec, {})).toEqual({ errors: [], warnings: [] });
  const run = await play(spec, { build: [{ stdout: '90\n', stderr: '2030-01-01 00:01:00+00:00\n' }] });
  expect(run).toMatchObject({ phase: 'Succeeded', started: { soak: [1], ship: [second] } });
  expect(ofType(run.events, 'AttemptQueued').map(({ step }) => step)).toEqual(['build', 'ship']);
  expect((await replay(run.events, { sandbox, readStream: async () => '' })).divergence).toBeUndefined();
});

test.each([
  [{}, {}, /wait: A wait has one of "secs" and "until"/],
  [{ secs: 1, until: '2030-01-01T00:00:00Z' }, {}, /one of "secs" and "until"/],
  [600, {}, /Write wait: \{ secs: /],
  [{ secs: '10m' }, {}, /wait.secs: .*600/],
  [{ secs: -1 }, {}, /wait.secs: /],
  [{ secs: '{{ args.soak }}' }, {}, /wait.secs: .*soak/],
  [{ until: 'tomorrow' }, {}, /wait.until: "tomorrow" is not an RFC 3339 time/],
  [{ until: '2030-01-01T09:00:00' }, {}, /a time and its zone/],
  [{ until: '2030-02-30T09:00:00Z' }, {}, /not an RFC 3339 time/],
  [{ secs: 1 }, { image: 'node:24' }, /A wait runs nothing, so "image" has no effect/],
  [{ secs: 1 }, { timeoutSecs: 5 }, /A wait ends by itself/],
  [{ secs: 1 }, { script: 'true' }, /only one of "script", "wait"/],
])('a wait of %j with %j is refused', (wait, fields, message) => {
  expect(checkWorkflow(around(wait, fields), {}).errors.map(formatProblem)).toEqual([expect.stringMatching(message)]);
});

test.each([{ secs: '{{ steps.build.stdout }}' }, { until: '{{ steps.build.stdout }}' }])(
  'a template in %j that gives no time fails the step, and names the field',
  async (wait) => {
    const { reason, message } = await play(around(wait), { build: [{ stdout: 'soon' }] });
    expect([reason, message]).toEqual(['TemplateError', expect.stringMatching(/^soak: wait\.\w+: "soon" is not/)]);
  },
);

test("a cancel and the Run's timeout end a wait at once, and one with alwaysRun is sat out", async () => {
  const endOf = ({ events }) => events.at(-1).at / 1000;
  expect(endOf(await play(around({ secs: 600 }), {}, 5))).toBe(5);
  expect(await play(around({ secs: 600 }, {}, { timeoutSecs: 9 }))).toMatchObject({ reason: 'TimedOut' });
  expect(endOf(await play(around({ secs: 600 }, { alwaysRun: true }), {}, 5))).toBe(601);
});

test('each visit of a loop waits anew', async () => {
  const spec = around({ secs: 10 }, {}, { edges: [{ from: 'ship', to: 'soak', condition: { script: 'visit < 3' } }] });
  expect((await play(spec)).started).toMatchObject({ soak: [1, 12, 23], ship: [11, 22, 33] });
});

test('a wait under a lease counts from the grant', async () => {
  const { events } = await play(around({ secs: 10 }, { leases: [{ resource: 'staging' }] }));
  const granted = events.findIndex(({ type }) => type === 'LeasesGranted');
  const state = fold([...events.slice(0, granted), { ...events[granted], at: 50_000 }]);
  expect(projectStatus(state).message).toBe('soak: Waiting until 1970-01-01T00:01:00.000Z.');
});

test('a Run at a wait says until when, and wants no Pod', async () => {
  const { events } = await play(around({ secs: 600 }));
  const waiting = events.filter(({ at }) => at <= 1000);
  const message = 'Waiting until 1970-01-01T00:10:01.000Z.';
  expect(projectStatus(fold(waiting))).toMatchObject({
    phase: 'Waiting',
    reason: 'Timer',
    message: `soak: ${message}`,
  });
  expect(likelyNext(fold(waiting))).toEqual([]);
  expect(explainStep(waiting, 'soak').causes.at(-1)).toEqual({ text: message });
  const progress = new Progress();
  expect(
    waiting
      .flatMap((event) => progress.lines(event))
      .map(textOf)
      .at(-1),
  ).toContain('soak waits for 600 s');
  expect(workflowPicture('', around({ secs: 1 })).steps[1].facts).toEqual(['wait']);
  expect(() => requireScript(events, { step: 'soak' })).toThrow('"soak" is a wait, and so has no logs.');
});

test('a scenario cannot script a wait', () =>
  expect(play(around({ secs: 1 }), { soak: [{ exitCode: 1 }] })).rejects.toThrow('ends by itself'));
