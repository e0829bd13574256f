import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { simulate } from '../../src/simulation/simulate.ts';
import { violationsOf } from '../unit/engine/guarantee-checker.ts';
import { remembering } from '../unit/engine/support.ts';

const SETTINGS = {
  numRuns: Number(process.env.PROPERTY_RUNS ?? 1000),
};

const FORWARD = {
  script: [undefined, undefined, undefined, 'exit_code == 0', 'exit_code != 0', 'exit_code != 1', 'visit == 1'],
  gate: [undefined, undefined, 'input.acknowledged == true', 'input.acknowledged == false'],
};
const BACK = {
  script: ['exit_code != 0', 'exit_code != 0', 'reason == "PodLost"', 'visit == 1', undefined],
  gate: ['input.acknowledged == false', 'input.acknowledged == false', 'visit == 1'],
};

const rarely = (arbitrary, odds = 5) =>
  fc.oneof({ weight: odds, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });

const result = fc
  .tuple(
    fc.constantFrom({}, {}, {}, { exitCode: 1 }, { exitCode: 1 }, { exitCode: 125, reason: 'PodLost' }),
    fc.constantFrom(1, 1, 2, 3, 7, 20),
  )
  .map(([ending, secs]) => ({ ...ending, secs }));

const step = fc.record({
  isGate: fc.constantFrom(false, false, true),
  alwaysRun: rarely(fc.constant(true), 12),
  join: rarely(fc.constantFrom('all', 'any')),
  timeoutSecs: rarely(fc.constant(10)),
  // True only until a step has failed, or only once one has.
  if: rarely(fc.constantFrom('false', 'run.failures == []', 'run.failures != []'), 8),
  supersedes: rarely(fc.nat(99), 10),
  after: fc.array(fc.tuple(fc.nat(99), fc.nat(99)), { minLength: 1, maxLength: 2 }),
  back: rarely(fc.tuple(fc.nat(99), fc.nat(99)), 1),
  results: fc.array(result, { minLength: 1, maxLength: 3 }),
});

/** Each step follows one or two earlier ones, so all can be reached, and every other one can loop back. */
function runOf(steps) {
  const edge = (from, to, scripts, pick) => {
    const own = scripts[steps[from].isGate ? 'gate' : 'script'];
    const script = own[pick % own.length];
    return { from: `s${from}`, to: `s${to}`, ...(script && { condition: { script } }) };
  };
  const edges = steps.flatMap(({ after, back }, at) => [
    ...(at > 0 ? after.map(([from, pick]) => edge(from % at, at, FORWARD, pick)) : []),
    ...(back ? [edge(at, back[0] % (at + 1), BACK, back[1])] : []),
  ]);
  const spec = {
    entry: ['s0'],
    edges,
    steps: steps.map(({ isGate, supersedes, after, back, results, ...fields }, at) => ({
      name: `s${at}`,
      maxVisits: 4,
      ...fields,
      ...(isGate ? { gate: { question: '?' } } : { script: 'true' }),
      ...(supersedes !== undefined && at > 0 && { supersedes: [`s${supersedes % at}`] }),
    })),
  };
  // A first step that fails would leave little to check.
  const scripted = steps.map(({ results }, at) => [`s${at}`, at === 0 ? [{}] : results]);
  return { spec, scenario: { steps: Object.fromEntries(scripted) } };
}

const runs = fc.array(step, { minLength: 3, maxLength: 8, size: 'max' }).map(runOf);

test('a step starts only on the latest work, past no refusal, and when nothing before it is undecided', async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(runs, async ({ spec, scenario }) => {
      const { events } = await simulate(spec, scenario, remembering);
      for (const { type, reason, edges } of events) {
        for (const kind of [type, reason, ...(edges ?? []).map((edge) => edge.fate)]) seen.add(kind);
      }
      expect(violationsOf(events)).toEqual([]);
    }),
    SETTINGS,
  );
  // The graphs have to get as far as the rules.
  const rules = [
    'EdgesWithdrawn',
    'UpstreamRejected',
    'Outdated',
    'Ignored',
    'VisitSuperseded',
    'TimedOut',
    'StepConditionEvaluated',
  ];
  expect(rules.filter((rule) => !seen.has(rule))).toEqual([]);
});

test('an alwaysRun step runs after an edge into it was followed', () =>
  fc.assert(
    fc.asyncProperty(runs, async ({ spec, scenario }) => {
      const { events } = await simulate(spec, scenario, remembering);
      const isOwed = (name) => spec.steps.some((it) => it.name === name && it.alwaysRun && it.join !== 'all');
      const due = events.flatMap(({ type, edges }) => (type === 'EdgesRouted' ? edges : []));
      const owed = due.filter(({ fate, to }) => fate === 'Followed' && isOwed(to)).map(({ to }) => to);
      const started = events.filter(({ type }) => type === 'VisitStarted').map((event) => event.step);
      expect(owed.filter((name) => !started.includes(name))).toEqual([]);
    }),
    { ...SETTINGS, numRuns: SETTINGS.numRuns / 4 },
  ));
