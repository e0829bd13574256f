import { expect, test } from 'vitest';
import { apply, freshNamespace } from './support/cluster.ts';
import { resource, startRun, stepOf } from './support/runs.ts';

const url = '/workspace/origin';

/** The same word gives the same commit. The branch `stable` has it, and the tag of that name does not. */
const seed = (word, ...next) => ({
  name: 'seed',
  next,
  script: `export GIT_AUTHOR_DATE='2020-01-01T00:00Z' GIT_COMMITTER_DATE='2020-01-01T00:00Z'
    git init -q -b main ${url}; cd ${url}
    mark() { echo "$1" >which; git add .; git commit -qm "$1"; }
    mark tag; git tag stable; git switch -qc stable; mark ${word}; git switch -q main`,
});

test.concurrent('a retry starts from what its visit found, and the failed attempts are saved', async () => {
  const work = `if mkdir "../tried-$(git log --oneline | wc -l)" 2>/dev/null; then
      git -C ${url} branch -f stable main; git commit -q --allow-empty -m failed; touch stray; exit 1
    fi
    git commit -q --allow-empty -m round; echo round >>uncommitted`;
  const show = `cd repo; git log --format=%s; ls; cat uncommitted
    for tree in ../.sluice-checkouts/failed/repo/*; do git -C "$tree" log -1 --format=%s; done`;
  const run = await startRun(await freshNamespace(), 'rounds', {
    steps: [
      seed('branch', 'work'),
      { name: 'work', checkout: { url, ref: 'stable' }, retry: { limit: 1 }, script: work },
      { name: 'show', script: show },
    ],
    edges: [
      { from: 'work', to: 'work', condition: { script: 'exit_code == 0 && visit < 2' } },
      { from: 'work', to: 'show', condition: { script: 'exit_code == 0 && visit == 2' } },
    ],
  });
  await run.succeeds();
  expect((await run.logs('show')).stdout.trim().split('\n')).toEqual([
    ...['round', 'round', 'branch', 'tag'],
    ...['uncommitted', 'which', 'round', 'round'],
    ...['failed', 'failed'],
  ]);
});

test.concurrent('a cached step is keyed by its commit, and is told why it cannot write', async () => {
  const namespace = await freshNamespace();
  const script = 'cat which; if grep -q write which; then touch out; fi';
  const build = { name: 'build', checkout: { url, ref: 'stable' }, cache: { key: 'k' }, script };
  async function built(name, word) {
    const run = await startRun(namespace, name, { steps: [seed(word, 'build'), build] });
    return { ...stepOf(await run.finished(), 'build'), stdout: (await run.logs('build')).stdout };
  }
  expect(await built('first', 'one')).toMatchObject({ phase: 'Succeeded', stdout: 'one\n' });
  expect(await Promise.all([built('same', 'one'), built('moved', 'write')])).toMatchObject([
    { reason: 'Cached', stdout: 'one\n' },
    { phase: 'Failed', stdout: 'write\n', message: expect.stringContaining('gets shared volumes read-only') },
  ]);
});

test.concurrent("a child Run does not clone over another's folder", async () => {
  const namespace = await freshNamespace();
  const steps = [{ name: 'work', checkout: { url, path: '{{ args.folder }}' }, script: 'touch work' }];
  await apply(namespace, resource('Workflow', 'child', { arguments: [{ name: 'folder', required: true }], steps }));
  const run = await startRun(namespace, 'parent', {
    workspace: {},
    steps: [
      seed('branch', 'each'),
      {
        name: 'each',
        forEach: { items: ['same', 'same'], parallelism: 1 },
        subgraph: { workflow: 'child', arguments: { folder: '{{ item }}' } },
      },
    ],
  });
  await run.finished();
  expect((await run.events('ItemEnded')).map(({ result }) => result)).toMatchObject([
    { reason: '' },
    { message: expect.stringContaining('is the checkout of another step or item') },
  ]);
});
