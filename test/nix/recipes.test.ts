import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadWorkflow } from '../../src/cli/manifests/load.ts';
import { projectRoot } from '../../src/dev/places.ts';
import { simulate } from '../../src/simulation/simulate.ts';
import { runOnHost, sandbox, shop } from './host.ts';
import { recipes, verdict } from './recipes.ts';
import { flakeOf, repository, sluice } from './support.ts';

const [ACK, NACK] = [verdict('ACK'), verdict('NACK', 'It has\nno "test".')];
const exits = (...codes) => codes.map((exitCode) => ({ exitCode }));
const ENDS = { output: { base: 'b', commit: 'c' } };

async function routeOf(name, args, steps, cancelAt = undefined) {
  const scenario = { arguments: args, steps: { submit: [ENDS], review: [{ output: ACK }], ...steps } };
  const { phase, events } = await simulate(recipes[name], scenario, sandbox, cancelAt);
  expect(events.filter(({ type }) => type === 'RenderFailed')).toEqual([]);
  const visits = events.filter(({ type }) => type === 'VisitStarted').map(({ step }) => step);
  return `${visits.join(' ')}: ${phase}`;
}

test('the recipes pass lint without a warning, also with a toolchain', async () => {
  const toolchain = 'toolchain = { image = "node:24"; network = "open"; env.CI = "1"; };';
  const own = ['land-feature', 'implement-ticket'].map(
    (name) => `${name} = import ./examples/recipes/${name} (import ./nix) { ${toolchain} };`,
  );
  const { dir } = await repository('recipes', flakeOf(own.join('\n')), ['nix', 'examples/recipes']);
  for (const flake of [dir, join(dir, 'examples/recipes')]) {
    const { stdout, stderr } = await sluice(['lint', flake]);
    expect(stdout + stderr).toMatch(/[23] Workflows and 0 Runs: 0 errors, 0 warnings/);
  }
});

describe('committee', () => {
  const args = { repo: 'shop', task: 'Add figs', implementer: 'h#i', trainee: 'h#t', reviewers: ['h#1', 'h#2', 'h#3'] };
  const work = { implement: ['echo figs >stock'], revise: ['commit test figs'], train: ['echo dates >stock'] };
  const meet = (place, acts, more = {}, experiences = []) =>
    runOnHost(recipes.committee, place, { ...args, ...more }, { ...work, ...acts }, experiences);

  test('is the same in YAML and in Nix', async () => {
    expect((await loadWorkflow(join(projectRoot, 'examples/committee.yaml'))).spec).toEqual(recipes.committee);
  });

  test('has the implementer and the trainee work at the same time', async () => {
    const steps = { train: [{ secs: 60 }], submit: [ENDS], review: [{ output: ACK }] };
    const { started } = await simulate(recipes.committee, { arguments: args, steps }, sandbox);
    expect(started).toMatchObject({ implement: [0], train: [0], submit: [61] });
  });

  test("sends a NACK back with its reasons, and delivers only the implementer's work", async () => {
    const place = shop();
    const review = [
      [ACK, NACK, 'crash'],
      [ACK, { ...ACK, trainee_score: 2 }, 'crash'],
    ];
    const run = await meet(place, { review }, {}, [{ text: 'Stock is sorted.' }]);
    expect(run.route, run.story).toBe('implement train collect submit review tally revise submit review tally deliver');
    expect(run.prompts.revise).toMatch(/- Stock is sorted\..*h#2: NACK, 3\/10\n.*NACK of h#2:\nIt has\nno "test"\./s);
    expect(run.prompts.review).toMatch(/<change>.*\+figs.*<trainee>.*\+dates/s);
    expect(run.outputs.reviews).toMatch(/^2 ACK and 0 NACK.*The trainee: 2\/10.*h#3 gave no verdict/s);
    expect(run.posted).toEqual(['A reviewer sent work back: It has no "test".']);
    expect(place.sh('git show committee/run-1:stock committee/run-1:test main:stock')).toBe('figs\nfigs\npears');
  });

  test.each([
    ['Succeeded', 'a NACK is outvoted', { review: [[ACK, NACK, ACK]] }, {}, 'tally deliver'],
    ['Succeeded', 'the trainee crashes', { train: ['crash'] }, {}, 'tally deliver'],
    ['Succeeded', 'the trainee writes too much to show', { train: ['seq 100000 >stock'] }, {}, 'tally deliver'],
    ['Succeeded', 'the trainee wrecks its clone', { train: ['rm -rf .git'] }, {}, 'tally deliver'],
    ['Failed', 'too few answer', { review: [[ACK, 'crash', 'crash']] }, {}, 'collect submit review tally'],
    [
      'Failed',
      'the rounds run out',
      { review: [NACK] },
      { rounds: 2 },
      'train collect submit review tally revise submit review tally',
    ],
    ['Failed', 'nothing was done', { implement: ['true'] }, {}, 'submit'],
    ['Failed', 'the implementer crashes', { implement: ['crash'] }, {}, 'train collect'],
    ['Failed', 'the quorum is 0', {}, { quorum: 0 }, 'submit'],
    ['Failed', 'the branch exists', {}, { branch: 'main' }, 'deliver'],
  ])('has %s when %s', async (phase, _, acts, more, end) => {
    const place = shop();
    const run = await meet(place, acts, more);
    expect([run.phase, run.route], run.story).toEqual([phase, expect.stringMatching(`${end}$`)]);
    expect(place.sh('git rev-list --count --all')).toBe(phase === 'Succeeded' ? '2' : '1');
  });
});

describe('land-feature', () => {
  const source = { claim: 'repos', path: '/srv/repos' };
  const args = { 'source-repo': source, 'feature-branch': 'a', agent: 'h#m', reviewers: 'h#r' };
  const given = { preflight: [{ output: { tips: ['a'] } }], merge: [ENDS], 'catch-up': [ENDS] };
  const ROUND = 'verify submit review tally';
  const ASK = `${ROUND} offer approve`;
  const moved = [{ exitCode: 3 }, ENDS];

  test.each([
    [{}, `${ASK} merge report: Succeeded`],
    [{ aggregate: exits(1) }, 'report: Failed'],
    [{ verify: exits(4) }, `${'verify fixup '.repeat(3)}verify report: Failed`],
    [{ verify: exits(4), fixup: exits(1) }, 'verify fixup report: Failed'],
    [{ verify: [{ exitCode: 124, reason: 'TimedOut' }] }, 'verify report: Failed'],
    [{ tally: exits(3, 0), verify: exits(0, 4, 0) }, `${ROUND} revise verify fixup ${ASK} merge report: Succeeded`],
    [{ tally: exits(3) }, `${ROUND} revise ${ROUND} revise ${ROUND} report: Failed`],
    [{ tally: exits(3), revise: exits(1) }, `${ROUND} revise report: Failed`],
    [{ tally: exits(1) }, `${ROUND} report: Failed`],
    [{ approve: exits(1) }, `${ASK} report: Failed`],
    [{ approve: [{ input: { option: 'revise' } }, {}] }, `${ASK} revise ${ASK} merge report: Succeeded`],
    [{ merge: [{ exitCode: 75, reason: 'LeaseTimeout' }] }, `${ASK} merge report: Failed`],
    [{ merge: moved, 'catch-up': exits(4), approve: exits(0, 1) }, `${ASK} merge catch-up ${ASK} report: Failed`],
  ])('%j', async (steps, route) => {
    expect(await routeOf('land-feature', args, { ...given, ...steps })).toBe(`preflight aggregate ${route}`);
  });

  test('reports after a cancel', async () => {
    const route = await routeOf('land-feature', args, { ...given, approve: [{ secs: 100 }] }, 50);
    expect(route).toBe(`preflight aggregate ${ASK} report: Cancelled`);
  });
});

describe('implement-ticket', () => {
  const args = { url: '/mnt/repo', title: 'Add figs', agent: 'h#m', stronger: 'h#big', reviewers: 'h#r' };
  const REVIEW = 'check submit review tally';
  const SHIP = `${REVIEW} approve ship: Succeeded`;
  const stuck = (verdict) => [{ attempts: [{ exitCode: 124, reason: 'TimedOut', verdict }, {}] }];

  test.each([
    [{}, `implement ${SHIP}`],
    [{ implement: stuck({ action: 'escalate-model', reasoning: 'r', tier: 'h#big' }) }, `implement ${SHIP}`],
    [{ implement: stuck({ action: 'abandon-human', reasoning: 'r' }) }, 'implement: Failed'],
    [{ check: exits(4, 4, 0) }, `implement check fix check fix ${SHIP}`],
    [{ check: exits(4) }, `implement ${'check fix '.repeat(6)}check: Failed`],
    [{ tally: exits(3, 0) }, `implement ${REVIEW} fix ${SHIP}`],
    [{ tally: exits(3) }, `implement ${REVIEW} fix ${REVIEW} fix ${REVIEW}: Failed`],
    [{ approve: exits(1) }, `implement ${REVIEW} approve: Failed`],
    [{ approve: [{ input: { option: 'revise' } }, {}] }, `implement ${REVIEW} approve fix ${SHIP}`],
  ])('%j', async (steps, route) => {
    expect(await routeOf('implement-ticket', args, steps)).toBe(`plan ${route}`);
  });

  test("shows the reviewers the change, whatever the checkout's settings and attributes say", async () => {
    const place = shop();
    const settings = `git config filter.x.clean 'touch "$HOME/ran"; echo pears'; git config core.fsmonitor 'touch "$HOME/ran"'`;
    const implement = [`echo figs >stock; echo '* -diff filter=x' >.gitattributes; ${settings}`];
    const run = await runOnHost(recipes['implement-ticket'], place, args, { implement });
    expect(run.prompts.review, run.story).toContain('-pears\n+figs');
    expect(place.sh('git show sluice/run-1:stock; ls "$HOME" | grep -x ran || true')).toBe('figs');
  });

  test("ships the reviewed commit, whatever the checkout's hooks and remote say", async () => {
    const place = shop();
    const hook = '.git/hooks/pre-push';
    const implement = [`echo figs >stock; echo 'exit 1' >${hook}; chmod +x ${hook}; git remote set-url origin /gone`];
    const run = await runOnHost(recipes['implement-ticket'], place, { ...args, branch: "fig's/$x" }, { implement });
    expect(run.phase, run.story).toBe('Succeeded');
    expect(place.sh(`git log -1 --format='%H %s' "fig's/\\$x"`)).toBe(`${run.outputs.commit} Add figs`);
  });

  test('does not review work whose lint fails before a pipe', async () => {
    const acts = { implement: ['touch broken'] };
    const run = await runOnHost(recipes['implement-ticket'], shop(), { ...args, lint: './check | cat' }, acts);
    expect([run.phase, run.route], run.story).toEqual(['Failed', expect.not.stringContaining('submit')]);
  });

  test('does not push to a branch that exists', async () => {
    const place = shop('git branch taken');
    const acts = { implement: ['echo figs >stock'] };
    const run = await runOnHost(recipes['implement-ticket'], place, { ...args, branch: 'taken' }, acts);
    expect([run.phase, run.logs.ship]).toEqual(['Failed', expect.stringContaining('stale info')]);
    expect(place.sh('git rev-list --count --all')).toBe('1');
  });
});
