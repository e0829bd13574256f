// Diffs of real checkouts, taken with the host's git.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '../../../src/api/limits.ts';
import { patchOf } from '../../../src/cli/diff-output.ts';
import { CLONED_MARK } from '../../../src/protocol/diffs.ts';
import { takeDiff } from '../../../src/runner/diffs/take.ts';
import { IDENTITY } from '../../../src/runner/git-config.ts';
import { Secrets } from '../../../src/runner/mask/secrets.ts';

const SEED = `seq 100 >numbers; echo old >gone; echo tool >tool; mkdir src; echo one >src/a; echo two >src/b
printf 'a\\0b' >image; echo build >.gitignore`;
const FILES = `find . -name .git -prune -o ! -type d -printf '%p %y %m %l\\n' -type f -exec sha1sum {} + | LC_ALL=C sort`;
const EVERYTHING = `find . -printf '%p %s %T@ %C@\\n' | LC_ALL=C sort`;

function checkout(seed = SEED, init = '') {
  const root = mkdtempSync(join(tmpdir(), 'sluice-diff-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [origin, path] = [join(root, 'origin'), join(root, 'repo')];
  mkdirSync(origin);
  writeFileSync(join(root, '.gitconfig'), `${IDENTITY}[protocol "file"]\nallow = always\n`);
  const env = { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: '1' };
  const sh = (script, cwd = path, input = undefined) =>
    execFileSync('sh', ['-ec', script], { cwd, env, input, encoding: 'latin1', stdio: 'pipe' }).trim();
  const base =
    sh(`git init -q ${init}; ${seed}\ngit add -A; git commit -qm First || exit 0; git rev-parse HEAD`, origin).match(
      /[0-9a-f]{40,}$/,
    )?.[0] ?? '';
  sh('git clone -q --recursive origin repo; git clone -q --recursive origin other', root);

  async function diff({ secrets: values = [], step = 'work', knows = [step], earlier = [], ...order } = {}) {
    const secrets = new Secrets();
    for (const value of values) secrets.add(value);
    const find = secrets.isEmpty ? undefined : (data) => secrets.find(data).ranges;
    const id = { path, base, step: 'work' };
    const tools = { git: [sh('command -v git', root)], scratch: root, signal: new AbortController().signal };
    const { changes, files } = await takeDiff({ checkout: id, except: [], isThorough: true, ...order }, tools, {
      step,
      knows,
      find,
      earlier,
    });
    const patch = patchOf({ diff: { ...id, ...changes }, files });
    const list = files.map(({ file }) => [file.change, file.path, file.omitted].filter(Boolean).join(' '));
    return { ...changes, stored: files, list, patch, text: patch.toString() };
  }
  /** Applies a patch to another clone, and gives that clone's folder. */
  function applied(patch) {
    sh('git apply', join(root, 'other'), patch);
    return join(root, 'other');
  }
  return { root, sh, diff, applied };
}

test('every kind of change is listed, git apply makes the same files of it, and the checkout is left as it was', async () => {
  const { sh, diff, applied } = checkout();
  sh(String.raw`echo committed >>src/a; git mv numbers counted; git commit -qam Work
    echo staged >staged; git add staged; echo unstaged >>src/b; rm gone; ln -s src gone; chmod +x tool
    printf 'c\0d' >image; : >empty; printf 'no end' >'a b "c"'; echo x >"$(printf 'line\nbreak')"; echo x >-rf
    printf 'caf\351\n' >"$(printf 'caf\351')"; echo x >ünï; echo 'diff --git a/x b/x' >'*'; mkfifo pipe
    mkdir build; echo ignored >build/out; echo forced >build/kept; git add -f build/kept`);
  const before = sh(EVERYTHING);
  const { list, patch, stored, ...changes } = await diff();
  expect(sh(EVERYTHING)).toBe(before);
  expect(list).toEqual([
    ...['added "caf\\351"', 'added *', 'added -rf', 'added a b "c"', 'added build/kept', 'renamed counted'],
    ...['added empty', 'modified gone', 'modified image', 'added line\nbreak', 'modified src/a', 'modified src/b'],
    ...['added staged', 'modified tool', 'added ünï'],
  ]);
  expect(changes).toMatchObject({ files: 15, added: 11, removed: 1, omitted: 0 });
  expect(changes.notes).toBeUndefined();
  expect(stored.map(({ file }) => file)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ path: 'counted', from: 'numbers' }),
      expect.objectContaining({ path: 'tool', modes: ['100644', '100755'] }),
      expect.objectContaining({ path: 'image', isBinary: true }),
    ]),
  );
  sh('rm pipe build/out');
  expect(sh(FILES, applied(patch))).toBe(sh(FILES));
});

test.each([
  ['a file becomes a folder, and the reverse', SEED, '', 'rm -r gone src; mkdir gone; echo in >gone/x; echo now >src'],
  ['a folder becomes a link', SEED, '', 'mv src lib; ln -s lib src'],
  ['the repository was empty', 'true', '', 'echo new >file'],
  ['the repository uses SHA-256', SEED, '--object-format=sha256', 'echo more >>numbers; echo new >file'],
  ['files are in a repository of their own', SEED, '', 'git init -q src; echo x >>src/a; git init -q n; echo x >n/f'],
  [
    'a submodule is edited',
    `git init -q ../lib; (cd ../lib; echo lib >f; git add f; git commit -qm Lib); git submodule -q add "$HOME/lib" lib`,
    '',
    'echo more >>lib/f; echo new >lib/g',
  ],
])('the patch is whole when %s', async (_, seed, init, work) => {
  const { sh, diff, applied } = checkout(seed, init);
  expect(await diff()).toMatchObject({ files: 0, text: '' });
  sh(work);
  expect(sh(FILES, applied((await diff()).patch))).toBe(sh(FILES));
});

test("the starting commit's line ends make no change, and a submodule's new commit does", async () => {
  const lib = `git init -q ../lib; git -C ../lib commit -q --allow-empty -m Lib; git submodule -q add "$HOME/lib" lib`;
  const { sh, diff } = checkout(`echo '* text eol=crlf' >.gitattributes; seq 3 >a.bat; seq 3 >b.bat; ${lib}`);
  sh(String.raw`printf '4\r\n' >>b.bat; git -C lib commit -q --allow-empty -m More; git commit -qam Work`);
  const { list, added, notes } = await diff();
  expect({ list, added, notes }).toEqual({ list: ['modified b.bat', 'modified lib'], added: 2 });
});

describe('what a step writes for git neither runs nor hides a change', () => {
  const RUNS = '"touch $HOME/ran; cat"';
  const overwrite = (object, content) =>
    `o=.git/objects/$(git rev-parse ${object} | sed 's|..|&/|'); c=.git/objects/$(echo ${content} | sed 's|..|&/|'); rm -f $o; cp $c $o`;

  test.each([
    [
      'filters and drivers',
      `echo '* filter=x diff=x' >.gitattributes; for key in filter.x.clean diff.x.textconv diff.x.command diff.external core.fsmonitor core.pager; do git config $key ${RUNS}; done`,
    ],
    [
      'hooks',
      `for hook in post-index-change reference-transaction; do printf '#!/bin/sh\\ntouch ${'$'}HOME/ran' >.git/hooks/$hook; chmod +x .git/hooks/$hook; done`,
    ],
    [
      'attributes',
      `echo '* -diff' >.git/info/attributes; echo '* binary working-tree-encoding=UTF-16' >src/.gitattributes`,
    ],
    ['excludes', `echo '*' >.git/info/exclude; echo '*' >$HOME/all; git config core.excludesFile $HOME/all`],
    ['flags in the index', 'git update-index --assume-unchanged src/a; git update-index --skip-worktree src/b'],
    ['another work tree', 'git config core.worktree $HOME/other'],
    [
      'moved refs',
      'b=$(git rev-parse HEAD); git add -A; git commit -qm x; git update-ref refs/sluice/base HEAD; git replace $b HEAD',
    ],
    ['times', `touch -r gone src/a; touch -d tomorrow .git/${CLONED_MARK}`],
    ['a broken .git', 'echo junk | tee .git/config .git/HEAD >.git/index'],
  ])('%s', async (_, work) => {
    const { root, sh, diff } = checkout();
    sh(`echo bad >src/a; echo worse >src/new; ${work}`);
    expect((await diff()).text).toMatch(/^-one\n\+bad\n.*^\+worse$/ms);
    expect(existsSync(join(root, 'ran'))).toBe(false);
  });

  test('an ignore file that ignores itself is shown', async () => {
    const { sh, diff } = checkout();
    sh(`echo '*' >src/.gitignore; echo bad >src/a`);
    expect((await diff()).list).toEqual(['added src/.gitignore', 'modified src/a']);
  });

  test('a commit or staged file that the folder does not show is named', async () => {
    const { sh, diff } = checkout();
    sh('echo bad >src/a; git rm -q tool; git commit -qam Bad; git checkout -q HEAD~ -- .; echo x >y; git add y; rm y');
    expect(await diff()).toMatchObject({
      files: 0,
      notes: [expect.stringMatching(/differs from them in: src\/a, tool, y$/)],
    });
  });

  test.each([
    ['file', overwrite('HEAD:src/a', '$(git hash-object -w src/a)'), 'has been altered'],
    ['tree', `git add src; ${overwrite('HEAD:src', '$(git write-tree --prefix=src/)')}`, 'has been altered'],
    ['history', 'rm -rf .git', 'The starting commit can no longer be read'],
  ])('a forged or missing %s gives no diff, and the cause', async (_, work, message) => {
    const { sh, diff } = checkout();
    sh(`echo bad >src/a; ${work}`);
    await expect(diff()).rejects.toThrow(message);
  });
});

test('a quick diff reads only what was written since the clone, and leaves other checkouts out', async () => {
  const { sh, diff } = checkout(`${SEED}; mkdir lib; echo three >lib/a`);
  const mark = `.git/${CLONED_MARK}`;
  sh(`echo unread >gone; until [ -n "$(find ${mark} -newer gone)" ]; do touch ${mark}; done`);
  sh('mv src old; mv lib src; echo new >file; git init -q "in [1]"; echo x >"in [1]/x"');
  const { list } = await diff({ isThorough: false, except: ['in [1]'] });
  expect(list).toEqual(['added file', 'deleted lib/a', 'added old/a', 'renamed old/b', 'modified src/a']);
});

test('a change of over 100 MiB is cut, largest files first, and lists every file', async () => {
  const { sh, diff, applied } = checkout();
  sh(`head -c 100M /dev/zero >huge; echo small >>src/a; mkdir gen
    for n in $(seq 10); do yes "$n $(seq -s ' ' 300)" | head -c $((3000000 + n)) >gen/$n; done`);
  const { list, patch, text, omitted } = await diff();
  const generated = [1, 10, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `added gen/${n}`);
  expect(list.map((it) => it.replace(/ full$/, ''))).toEqual([...generated, 'added huge large', 'modified src/a']);
  expect(omitted).toBe(6);
  expect(patch.length).toBeLessThan(LIMITS.diffBytes);
  expect(text.slice(0, 2000)).toMatch(
    /^# The diff is cut: it lists 6 files .*^# {3}A huge \(not shown: it is larger than 4 MiB\)/ms,
  );
  expect(sh('cat src/a; ls gen | wc -l', applied(patch))).toBe('one\nsmall\n5');
});

describe('secrets', () => {
  const SECRET = `made-up-${'value-'.repeat(20)}`;
  const secrets = [SECRET];

  test('are masked in lines, names and wrapped base64, and a binary file with one is left out', async () => {
    const { sh, diff, applied } = checkout(`echo "key ${SECRET}" >long; seq 20 >>long; printf '\\0${SECRET}' >was`);
    sh(`echo "token=${SECRET};" >env; printf %s ${SECRET} | base64 >encoded; echo x >>long
      (seq 900; printf '\\0${SECRET}') >binary; rm was; : >${SECRET}`);
    const { list, text, patch, stored } = await diff({ secrets });
    expect(list).toEqual([
      'added ***',
      'added binary secret',
      'added encoded',
      'added env',
      'modified long',
      'deleted was secret',
    ]);
    expect(text + JSON.stringify(stored.map(({ file }) => file))).not.toContain('value-');
    expect(text).not.toContain(sh('git hash-object env').slice(0, 7));
    expect(sh('cat env encoded', applied(patch))).toBe('token=***;\n***\n***\n***');
  });

  test('of an earlier step stay masked in the diff of a step that lacks them', async () => {
    const { sh, diff } = checkout();
    sh(`echo "a ${SECRET}" >same; echo "b ${SECRET}" >edited`);
    const earlier = (await diff({ secrets })).stored;
    sh('echo more >>edited; echo own >own');
    const later = await diff({ step: 'test', earlier });
    expect(later.list).toEqual(['added edited secret', 'added own', 'added same']);
    expect(later.text).toContain('+a ***');
    expect((await diff({ step: 'lint', earlier: later.stored })).text).toBe(later.text);
    expect((await diff({ step: 'fix', knows: ['fix', 'work'], secrets, earlier })).text).toContain('+b ***\n+more');
    expect((await diff({ step: 'test', withholds: true })).omitted).toBe(3);
    expect(later.text).not.toContain('value-');
  });
});
