import { describe, expect, test } from 'vitest';
import { runOnHost, shop } from './host.ts';
import { recipes, verdict } from './recipes.ts';

const branch = (name, work) => `git switch -q -c ${name} main; ${work}; git switch -q main;`;
const A = branch('a', 'commit a 1');
const DIVERGED = `${A} ${branch('b', 'commit b 1')} commit later 1;`;
const STRAIGHT = 'preflight aggregate verify submit review tally offer approve merge report';

function attempt(place, args = {}, acts = {}) {
  const source = { 'source-repo': { claim: 'repos', path: '/srv/repos' }, folder: 'shop' };
  const given = { ...source, 'feature-branch': ['a'], agent: 'h#m', reviewers: ['h#r'], ...args };
  return runOnHost(recipes['land-feature'], place, given, acts);
}

async function land(place, args = {}, acts = {}) {
  const run = await attempt(place, args, acts);
  expect(run.phase, run.story).toBe('Succeeded');
  expect(run.outputs.commit).toBe(place.sh('git rev-parse refs/heads/main'));
  expect(run.logs.report).toMatch(/^Landed /);
  return run;
}

const merges = (place) => Number(place.sh('git rev-list --count --merges main'));
const STATE = 'git for-each-ref; git status --porcelain; git diff; git stash list';

describe('rebase', () => {
  test.each([
    ['auto', '', 0],
    ['auto', 'git update-ref refs/remotes/origin/b b', 1],
    ['always', 'git update-ref refs/remotes/origin/b b', 0],
    ['never', '', 2],
  ])('%s, after %j, makes %i merges and leaves the branches alone', async (rebase, setup, count) => {
    const place = shop(DIVERGED + setup);
    const before = place.sh('git rev-parse a b');
    const { route } = await land(place, { rebase, 'feature-branch': ['a', 'b'] });
    expect(route).toBe(STRAIGHT);
    expect(merges(place)).toBe(count);
    expect(place.sh('git rev-parse a b')).toBe(before);
    expect(place.sh('cat a b later; git status --porcelain; git branch --list "lf-*"')).toBe('1\n1\n1');
  });

  test('managed moves the branches too, except one with newer work', async () => {
    const place = shop(
      `${DIVERGED} ${branch('c', 'commit c 1')} git worktree add -q ../a a; git worktree add -q ../c c`,
    );
    const args = { rebase: 'managed', 'feature-branch': ['a', 'b', 'c'] };
    const { logs, outputs } = await land(place, args, { approve: ['cd ../c; commit c 2'] });
    expect(merges(place)).toBe(0);
    expect(place.sh('git rev-parse a b').split('\n')).toEqual([outputs.commit, outputs.commit]);
    expect(place.sh('git -C ../a status --porcelain; cat ../a/later c ../c/c')).toBe('1\n1\n2');
    expect(logs.report).toContain('c has newer work');
  });
});

test.each(['always', 'never'])('with rebase %s, an agent resolves each conflict', async (rebase) => {
  const place = shop(`${branch('a', 'commit stock apples')} ${branch('b', 'commit stock figs')} commit stock plums`);
  const acts = { resolve: ['echo plums apples >stock', 'echo plums apples figs >stock'] };
  const { route, prompts } = await land(place, { rebase, 'feature-branch': ['a', 'b'] }, acts);
  expect(route).toContain('aggregate resolve aggregate resolve aggregate verify');
  expect(prompts.resolve).toMatch(/Adding b.*both modified: +stock/s);
  expect(place.sh('cat stock')).toBe('plums apples figs');
  expect(merges(place)).toBe(rebase === 'never' ? 2 : 0);
});

test("a conflict may be resolved in the target's favour", async () => {
  const place = shop(`${branch('a', 'commit stock apples; commit a 1')} commit stock plums`);
  await land(place, {}, { resolve: ['echo plums >stock'] });
  expect(place.sh('cat stock a')).toBe('plums\n1');
});

test.each(['true', 'echo wrecked >.git/index'])('conflict markers never land, after %j', async (work) => {
  const place = shop(`${branch('a', 'commit stock apples')} commit stock plums`);
  const before = place.sh(STATE);
  const { route, logs } = await attempt(place, {}, { resolve: [work] });
  expect(route).toBe('preflight aggregate resolve report');
  expect(logs.report).toContain('resolve failed: CheckFailed');
  expect(place.sh(STATE)).toBe(before);
});

test('fixes and revisions land, and what the check builds does not', async () => {
  const place = shop(branch('a', 'commit broken 1; commit a 1'));
  const acts = {
    fixup: ['rm broken'],
    review: [verdict('NACK', 'No docs.'), verdict('ACK')],
    revise: ['echo 1 >docs'],
  };
  const { route, prompts } = await land(place, { check: 'touch built; ./check' }, acts);
  expect(route).toContain('verify fixup verify submit review tally revise verify submit review tally offer');
  expect(prompts.fixup).toContain('broken\nThe check exited with 1.');
  expect(prompts.revise).toContain('No docs.');
  expect(place.sh('git ls-files')).toBe('a\ncheck\ndocs\nstock');
});

test.each(['./check | cat', './check; true'])('the check %j fails when its first command does', async (check) => {
  const place = shop(branch('a', 'commit broken 1; commit a 1; echo "test ! -e broken" >check; git commit -qam Check'));
  const { route } = await land(place, { check }, { fixup: ['rm broken'] });
  expect(route).toContain('verify fixup verify submit');
});

test('the gate shows every vote first, then the objections, and nothing is cut off', async () => {
  const [praise, objection] = ['Good. '.repeat(1300), `${'Bad. '.repeat(1500)}It loses data.`];
  const review = [[verdict('ACK', praise), verdict('ACK', praise), verdict('NACK', objection)]];
  const { shown } = await land(shop(A), { reviewers: ['h#1', 'h#2', 'h#3'] }, { review });
  expect(shown.approve[1].text.trim()).toBe(
    [
      '2 ACK and 1 NACK; the quorum is 2.\nh#1: ACK, 9/10\nh#2: ACK, 9/10\nh#3: NACK, 3/10',
      `The reasons for the NACK of h#3:\n${objection}`,
      `The reasons for the ACK of h#1:\n${praise}`,
      `The reasons for the ACK of h#2:\n${praise}`,
    ]
      .join('\n\n')
      .trim(),
  );
});

test('a rejection leaves the branch and the target as they were', async () => {
  const place = shop(A);
  const before = place.sh('git rev-parse main a');
  expect((await attempt(place, { rebase: 'managed' }, { approve: ['reject'] })).phase).toBe('Failed');
  expect(place.sh('git rev-parse main a')).toBe(before);
});

describe('when the target moves while the gate is open', () => {
  test.each(['auto', 'never'])('rebase %s follows it, without asking again', async (rebase) => {
    const place = shop(A);
    const { route } = await land(place, { rebase }, { approve: ['commit other 1'] });
    expect(route).toContain('approve merge catch-up merge report');
    expect(place.sh('cat a other')).toBe('1\n1');
    expect(merges(place)).toBe(rebase === 'never' ? 1 : 0);
  });

  test.each([
    ['commit a 2', 'resolve aggregate verify'],
    ['commit broken 1', 'verify fixup verify'],
  ])('after %j, the mended work is reviewed and approved again', async (work, way) => {
    const place = shop(A);
    const { route } = await land(place, {}, { approve: [work, ''], resolve: ['echo 3 >a'], fixup: ['rm broken'] });
    expect(route).toContain(`merge catch-up ${way} submit review tally offer approve merge report`);
  });

  test('to the very same work, nothing is added', async () => {
    const place = shop(A);
    await land(place, {}, { approve: ['git merge -q a'] });
    expect(place.sh('git rev-list --count main')).toBe('2');
  });

  test('backwards, the dropped commit is not brought back', async () => {
    const place = shop(`${A} commit leak 1`);
    const { phase, logs } = await attempt(place, {}, { approve: ['git reset -q --hard HEAD~'] });
    expect([phase, logs.report]).toEqual(['Failed', expect.stringContaining('has been rewritten')]);
    expect(place.sh('git ls-files')).toBe('check\nstock');
  });
});

describe('uncommitted work', () => {
  test('keep lands around it', async () => {
    const place = shop(`${A} git worktree add -q ../a a; echo mine | tee stock notes ../a/a`);
    await land(place, { dirty: 'keep', rebase: 'managed' });
    expect(place.sh('cat a stock notes ../a/a')).toBe('1\nmine\nmine\nmine');
  });

  test('stash sets it aside when it is in the way', async () => {
    const place = shop(`${branch('a', 'commit a 1; commit stock apples')} echo mine | tee stock a`);
    const { logs } = await land(place, { dirty: 'stash' });
    expect(logs.report).toContain(`git stash apply ${place.sh('git rev-parse stash')}`);
    expect(place.sh('cat stock; git show stash:stock stash^3:a')).toBe('apples\nmine\nmine');
  });

  test.each([
    ['refuse', 'echo mine >a'],
    ['keep', 'echo mine >a'],
    ['stash', 'echo a >.git/info/exclude; echo mine >a'],
  ])('with %s, it survives %j at the gate', async (dirty, work) => {
    const place = shop(A);
    const { phase, logs } = await attempt(place, { dirty }, { approve: [work] });
    expect([phase, logs.report]).toEqual(['Failed', expect.stringContaining('merge failed')]);
    expect(place.sh('cat a; git rev-list --count main')).toBe('mine\n1');
  });
});

test.each([
  ['There is no branch nope', '', { 'feature-branch': ['a', 'nope'] }],
  ['There is no branch v1', 'git tag v1', { 'base-ref': 'v1' }],
  ['nothing to land', 'git merge -q a', {}],
  ['shares no history', 'git switch -q --orphan z; commit z 1; git switch -q main', { 'feature-branch': 'z' }],
  ['main cannot be written', 'touch .git/refs/heads/main.lock', {}],
  ['lf-aggregate/main/a cannot be written', 'git branch lf-aggregate', {}],
  ["has someone's commits", 'git branch lf-aggregate/main/a a', {}],
  ['cannot also be', '', { 'aggregate-branch': 'main' }],
  ['shop has uncommitted work', 'touch notes', {}],
  ['has uncommitted work on a', 'git worktree add -q ../a a; touch ../a/notes', {}],
  ['has uncommitted work on a', 'git worktree add -q ../a a; echo wrecked >.git/worktrees/a/index', {}],
  ['a changes these files', 'echo mine >a', { dirty: 'keep' }],
  ['not writable within', 'git switch -q a; git worktree add -q ../m main; rm -r ../m', {}],
  ['is being rebased', 'commit a 2; git rebase a || true', {}],
  ['there is a MERGE_HEAD', 'commit a 2; git merge a || true', { dirty: 'stash' }],
  ['The quorum has to be', '', { quorum: 2 }],
])('preflight stops with %j, and changes nothing', async (message, setup, args) => {
  const place = shop(A + setup);
  const before = place.sh(STATE);
  const { route, logs } = await attempt(place, args);
  expect(route).toBe('preflight report');
  expect(logs.report).toContain(message);
  expect(place.sh(STATE)).toBe(before);
});

test('awkward names are only names, also in a bare repository', async () => {
  const names = ['-f', `$(touch$IFS"x");'\`id\`&{{y}}`, 'stock', 'café/日本', 'landing'];
  const place = shop();
  for (const [at, name] of names.entries()) {
    place.sh(`git switch -q --detach main; commit file${at} 1`);
    place.exec('git update-ref "refs/heads/$N" HEAD; git update-ref "refs/tags/$N" main', { env: { N: name } });
  }
  place.sh('git switch -q main; git clone -q --bare . ../bare.git');
  const run = await attempt(place, { folder: 'bare.git', 'feature-branch': names, rebase: 'managed' });
  expect(run.phase, run.story).toBe('Succeeded');
  const bare = (command) => place.sh(`git -C ../bare.git ${command}`).split('\n');
  expect(bare('ls-tree --name-only main')).toEqual(['check', ...names.map((_, at) => `file${at}`), 'stock']);
  expect(new Set(bare('for-each-ref --format="%(objectname)" refs/heads'))).toEqual(new Set([run.outputs.commit]));
});
