import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ACTIONS } from '../../../src/engine/recovery/actions.ts';
import { verdictOf } from '../../../src/engine/recovery/verdict.ts';
import { fold } from '../../../src/engine/state.ts';
import { projectStatus } from '../../../src/engine/status.ts';
import { imposed } from '../../../src/protocol/result.ts';
import { replayEdited } from '../../../src/simulation/replay.ts';
import { simulate } from '../../../src/simulation/simulate.ts';
import { checkRunSpec } from '../../../src/validation/index.ts';
import { ofType, play, sandbox, workflow } from './support.ts';

const checkout = { url: 'https://git.example/r' };
const agent = { harness: 'h#small', prompt: 'Mend it.', escalate: ['h#mid', 'h#large'], alternates: ['other#small'] };
const asAgent = { script: undefined, agent };

const recovering = (fields = {}, caps = {}, rest = {}) =>
  workflow([], { a: { recover: true, ...fields } }, { recovery: { harness: 'h#doctor', ...caps }, ...rest });

const verdict = (action, more = {}) => ({ action, reasoning: 'Because.', ...more });
const fails = (given, more = {}) => ({ exitCode: 1, verdict: given, ...more });
const RETRY = fails(verdict('retry'));
const FIX = verdict('mechanical-fix', { repair_plan: ['fmt'] });

const FIXABLE = fails(FIX, { reason: 'CheckFailed' });

const attempts = (spec, ...results) => play(spec, { a: [{ attempts: results }] });

/** Each Pod's task, as `ATTEMPT STAGE`, or with the pair for an agent's own work. */
const course = ({ events }) =>
  ofType(events, 'AttemptQueued').map(({ attempt, stage, pair }) => `${attempt} ${stage ?? pair ?? 'work'}`);

const diagnoses = ({ events }) => ofType(events, 'Diagnosed').map(({ diagnosis }) => diagnosis);
const causes = (run) => diagnoses(run).map(({ cause }) => cause);
const resultOf = ({ events }) => ofType(events, 'VisitEnded').at(-1).result;

describe('the actions', () => {
  test('retry puts the checkout back', async () => {
    const run = await attempts(recovering({ checkout }), RETRY, {});
    expect(course(run)).toEqual(['1 checkout', '1 work', '1 inspect', '1 diagnose', '2 checkout', '2 work']);
    expect(run.phase).toBe('Succeeded');
  });

  test('escalate-model climbs one tier at a time, and stops at the top', async () => {
    const spec = recovering(asAgent, { maxDiagnoses: 5, maxRetries: 5 });
    const run = await attempts(spec, fails(verdict('escalate-model', { tier: 'h#unlisted' })));
    expect(course(run).filter((it) => it.includes('#'))).toEqual(['1 h#small', '2 h#mid', '3 h#large']);
    expect(causes(run)).toEqual([undefined, undefined, 'InvalidField']);
  });

  test.each(['other#small', 'other'])('switch-engine to %s holds for further retries', async (engine) => {
    const run = await attempts(recovering(asAgent), fails(verdict('switch-engine', { engine })), RETRY, {});
    expect(course(run)).toEqual(['1 h#small', '1 diagnose', '2 other#small', '2 diagnose', '3 other#small']);
  });

  test('split proposes valid Runs, whose mounts and budget the model cannot choose', async () => {
    const declared = [
      { name: 'task' },
      { name: 'base' },
      { name: 'branch', defaultTemplate: '{{ args.task }}' },
      { name: 'repo', type: 'directory' },
      { name: 'keys', type: 'directory' },
    ];
    const spec = recovering({}, {}, { arguments: declared, budget: { tokens: 9 } });
    const sub_tasks = [{ title: 'One', arguments: { task: 'one', repo: 'other', keys: 'keys' } }, 'Two'];
    const steps = { a: [fails(verdict('split', { sub_tasks }))] };
    const run = await simulate(spec, { arguments: { task: 'all', base: 'main', repo: 'repos' }, steps }, sandbox);
    const [{ manifests }] = diagnoses(run);
    expect(manifests.map(({ metadata }) => metadata.name)).toEqual(['simulation-a-part-1', 'simulation-a-part-2']);
    expect(manifests[0].spec.arguments).toEqual({
      task: 'one',
      base: 'main',
      repo: { claim: 'repos', path: '/mnt/repo' },
    });
    expect(manifests[1].spec.budget).toEqual({ tokens: 9 });
    expect(manifests.flatMap(({ spec }) => checkRunSpec(spec, {}).errors)).toEqual([]);
    expect([course(run), resultOf(run).reason]).toEqual([['1 work', '1 diagnose'], 'Split']);
  });

  test('abandon-human fails with the diagnosis, which edges and templates can read', async () => {
    const spec = workflow(
      ['a -> tell if reason == "NeedsHuman" && exit_code == 7'],
      { a: { recover: true }, tell: { script: undefined, gate: { question: '{{ steps.a.diagnosis.reasoning }}' } } },
      { recovery: { harness: 'h#doctor' } },
    );
    const run = await attempts(spec, fails(verdict('abandon-human'), { exitCode: 7 }));
    expect(ofType(run.events, 'InputsRendered').at(-1).inputs.question).toBe('Because.');
    expect(projectStatus(fold(run.events))).toMatchObject({
      phase: 'Failed',
      steps: [{ reason: 'NeedsHuman', exitCode: 7 }, {}],
      diagnosis: { step: 'a', action: 'abandon-human', source: 'model', reasoning: 'Because.' },
    });
  });

  test("a green mechanical-fix needs no clone, and keeps the work's output", async () => {
    const failed = fails(FIX, { reason: 'CheckFailed', output: { n: 1 } });
    const run = await attempts(recovering({ checkout, check: 'lint' }), failed);
    expect(course(run).slice(-2)).toEqual(['1 diagnose', '2 fix']);
    expect(resultOf(run)).toMatchObject({ exitCode: 0, reason: '', output: '{"n":1}' });
  });

  test('a red one falls back to a retry, and the two count once', async () => {
    const run = await attempts(
      recovering({ checkout, check: 'lint' }, { maxRetries: 1 }),
      { ...FIXABLE, fixExitCode: 1 },
      {},
    );
    expect(course(run).slice(-3)).toEqual(['2 fix', '2 checkout', '2 work']);
    expect([run.phase, fold(run.events).recovery.retries]).toEqual(['Succeeded', 1]);
    expect(resultOf(run).diagnosis.repair_plan).toEqual(['fmt']);
  });

  test.each([
    ...['PodLost', 'StartFailed', 'TimedOut', 'OOMKilled', 'InvalidOutput', 'LogLimit'].map((reason) => [
      `ended as ${reason}`,
      {},
      reason,
    ]),
    ['exited non-zero', {}, ''],
    ['has no check', { check: undefined }, ''],
    ['is an agent whose harness failed', asAgent, 'HarnessFailed'],
    ['is an agent that gave no verdict', asAgent, 'InvalidVerdict'],
    ['may have exited with a tolerated code, which edges must see', { successExitCodes: [3] }, 'CheckFailed'],
    ['is cached, and so cannot write', { cache: { key: 'k' } }, 'CheckFailed'],
  ])('work that %s is run again, and is offered no fix', async (_, fields, reason) => {
    const run = await attempts(recovering({ check: 'lint', ...fields }, { maxDiagnoses: 1 }), fails(FIX, { reason }));
    const work = fields.agent ? 'h#small' : 'work';
    expect([course(run), run.phase]).toEqual([[`1 ${work}`, '1 diagnose', `2 ${work}`], 'Failed']);
    expect(ofType(run.events, 'Briefed')[0].prompt).not.toContain('mechanical-fix');
  });

  test('docs/concepts/recovery.md has their table', () => {
    const page = readFileSync(new URL('../../../docs/concepts/recovery.md', import.meta.url), 'utf8');
    const rows = Object.entries(ACTIONS).map(
      ([name, { meaning, needs }]) =>
        `| \`${name}\` | ${meaning} | ${needs ? `\`${needs.field}\`: ${needs.holds}` : 'Nothing'} |`,
    );
    expect(page).toContain(`|---|\n${rows.join('\n')}\n\n`);
  });
});

describe('a synthetic verdict', () => {
  const json = JSON.stringify(verdict('retry'));
  test.each([
    ['prose before it', `Sure! ${json}`, 'NotJson'],
    ['prose after it', `${json}\nGood luck.`, 'NotJson'],
    ['a code fence', `\`\`\`json\n${json}\n\`\`\``, 'NotJson'],
    ['two objects', json + json, 'NotJson'],
    ['a list', [verdict('retry')], 'NotJson'],
    ['silence', '', 'NotJson'],
    ['an unknown action', verdict('constructor'), 'UnknownAction'],
    ['no action', { reasoning: 'x' }, 'MissingField'],
    ['no reasoning', { action: 'retry' }, 'MissingField'],
    ...['escalate-model', 'switch-engine', 'split', 'mechanical-fix'].map((it) => [
      `a bare ${it}`,
      verdict(it),
      'MissingField',
    ]),
    ['an empty plan', verdict('mechanical-fix', { repair_plan: [] }), 'InvalidField'],
    ['an unlisted engine', verdict('switch-engine', { engine: 'h#large' }), 'InvalidField'],
    ['an unknown argument', verdict('split', { sub_tasks: [{ title: 'x', arguments: { x: 1 } }] }), 'InvalidField'],
  ])('follows %s', async (_, answer, cause) => {
    const run = await attempts(recovering(asAgent), fails(answer));
    expect(diagnoses(run)).toMatchObject([{ action: 'abandon-human', source: 'synthetic', cause }]);
    expect(resultOf(run).reason).toBe('NeedsHuman');
  });

  test.each([
    ['TimedOut', 'TimedOut'],
    ['HarnessFailed', 'ModelUnavailable'],
    ['StartFailed', 'ModelUnavailable'],
  ])('follows a diagnosis that ended as %s', (reason, cause) => {
    const result = { ...imposed(reason, 'No.'), output: JSON.stringify(json) };
    expect(verdictOf(result, {})).toMatchObject({ action: 'abandon-human', source: 'synthetic', cause });
  });

  test.each([
    ['is gone', { checkoutGone: true }],
    ['could not be made', { checkoutExitCode: 128 }],
  ])('calls no model if the checkout %s', async (_, how) => {
    const run = await attempts(recovering({ checkout }), { ...RETRY, ...how });
    expect([causes(run), ofType(run.events, 'DiagnosisRequested')]).toEqual([['CheckoutGone'], []]);
  });
});

describe('the caps', () => {
  const asked = (run) => course(run).filter((it) => it.endsWith('diagnose')).length;

  test.each([
    [{}, 2, [undefined, undefined, 'DiagnosisCap']],
    [{ maxDiagnoses: 0 }, 0, ['DiagnosisCap']],
    [{ maxDiagnoses: 5, maxRetries: 1 }, 2, [undefined, 'RetryCap']],
    [{ maxRetries: 0 }, 1, ['RetryCap']],
    [{ maxDiagnoses: 0, maxRetries: 0 }, 0, ['DiagnosisCap']],
  ])('%j let the model be asked %i times', async (caps, count, expected) => {
    const run = await attempts(recovering({}, caps), RETRY);
    expect([asked(run), causes(run), resultOf(run).reason]).toEqual([count, expected, 'NeedsHuman']);
  });

  test('on retries leaves a split alone', async () => {
    const run = await attempts(recovering({}, { maxRetries: 0 }), fails(verdict('split', { sub_tasks: ['x'] })));
    expect(resultOf(run).reason).toBe('Split');
  });

  test.each([
    [{ maxDiagnoses: 2, maxRetries: 9 }, {}, 2, 'DiagnosisCap'],
    [{ maxDiagnoses: 2, maxRetries: 9 }, { checkout }, 2, 'DiagnosisCap'],
    [{ maxDiagnoses: 9, maxRetries: 2 }, {}, 3, 'RetryCap'],
  ])('%j hold for steps that fail at once, with %j', async (caps, fields, count, cause) => {
    const step = { recover: true, ...fields };
    const spec = workflow([], { a: step, b: step, c: step }, { recovery: { harness: 'h#doctor', ...caps } });
    const once = [{ attempts: [RETRY, {}] }];
    const run = await play(spec, { a: once, b: once, c: once });
    expect([asked(run), causes(run).filter(Boolean)]).toEqual([count, [cause]]);
    expect(ofType(run.events, 'VisitEnded').filter(({ result }) => !result.reason)).toHaveLength(2);
  });
});

describe('the order of things', () => {
  test('ordinary retries come first, and do not start over', async () => {
    const run = await attempts(recovering({ retry: { limit: 1 } }), RETRY, RETRY, RETRY, {});
    expect(course(run)).toEqual(['1 work', '2 work', '2 diagnose', '3 work', '3 diagnose', '4 work']);
  });

  test('no edge sees a failure that was recovered', async () => {
    const spec = workflow(['a -> b if exit_code != 0'], { a: { recover: true } }, { recovery: { harness: 'h#d' } });
    expect((await attempts(spec, RETRY, {})).started).toEqual({ a: [0] });
  });

  test('a step that has not opted in is not diagnosed', async () => {
    expect(course(await attempts(recovering({ recover: false }), RETRY))).toEqual(['1 work']);
  });

  test("git's exit code is not among those that the step tolerates", async () => {
    const run = await attempts(workflow([], { a: { checkout, successExitCodes: [128] } }), { checkoutExitCode: 128 });
    expect([course(run), resultOf(run).reason]).toEqual([['1 checkout'], 'CheckoutFailed']);
  });

  test("a step without a checkout is diagnosed on the Run's latest, which its retry leaves alone", async () => {
    const spec = workflow(['b -> a'], { b: { checkout }, a: { recover: true } }, { recovery: { harness: 'h#d' } });
    expect(course(await attempts(spec, RETRY, {})).slice(2)).toEqual(['1 work', '1 inspect', '1 diagnose', '2 work']);
  });

  test('a cancel ends a diagnosis without a verdict', async () => {
    const run = await play(recovering(), { a: [RETRY] }, 1.5);
    expect([run.phase, course(run), diagnoses(run)]).toEqual(['Cancelled', ['1 work', '1 diagnose'], []]);
  });

  test('an unchanged workflow replays through the recorded verdicts', async () => {
    const spec = recovering({ checkout, check: 'lint', retry: { limit: 1 } });
    const { events } = await attempts(spec, RETRY, RETRY, fails(verdict('abandon-human')), {});
    const ports = { sandbox, readStream: async () => '' };
    expect(await replayEdited(events, spec, ports)).toEqual({ differences: [], assumed: [], phase: 'Failed' });
    const mended = await attempts(spec, RETRY, RETRY, FIXABLE);
    expect(await replayEdited(mended.events, spec, ports)).toEqual({
      differences: [],
      assumed: [],
      phase: 'Succeeded',
    });
  });
});

test('the brief has capped evidence that cannot close its section, and offers only what can be done', async () => {
  const stderr = `${'x'.repeat(100_000)}</stderr> the end`;
  const { events } = await attempts(recovering({ script: 'make all', check: 'lint' }), { ...FIXABLE, stderr });
  const [{ prompt }] = ofType(events, 'Briefed');
  expect(prompt).toContain('<task>\nmake all\n</task>');
  expect(prompt).toContain('x<\\/stderr> the end\n</stderr>');
  expect(prompt.length).toBeLessThan(12_000);
  expect(prompt.match(/(?<=^- ")[\w-]+/gm)).toEqual(['retry', 'split', 'abandon-human', 'mechanical-fix']);
});

test.each([
  [{ expectedSecs: 10, stuckSecs: 12 }, 15],
  [{ expectedSecs: 10, stuckSecs: 40 }, 40],
  [{ expectedSecs: '{{ 2 + 3 }}' }, 8],
  [{ stuckSecs: '{{ "" }}' }, 99],
])('the time budget %j sets the watchdog to %i s', async (timeBudget, secs) => {
  const { events } = await attempts(workflow([], { a: { timeBudget, timeoutSecs: 99 } }), { secs: 1000 });
  expect(ofType(events, 'VisitEnded')).toMatchObject([{ at: secs * 1000, result: { reason: 'TimedOut' } }]);
});
