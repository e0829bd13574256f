import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll, expect, test } from 'vitest';
import { CHECKOUT_SCRIPT, inspectScript } from '../../../src/pods/checkout.ts';
import { runScript } from '../runner/operator.ts';

const root = mkdtempSync(`${tmpdir()}/sluice-checkout-`);
afterAll(() => rmSync(root, { recursive: true }), 120_000);

const env = { PATH: process.env.PATH, HOME: root, TMPDIR: root, GIT_CONFIG_NOSYSTEM: '1' };
const sh = (cwd, script) => execFileSync('sh', ['-ec', script], { cwd, env, encoding: 'utf8' }).trim();

const origin = `${root}/the origin`;
mkdirSync(origin);
sh(
  origin,
  `git config --global user.name Test; git config --global user.email test@localhost
  git init -qb main; echo one >file; git add .; git commit -qm one; git tag v1
  git checkout -qb side; echo side >file; git commit -qam side
  git checkout -q --detach; echo pull >file; git commit -qam pull; git update-ref refs/pull/1/head HEAD
  git checkout -q main; echo two >file; git commit -qam two
  for name in stable deadbeef docs/file $(git rev-parse v1); do git update-ref refs/heads/$name side; done
  git tag stable v1; git tag side-tag side; git update-ref refs/tags/main v1`,
);

const fresh = () => `${mkdtempSync(`${root}/workspace-`)}/the repo`;
const workspaceOf = (path) => /.*\/workspace-\w+/.exec(path)[0];
const savedOf = (path, kind) => `${workspaceOf(path)}/.sluice-checkouts/${kind}/key`;

function run(script, path, { url = origin, ...rest } = {}) {
  const cwd = workspaceOf(path);
  const given = Object.entries({ url, path, key: 'key', ...rest }).map(([name, value]) => [
    `CHECKOUT_${name.toUpperCase()}`,
    value,
  ]);
  const variables = { ...env, ...Object.fromEntries(given), SLUICE_OUTPUT: `${cwd}.output` };
  return spawnSync('bash', ['--posix', '-eo', 'pipefail', '-c', script], { cwd, encoding: 'utf8', env: variables });
}

const outputOf = (path) => JSON.parse(readFileSync(`${workspaceOf(path)}.output`, 'utf8'));

function cloned(options = {}, path = fresh()) {
  const { status, stderr } = run(CHECKOUT_SCRIPT, path, options);
  expect(status, stderr).toBe(0);
  return path;
}

const inspect = (path, chars = 1000) => run(inspectScript(66, chars), path);

test.each([
  ['nothing', '', 'two'],
  ['a branch', 'side', 'side'],
  ['a tag', 'v1', 'one'],
  ['a commit', sh(origin, 'git rev-parse --short v1'), 'one'],
  ['the branch, not the tag of its name', 'stable', 'side'],
  ['the default branch, not the tag of its name', 'main', 'two'],
  ['that tag, by its full name', 'refs/tags/stable', 'one'],
  ['that branch, by its full name', 'refs/heads/stable', 'side'],
  ["that branch's parent", 'stable~1', 'one'],
  ['a branch that looks like a short hash', 'deadbeef', 'side'],
  ['a branch that looks like a path', 'docs/file', 'side'],
  ['a full hash, not the branch of its name', sh(origin, 'git rev-parse v1'), 'one'],
  ['a commit that a clone leaves out', sh(origin, 'git rev-parse refs/pull/1/head'), 'pull'],
  ['a remote branch', 'origin/side', 'side'],
  ['HEAD', 'HEAD', 'two'],
  ['a ref that a clone leaves out', 'refs/pull/1/head', 'pull'],
])('a checkout starts its branch from %s', (_, ref, content) => {
  const path = cloned({ ref, branch: 'work/$(x)' });
  expect(sh(path, 'cat file; git branch --show-current; git status --porcelain')).toBe(`${content}\nwork/$(x)`);
  expect(outputOf(path)).toEqual({ commit: sh(path, 'git rev-parse HEAD') });
});

test('a runner reports the commit as the output', async (t) => {
  const prepare = (workspace) => ({
    env: { CHECKOUT_URL: origin, CHECKOUT_REF: 'stable', CHECKOUT_PATH: `${workspace}/repo` },
  });
  const { exitCode, err, output } = await runScript(t, CHECKOUT_SCRIPT, { prepare });
  expect([exitCode, err, JSON.parse(output)]).toEqual([0, '', { commit: sh(origin, 'git rev-parse side') }]);
});

test('a branch is checked out under its name, and tracks the origin', () => {
  const script = 'git symbolic-ref HEAD; git config branch.stable.merge';
  expect(sh(cloned({ ref: 'stable' }), script)).toBe('refs/heads/stable\nrefs/heads/stable');
});

test('cloning again saves all of the work elsewhere, and keeps the folder itself', () => {
  const path = cloned({ branch: 'work' });
  const { ino } = statSync(path);
  sh(path, 'echo x >file; git commit -qam x; mkdir .cache; touch .cache/x .git/planted; chmod 500 .cache');
  cloned({ branch: 'work' }, path);
  expect(sh(path, 'git log -1 --format=%s; ls -A')).toBe('two\n.git\nfile');
  expect([existsSync(`${path}/.git/planted`), statSync(path).ino]).toEqual([false, ino]);
  expect(sh(`${savedOf(path, 'replaced')}/1`, 'git log -1 --format=%s; ls .cache')).toBe('x\nx');
});

test.each([
  ['moved', 'git commit -q --allow-empty -m later', 'topic'],
  ['been deleted', 'git checkout -q --detach; git branch -qD topic', ''],
])('a retry has the same commit when the branch has %s', (_, change, branch) => {
  const url = mkdtempSync(`${root}/origin-`);
  sh(url, 'git init -qb topic; git commit -q --allow-empty -m first');
  const path = cloned({ url, ref: 'topic' });
  const { commit } = outputOf(path);
  sh(url, change);
  cloned({ url, ref: 'topic', commit }, path);
  expect(sh(path, 'git rev-parse HEAD; git branch --show-current')).toBe(`${commit}\n${branch}`.trim());
});

test('a retry whose commit is gone says so', () => {
  const { stderr } = run(CHECKOUT_SCRIPT, fresh(), { commit: 'a'.repeat(40) });
  expect(stderr).toContain('which the repository no longer has');
});

test("the newest three failed attempts are kept, and do not push out what the step's first clone replaced", () => {
  const path = cloned({}, cloned());
  const { commit } = outputOf(path);
  for (const attempt of [1, 2, 3, 4, 5]) {
    sh(path, `echo ${attempt} >attempt`);
    expect(run(CHECKOUT_SCRIPT, path, { commit }).stderr).toContain(
      `is saved in ${savedOf(path, 'failed')}/${attempt}.`,
    );
  }
  expect(sh(savedOf(path, 'failed'), 'cat */attempt')).toBe('3\n4\n5');
  expect(readdirSync(savedOf(path, 'replaced'))).toEqual(['1']);
});

test.each([
  ['a folder', fresh],
  ['the workspace itself', () => workspaceOf(fresh())],
])('the retries of a later visit in %s start from all that it found', (_, folder) => {
  const path = cloned({ branch: 'work' }, folder());
  const state = () =>
    sh(
      path,
      'git log --format=%H; git status -s; git stash list; cat file ignored "./-a b"; readlink link; ls -l tool',
    );
  sh(
    path,
    `echo round >file; git commit -qam round; echo stash >file; git stash -q; echo staged >file; git add file
    echo edited >file; echo ignored | tee .gitignore >ignored; echo new >"./-a b"; ln -s /nowhere link; echo >tool; chmod 500 tool`,
  );
  const found = state();
  expect(outputOf(cloned({ mode: 'copy', url: '/unreachable' }, path))).toEqual({ kept: true });
  for (const attempt of [1, 2]) {
    expect(state()).toBe(found);
    sh(path, `git reset -q --hard HEAD~1; rm ignored link; echo ${attempt} >stray`);
    cloned({ mode: 'restore', url: '/unreachable' }, path);
    expect(sh(savedOf(path, 'failed'), `cat ${attempt}/stray`)).toBe(String(attempt));
  }
  expect(state()).toBe(found);
});

test('a later visit whose folder is gone clones it', () => {
  expect(outputOf(cloned({ mode: 'copy' }))).toEqual({ commit: sh(origin, 'git rev-parse HEAD') });
});

test('a retry whose copy is gone fails, and leaves the work alone', () => {
  const path = cloned();
  expect(run(CHECKOUT_SCRIPT, path, { mode: 'restore' }).stderr).toContain('which a step has removed');
  expect(readdirSync(path)).toEqual(['.git', 'file']);
});

test.each([
  ['another item', 'parent each 1 1', true],
  ['another step', 'parent other 1 -', true],
  ['another attempt at the item', 'parent each 1 0', false],
  ['an item of a later visit', 'parent each 2 1', false],
  ['a retry of the parent', 'retry each 1 1', false],
])("the child Run of %s that renders an item's folder is refused only if the two overlap", (_, place, isRefused) => {
  const path = cloned({ claim: 'parent each 1 0\none work 1 -', claimant: 'one.1', templated: 'yes' });
  sh(path, 'touch work');
  const { stderr } = run(CHECKOUT_SCRIPT, path, {
    claim: `${place}\ntwo work 1 -`,
    claimant: 'two.2',
    templated: 'yes',
  });
  expect(stderr).toContain(isRefused ? 'another step or item, in the Run one.' : 'is saved in');
  expect(existsSync(`${path}/work`)).toBe(isRefused);
});

test('a link on the way to the folder may not lead out of the workspace', () => {
  const [outside, path] = [cloned(), fresh()];
  symlinkSync(workspaceOf(outside), path);
  expect(run(CHECKOUT_SCRIPT, `${path}/the repo`).stderr).toContain('leads out of the workspace');
  expect(readdirSync(outside)).toEqual(['.git', 'file']);
});

test('a link in its place is replaced, not followed', () => {
  const [target, path] = [cloned({ ref: 'v1' }), fresh()];
  symlinkSync(target, path);
  cloned({}, path);
  expect([target, path].map((it) => readFileSync(`${it}/file`, 'utf8'))).toEqual(['one\n', 'two\n']);
});

test.each([[{ url: `${root}/none` }], [{ ref: 'file' }], [{ ref: 'refs/heads/*' }], [{ ref: 'main~9' }]])(
  'a clone of %j fails and wipes nothing',
  (options) => {
    const path = cloned();
    expect(run(CHECKOUT_SCRIPT, path, options).status).toBe(128);
    expect(readdirSync(path)).toEqual(['.git', 'file']);
  },
);

test('an empty repository can be cloned and inspected', () => {
  sh(root, 'git init -q --bare empty');
  const path = cloned({ url: `${root}/empty`, branch: 'first' });
  sh(path, 'echo new >file');
  expect(inspect(path).stdout).toContain('+new');
});

test('an inspection shows commits, edits and new files, and writes nothing', () => {
  const path = cloned();
  sh(path, 'echo committed >a; git add a; git commit -qm a; echo edited >file; echo new >b');
  const contents = () => sh(path, 'find . -type f -exec cksum {} +');
  const before = contents();
  expect(inspect(path).stdout.match(/^[+-]\w+/gm)).toEqual(['+committed', '+new', '-two', '+edited']);
  expect(contents()).toBe(before);
  sh(path, 'seq 100000 >large');
  expect(inspect(path, 10)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^.{40}$/s) });
});

test.each(['rm -rf "$PWD"', 'rm -rf .git', 'rm .git/HEAD; git init -q ..'])('after %s the checkout is gone', (harm) => {
  const path = cloned();
  sh(path, harm);
  expect(inspect(path).status).toBe(66);
});
