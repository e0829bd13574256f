// The real runner, against a real replica's routes for blobs and a real MongoDB.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { download } from '../../../src/cli/cluster/artifacts.ts';
import { decodeDiff } from '../../../src/protocol/diff-blob.ts';
import { recordOf } from '../../../src/record/blobs/index.ts';
import { keepArtifacts } from '../../../src/server/runner/artifacts.ts';
import { keepDiffs, keptDiffs } from '../../../src/server/runner/diffs.ts';
import { operator, run } from '../blobs/runners.ts';

const sh = (script, cwd) => execFileSync('sh', ['-ec', script], { cwd, encoding: 'latin1' });
const listing = (folder) => sh("find . -mindepth 1 -printf '%P %y %m %l\\n' | LC_ALL=C sort", folder);

const delivery = (path, ...archives) => ({ step: 'a', artifact: 'out', path, archives });
const namesOf = ({ artifacts = [] }) => artifacts.map(({ name }) => name);

const TREE = `mkdir -p out/empty 'out/a b'; cd out; head -c 9000000 /dev/urandom >big; echo run >tool; chmod 755 tool
  ln -s tool link; ln -s /nowhere dangling; touch .hidden "$(printf 'bad\\377name')" 'a b/-rf'`;

test('a folder comes back exactly, to a step and to the command line', async () => {
  const { step, record } = await operator();
  const made = await step(TREE, { artifacts: [{ name: 'out', path: 'out' }] });
  expect(made).toMatchObject({ exitCode: 0, artifacts: [{ name: 'out', files: 7 }] });
  const got = await step('test -x in/deep/link', { deliveries: [delivery('in/deep', ...made.artifacts)] });
  expect([got.exitCode, got.interruption]).toEqual([0, undefined]);

  expect(await keepArtifacts(record.blobs, { run }, made)).toBe(made);
  const asked = [];
  async function* blob(digest, from) {
    asked.push(from);
    for await (const part of (await record.blobs.open([recordOf(run)], digest)).read(from)) {
      yield part;
      if (asked.length === 1) throw new Error('The connection broke.');
    }
  }
  const home = mkdtempSync(join(tmpdir(), 'sluice-download-'));
  onTestFinished(() => sh(`rm -rf ${home}`));
  await download({ blob: async (_uid, ...rest) => blob(...rest) }, run.uid, made.artifacts, home);
  expect(asked).toEqual([0, 4 * 2 ** 20]);

  const source = join(made.workspace, 'out');
  for (const copy of [join(got.workspace, 'in/deep'), home]) {
    expect(listing(copy)).toBe(listing(source));
    expect(readFileSync(join(copy, 'big')).equals(readFileSync(join(source, 'big')))).toBe(true);
  }

  async function* wrong() {
    yield Buffer.alloc(made.artifacts[0].bytes);
  }
  const elsewhere = join(home, 'elsewhere');
  await expect(download({ blob: async () => wrong() }, run.uid, made.artifacts, elsewhere)).rejects.toThrow('differs');
  expect(readdirSync(elsewhere)).toEqual([]);
});

test('files, globs and links arrive in their folders, and items in numbered ones', async () => {
  const { step } = await operator();
  const paths = {
    file: 'r/a.xml',
    flat: 'r/*.xml',
    deep: 'r/**/*.{xml,txt}',
    literal: '[id]',
    link: 'to-file',
    linked: 'to-folder',
  };
  const script = `mkdir -p r/sub [id]; touch r/a.xml r/.b.xml r/c.log r/sub/d.txt [id]/page
    ln -s r/a.xml to-file; ln -s r/sub to-folder; ln -s .. r/loop`;
  const { artifacts } = await step(script, {
    artifacts: Object.entries(paths).map(([name, path]) => ({ name, path })),
  });
  const items = [0, 2].map((item) => ({ ...artifacts[0], item }));
  const deliveries = [...artifacts.map((it) => delivery(it.name, it)), delivery('items', ...items)];
  const { out } = await step('find * -type f | LC_ALL=C sort', { deliveries });
  expect(out.trim().split('\n')).toEqual([
    'deep/a.xml',
    'deep/sub/d.txt',
    'file/a.xml',
    'flat/a.xml',
    'items/0/a.xml',
    'items/2/a.xml',
    'link/to-file',
    'linked/d.txt',
    'literal/page',
  ]);
});

test("one input's symbolic link does not lead another out of its folder", async () => {
  const { step } = await operator();
  const artifacts = ['outer', 'inner'].map((name) => ({ name, path: name }));
  const made = await step('mkdir outer inner beside; ln -s "$PWD/beside" outer/sub; touch inner/file', { artifacts });
  const [outer, inner] = made.artifacts;
  const got = await step('echo ran', { deliveries: [delivery('in', outer), delivery('in/sub', inner)] });
  expect(got).toMatchObject({
    interruption: 'ArtifactFailed',
    message: expect.stringContaining('in the way'),
    out: '',
  });
  expect(readdirSync(join(made.workspace, 'beside'))).toEqual([]);
});

describe('which artifacts are kept', () => {
  const artifacts = [
    { name: 'good', path: 'good' },
    { name: 'needed', path: 'needed/*' },
    { name: 'extra', path: 'extra', optional: true },
    { name: 'report', path: 'report', when: 'always' },
  ];
  const ALL = 'mkdir needed; touch good needed/x report';

  test.each([
    ['a success', ALL, undefined, ['good', 'needed', 'report']],
    ['a tolerated exit code', `${ALL}; exit 3`, undefined, ['good', 'needed', 'report']],
    ['a failure', `${ALL}; exit 1`, undefined, ['report']],
    ['a missing one', 'mkdir needed; touch good report', 'ArtifactMissing', ['report']],
  ])('after %s', async (_, script, interruption, names) => {
    const result = await (await operator()).step(script, { artifacts, passes: [3] });
    expect([result.interruption, namesOf(result)]).toEqual([interruption, names]);
  });

  test('after a timeout', async () => {
    const always = [{ name: 'all', path: '.', when: 'always' }];
    const result = await (await operator()).step('sleep 60', { artifacts: always }, { timeoutSecs: 0.3 });
    expect([result.interruption, namesOf(result)]).toEqual(['TimedOut', ['all']]);
  });

  test('after a failure, a missing one does not hide that failure', async () => {
    const result = await (await operator()).step('exit 7', { artifacts });
    expect([result.exitCode, result.interruption]).toEqual([7, undefined]);
    expect(result.err).toContain('for the artifact "report"');
  });
});

test('a size past the limit is refused before any byte is sent', async () => {
  const { step, seen } = await operator({ maxMiB: 8 });
  const result = await step('truncate -s 1T big', { artifacts: [{ name: 'big', path: 'big' }] });
  expect(result).toMatchObject({ interruption: 'ArtifactFailed', message: expect.stringContaining('limit of 8 MiB') });
  expect(seen.parts).toBe(0);
});

test('a transfer waits for the operator, until it is back, the step is stopped, or time is up', async () => {
  const { start, step, seen } = await operator();
  const artifacts = [{ name: 'out', path: 'out' }];
  async function whileAway(script, transfers) {
    Object.assign(seen, { isAway: true, refused: 0 });
    const runner = await start(script, transfers);
    await vi.waitFor(() => expect(seen.refused).toBeGreaterThan(1), 40_000);
    return runner;
  }
  const waiting = await whileAway('touch out', { artifacts });
  seen.isAway = false;
  const made = await waiting.done;
  expect(namesOf(made)).toEqual(['out']);

  const stopped = await whileAway('touch ran', { deliveries: [delivery('in', ...made.artifacts)] });
  stopped.stop();
  expect(await stopped.done).toMatchObject({ interruption: 'Stopped' });
  expect(existsSync(join(stopped.workspace, 'ran'))).toBe(false);

  const late = await step('touch out', { artifacts, timeoutSecs: 0.2 });
  expect(late).toMatchObject({ interruption: 'ArtifactFailed', message: expect.stringContaining('longer than 0.2 s') });
});

test("a report cannot name another Run's blob", async () => {
  const { record } = await operator();
  const ref = await record.blobs.put(recordOf({ ...run, uid: 'other' }), [Buffer.from('theirs')]);
  const ended = await keepArtifacts(
    record.blobs,
    { run },
    { exitCode: 0, artifacts: [{ name: 'a', files: 1, ...ref }] },
  );
  expect(ended).toMatchObject({ interruption: 'ArtifactFailed', artifacts: undefined });
  expect(await record.blobs.open([recordOf(run)], ref.digest)).toBeUndefined();
});

describe('a diff', () => {
  function ordered() {
    const path = mkdtempSync(join(tmpdir(), 'checkout-'));
    const checkouts = [{ checkout: { path, base: '', step: 'a' }, except: [], isThorough: true }];
    return [
      { diffs: { git: [sh('command -v git').trim()], step: 'a', knows: [], checkouts } },
      { cwd: path, mask: { read: [] } },
    ];
  }

  test('is kept of a step that is stopped, with what it added to $SLUICE_MASK masked', async () => {
    const { record, start } = await operator();
    const [transfers, command] = ordered();
    const runner = await start(
      'echo made-up-value >>"$SLUICE_MASK"; echo a made-up-value >file; touch ready; sleep 100',
      transfers,
      command,
    );
    await vi.waitFor(() => expect(existsSync(join(command.cwd, 'ready'))).toBe(true), { timeout: 40_000 });
    runner.stop();
    const { interruption, diffs } = await runner.done;
    const kept = await keepDiffs(record.blobs, { run }, { diffs: keptDiffs.parse(diffs) });
    expect([interruption, kept.diffs]).toMatchObject(['Stopped', [{ files: 2, masked: 1 }]]);
    const blob = await record.blobs.open([recordOf(run)], diffs[0].blob.digest);
    const [{ file, patch }] = decodeDiff(Buffer.concat(await Array.fromAsync(blob.read()))).files;
    expect([file.masked.by, String(patch)]).toEqual([['a+'], expect.stringContaining('+a ***\n')]);
    const foreign = await keepDiffs(record.blobs, { run: { ...run, uid: 'other' } }, { diffs });
    expect(foreign.diffs).toMatchObject([{ missing: expect.stringContaining('does not have') }]);
  });

  test('for which there is no room says so, and does not fail the step', async () => {
    const { step } = await operator({ namespaceMiB: 1 });
    const { exitCode, interruption, diffs } = await step('seq 300000 >file', ...ordered());
    expect([exitCode, interruption, diffs]).toMatchObject([
      0,
      undefined,
      [{ missing: expect.stringContaining('no room') }],
    ]);
  });
});
