import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isDeadlocked, judgeGroup } from '../../../src/engine/concurrency/verdicts.ts';
import { Groups } from '../../../src/reconcilers/run/concurrency/groups.ts';
import { replay } from '../../../src/simulation/replay.ts';
import { errorsOf } from '../validation/errors.ts';
import { play, sandbox } from './support.ts';

const runOf = (name) => ({ name, uid: name, namespace: 'team' });

/** `NAME [PHASE] [ON_CONFLICT]`. Names sort in the order of creation. */
function memberOf(text, more = {}) {
  const [name, ...words] = text.split(' ');
  const phase = words.find((word) => ['active', 'lingering'].includes(word)) ?? 'queued';
  const onConflict = words.find((word) => ['replace', 'skip'].includes(word)) ?? 'queue';
  return { run: runOf(name), group: 'g', order: name, phase, onConflict, above: [], ...more };
}

test.each([
  ['a', 'a begin'],
  ['c, a, b', 'a begin, b wait a, c wait b'],
  ['a active, b, c', 'b wait a, c wait b'],
  ['a lingering, b', 'b wait a'],
  ['a active, b, c replace, d', 'a Superseded c, b Superseded c, c wait a, d wait c'],
  ['a replace, b replace', 'a Superseded b, b begin'],
  ['a active replace, b', 'b wait a'],
  ['a lingering, b replace', 'b wait a'],
  ['a active, b skip, c', 'b Skipped a, c wait a'],
  ['a skip, b skip', 'a begin, b Skipped a'],
  ['a lingering, b skip, c skip', 'b wait a, c Skipped b'],
  // The older Run had been waiting for its Workflow.
  ['a, b active, c', 'a wait b, c wait a'],
  ['a replace, b active', 'a wait b'],
  ['a, b active replace', 'a Superseded b'],
  // The group of the Run at the horizon is not known yet.
  ['a, c', 'a begin, c wait a', 'b'],
  ['c', '', 'b'],
  ['a active, c skip', '', 'b'],
  ['a active, c replace', 'a Superseded c, c wait a', 'b'],
])('%s gives: %s', (members, expected, horizon = undefined) => {
  const verdicts = judgeGroup(
    members.split(', ').map((text) => memberOf(text)),
    horizon,
  );
  const told = [...verdicts].map(([name, { kind, other }]) => `${name} ${kind} ${other?.run.name ?? ''}`.trim());
  expect(told.sort().join(', ')).toBe(expected);
});

test.each([
  ['xy', false],
  ['xy yx', true],
  ['xy yz zx', true],
  ['xy yz', false],
  ['xy zy', false],
])('children that are below one group and wait for another, %s, are deadlocked: %s', (pairs, expected) => {
  const all = pairs.split(' ').map(([above, group], at) => memberOf(`c${at}`, { group, above: [above] }));
  expect(isDeadlocked(all[0], all)).toBe(expected);
});

/** Runs as their records have them, under a leader that may be replaced, and that may fail to store a verdict. */
class Model {
  runs = [];
  woken = new Set();
  begun = [];

  constructor() {
    this.elect();
  }

  elect() {
    this.groups = new Groups(({ uid }) => this.woken.add(uid));
    for (const { run } of this.runs.filter(({ phase }) => phase)) {
      this.groups.expect(run);
      this.woken.add(run.uid);
    }
  }

  create(group, onConflict) {
    const member = memberOf(String(100 + this.runs.length), { group, onConflict });
    this.runs.push(member);
    this.groups.expect(member.run, member.order);
    this.woken.add(member.run.uid);
  }

  /** A Run ends or is cancelled, or its last Pod stops. */
  advance(member) {
    member.phase = member.phase === 'active' ? 'lingering' : undefined;
    this.woken.add(member.run.uid);
  }

  pass(uid, isStored) {
    const member = this.runs.find(({ run }) => run.uid === uid);
    this.woken.delete(uid);
    const { kind, other } = this.groups.declare(member.run, member.phase ? [{ ...member }] : []) ?? {};
    if (!kind || kind === 'wait' || member.stop) return;
    this.woken.add(uid);
    if (!isStored) return;
    if (kind === 'begin') {
      const isInTheWay = ({ group, phase }) => group === member.group && phase && phase !== 'queued';
      expect(this.runs.filter(isInTheWay)).toEqual([]);
      member.phase = 'active';
      this.begun.push(member);
      return;
    }
    expect(kind === 'Superseded' ? [other.onConflict, other.order > member.order] : [member.onConflict, true]).toEqual([
      kind === 'Superseded' ? 'replace' : 'skip',
      true,
    ]);
    member.stop = kind;
    if (member.phase === 'queued') member.phase = undefined;
  }
}

test('whatever the order of passes and leaders, Runs begin one at a time and in order, and none is forgotten', () => {
  const act = fc.record({
    what: fc.constantFrom('create', 'create', 'pass', 'pass', 'pass', 'pass', 'fail', 'advance', 'elect'),
    group: fc.constantFrom('x', 'x', 'y'),
    onConflict: fc.constantFrom('queue', 'queue', 'replace', 'skip'),
    pick: fc.nat(1000),
  });
  fc.assert(
    fc.property(fc.array(act, { minLength: 20, maxLength: 120 }), (acts) => {
      const model = new Model();
      for (const { what, group, onConflict, pick } of acts) {
        const [uid, member] = [[...model.woken], model.runs].map((all) => all[pick % all.length]);
        if (what === 'create') model.create(group, onConflict);
        if (what === 'elect') model.elect();
        if (what === 'advance' && member) model.advance(member);
        if ((what === 'pass' || what === 'fail') && uid) model.pass(uid, what === 'pass');
      }
      for (let busy = true; busy; ) {
        for (const uid of model.woken) model.pass(uid, true);
        const underWay = model.runs.filter(({ phase }) => phase && phase !== 'queued');
        for (const member of underWay) model.advance(member);
        busy = underWay.length > 0;
      }
      expect(model.runs.filter(({ phase }) => phase)).toEqual([]);
      for (const members of Map.groupBy(model.begun, ({ group }) => group).values()) {
        const orders = members.map(({ order }) => order);
        expect(orders).toEqual(orders.toSorted());
      }
    }),
    { numRuns: 500 },
  );
});

const steps = [{ name: 'work', script: 'true' }];

test('a simulated Run finds its group free', async () => {
  const { phase, events } = await play({
    concurrency: { group: 'g-{{ run.name }}' },
    leases: [{ resource: 'r' }],
    steps,
  });
  expect([phase, events[0].concurrency.group, events[1].type]).toEqual(['Succeeded', 'g-simulation', 'GroupEntered']);
  expect((await replay(events, { sandbox, readStream: async () => '' })).divergence).toBeUndefined();
  await expect(play({ concurrency: { group: '{{ " " }}' }, steps })).rejects.toThrow('1 to 512 characters, not 0');
});

test.each([
  [{ group: ' ' }, 'It is blank'],
  [{ group: 'g'.repeat(513) }, 'the limit is 512'],
  [{ group: '{{ args.brnch }}' }, 'Did you mean "branch"?'],
  [{ group: '{{ steps.work.stdout }}' }, 'steps'],
  [{ group: 'g', onConflict: 'cancel' }, 'replace'],
  [{ group: 'g', 'cancel-in-progress': true }, 'onConflict: replace'],
])('%j is refused on a Workflow and on a Run', (concurrency, words) => {
  const workflow = { arguments: [{ name: 'branch' }], steps };
  for (const errors of [errorsOf('Workflow', { ...workflow, concurrency }), errorsOf('Run', { workflow, concurrency })])
    expect(errors).toMatchObject([{ message: expect.stringContaining(words) }]);
});
