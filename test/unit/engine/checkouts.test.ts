import { describe, expect, test } from 'vitest';
import { inferredGitHost } from '../../../src/engine/git-host.ts';
import { fold } from '../../../src/engine/state.ts';
import { taskKey } from '../../../src/engine/tasks.ts';
import { prepareStart } from '../../../src/evaluation/start.ts';
import { gitWork } from '../../../src/reconcilers/run/runners/git-commands.ts';
import { play } from '../../../src/simulation/play.ts';
import { replay } from '../../../src/simulation/replay.ts';
import { ofType, sandbox, workflow } from './support.ts';

const run = { name: 'r', namespace: 'n', uid: 'u' };
const checkout = { url: 'https://git.example/r' };
const looping = (fields, visits = 2) => workflow([`a -> a if visit < ${visits}`], { a: fields }, { entry: ['a'] });

/** Plays a Workflow. `failing` lists the Pods that fail, as `VISIT.ATTEMPT STAGE`. */
async function played(spec, { failing = [], commit = 'c1', stderr = '', recall = undefined } = {}) {
  const ports = { sandbox, readStream: async () => stderr };
  const { state, events } = await play(await prepareStart(run, spec, {}, sandbox), {
    ...ports,
    recall,
    outcomeOf({ visit, attempt, stage, tree }) {
      const exitCode = failing.includes(`${visit}.${attempt} ${stage ?? 'work'}`) ? 1 : 0;
      const output = stage && JSON.stringify(tree.isKept ? { kept: true } : { commit });
      return { result: { exitCode, reason: '', output, worker: 'pod' }, ms: 1000 };
    },
  });
  expect((await replay(events, ports)).divergence).toBeUndefined();
  const queued = events.flatMap((event, at) => {
    if (event.type !== 'AttemptQueued') return [];
    const then = fold(events.slice(0, at + 1));
    return [{ state: then, task: then.tasks.get(taskKey(event)) }];
  });
  const course = queued.map(({ state, task }) => {
    const { CHECKOUT_MODE: mode, CHECKOUT_COMMIT: at } = task.stage ? gitWork(state, task).env : {};
    return `${task.visit}.${task.attempt} ${mode ?? 'work'}${at ? ` ${at}` : ''}`;
  });
  return { course: course.join(', '), queued, events, phase: state.ending.phase, ended: ofType(events, 'VisitEnded') };
}

describe('what an attempt starts from', () => {
  const retrying = { checkout, retry: { limit: 2 } };

  test.each([
    ['a retry has the same commit', ['1.1 work'], '1.1 clone, 1.1 work, 1.2 clone c1, 1.2 work, 2.1 copy, 2.1 work'],
    [
      "a later visit's retry has the earlier work",
      ['2.1 work'],
      '1.1 clone, 1.1 work, 2.1 copy, 2.1 work, 2.2 restore, 2.2 work',
    ],
    ['a failed copy is made again', ['2.1 checkout'], '1.1 clone, 1.1 work, 2.1 copy, 2.2 copy, 2.2 work'],
    ['a failed clone fixes no commit', ['1.1 checkout'], '1.1 clone, 1.2 clone, 1.2 work, 2.1 copy, 2.1 work'],
  ])('%s', async (_, failing, course) => {
    expect((await played(looping(retrying), { failing })).course).toBe(course);
  });

  test('a later visit that cannot be retried needs no copy', async () => {
    expect((await played(looping({ checkout }))).course).toBe('1.1 clone, 1.1 work, 2.1 work');
  });

  test('a later visit that asks for another ref clones it', async () => {
    const spec = looping({ checkout: { ...checkout, ref: "{{ 'next' if 'a' in from else 'main' }}" } });
    expect((await played(spec)).course).toBe('1.1 clone, 1.1 work, 2.1 clone, 2.1 work');
  });

  test('items that come in another order keep their folders', async () => {
    const forEach = { items: "{{ [2, 1] if 'a' in from else [1, 2] }}" };
    const { course } = await played(looping({ forEach, checkout: { ...checkout, path: 'r{{ item }}' } }));
    expect(course).toBe('1.1 clone, 1.1 clone, 1.1 work, 1.1 work, 2.1 work, 2.1 work');
  });

  test("a Run's retry goes on with the rounds that it reuses", async () => {
    const recall = async (_, { visit }) =>
      visit === 1 ? { exitCode: 0, reason: '', reused: { kind: 'retry', run, step: 'a', visit } } : undefined;
    expect((await played(looping({ checkout }), { recall })).course).toBe('2.1 work');
  });
});

describe('templated paths', () => {
  const at = (path, more = {}) => ({ checkout: { ...checkout, path }, ...more });
  const items = (list, parallelism) => ({ a: at('{{ item }}', { forEach: { items: list, parallelism } }) });

  test.each([
    ['parallel items', [], items(['x', 'x'], 2), 'a[0]'],
    ['items in turn', [], items(['x', 'x'], 1), 'a[0]'],
    ['an item inside another', [], items(['x', 'x/y'], 1), 'a[0]'],
    ['parallel steps', [], { a: at('x'), b: at("{{ 'x' }}") }, 'a'],
    ['steps in turn', ['a -> b'], { a: at("{{ 'x/y' }}"), b: at('x') }, 'a'],
  ])('of %s that clash fail before the second clone', async (_, edges, fields, first) => {
    const { events, course, phase } = await played(workflow(edges, fields));
    expect([course, phase]).toEqual(['1.1 clone, 1.1 work', 'Failed']);
    expect(ofType(events, 'RenderFailed')[0].message).toContain(`would overlap the checkout of ${first} at`);
  });

  test("may lie inside an earlier step's, also in a loop", async () => {
    const spec = workflow(['a -> b', 'b -> a if visit < 2'], { a: at('x'), b: at("x/{{ 'y' }}") }, { entry: ['a'] });
    expect((await played(spec)).course).toBe('1.1 clone, 1.1 work, 1.1 clone, 1.1 work, 2.1 work, 2.1 work');
  });
});

describe('a cached step', () => {
  const cache = { key: 'k' };
  const spec = workflow([], { a: { checkout, cache } });

  test('with a checkout hits for the same commit alone, and is cloned either way', async () => {
    const [{ cache: kept, result }] = (await played(spec)).ended;
    expect(result.commit).toBe('c1');
    const reused = { kind: 'cache', run, step: 'a', visit: 1 };
    const recall = async (_state, _task, inputs) =>
      inputs.cache?.hash === kept.hash ? { ...result, reused } : undefined;
    expect(await played(spec, { recall })).toMatchObject({ course: '1.1 clone', ended: [{ result: { reused } }] });
    expect((await played(spec, { recall, commit: 'c2' })).course).toBe('1.1 clone, 1.1 work');
  });

  test('is neither looked up nor stored for a tree that it kept', async () => {
    const asked = [];
    const recall = async (_, { visit }, inputs) => void (inputs.cache && asked.push(visit));
    const { ended } = await played(looping({ checkout, cache, retry: { limit: 1 } }), { recall });
    expect([asked, ended.map((it) => Boolean(it.cache))]).toEqual([[1], [true, false]]);
  });

  test('without a checkout is stored under the key that was rendered', async () => {
    const { events, ended } = await played(workflow([], { a: { cache } }));
    expect(ended[0].cache).toEqual(ofType(events, 'InputsRendered')[0].inputs.cache);
  });

  test.each([
    ['sh: cannot create out: Read-only file system', true],
    ['npm error code EROFS', true],
    ['1 test failed', false],
  ])('that fails with "%s" is told of its read-only volumes: %s', async (stderr, isTold) => {
    const { ended } = await played(spec, { failing: ['1.1 work'], stderr });
    expect(ended[0].result.reason).toBe('NonZeroExit');
    expect(/gets shared volumes read-only/.test(ended[0].result.message ?? '')).toBe(isTold);
  });
});

test.each([
  ['git', { SLUICE_GIT_ORIGIN: checkout.url }],
  ['other', {}],
])('a step with the Secret %s takes its host only from a checkout with the same Secret', async (name, expected) => {
  const a = { checkout: { ...checkout, secretRef: { name: 'git' } } };
  const b = { env: { GIT_PASSWORD: { secretKeyRef: { name, key: 'password' } } } };
  const { state, task } = (await played(workflow(['a -> b'], { a, b }))).queued.at(-1);
  expect(inferredGitHost(state, task)).toEqual(expected);
});
