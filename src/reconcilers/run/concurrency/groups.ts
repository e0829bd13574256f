import type { RunIdentity } from '../../../api/pinned.ts';
import type { Member } from '../../../engine/concurrency/members.ts';
import { isDeadlocked, judgeGroup, type Verdict } from '../../../engine/concurrency/verdicts.ts';

interface Group {
  /** Both by their Runs' UIDs. */
  members: Map<string, Member>;
  verdicts: Map<string, Verdict>;
}

interface Namespace {
  groups: Map<string, Group>;
  /** By UID: the order of each Run that has not declared its groups. */
  unknown: Map<string, string>;
  /** The groups in which a member has no verdict because of those. */
  undecided: Set<string>;
}

const isSame = (one?: Verdict, other?: Verdict) =>
  one?.kind === other?.kind && one?.other?.run.uid === other?.other?.run.uid;

function horizonOf({ unknown }: Namespace): string | undefined {
  let oldest: string | undefined;
  for (const order of unknown.values()) if (oldest === undefined || order < oldest) oldest = order;
  return oldest;
}

/**
 * The leader's view of the concurrency groups. It stores nothing: each Run declares what its record says, and a new
 * leader lets none begin until every Run that may be in a group has done so.
 */
export class Groups {
  readonly #namespaces = new Map<string, Namespace>();
  readonly #wake: (run: RunIdentity) => void;

  constructor(wake: (run: RunIdentity) => void) {
    this.#wake = wake;
  }

  /** Holds up the Runs behind this one until it has declared. Without an order, that is all of them. */
  expect({ namespace, uid }: RunIdentity, order = ''): void {
    this.#namespace(namespace).unknown.set(uid, order);
  }

  /** For a Run that is in no group, or is done with them. */
  leave({ namespace, uid }: RunIdentity): void {
    const space = this.#namespaces.get(namespace);
    if (!space) return;
    const changed = new Set(space.unknown.delete(uid) ? space.undecided : []);
    for (const [name, { members }] of space.groups) if (members.delete(uid)) changed.add(name);
    this.#judge(space, changed, uid);
    if (space.groups.size + space.unknown.size === 0) this.#namespaces.delete(namespace);
  }

  /** Takes what a Run's stored record says, and returns what it is to do. Its own group comes last. */
  declare(run: RunIdentity, members: Member[]): Verdict | undefined {
    const own = members.at(-1);
    if (!own) return void this.leave(run);
    const space = this.#namespace(run.namespace);
    const changed = new Set(space.unknown.delete(run.uid) ? space.undecided : []);
    for (const member of members) {
      const group = space.groups.get(member.group) ?? { members: new Map(), verdicts: new Map() };
      space.groups.set(member.group, group);
      const known = group.members.get(run.uid)?.phase;
      // It was told to begin, and that may yet reach its record.
      if (known === member.phase || (known === 'active' && member.phase === 'queued')) continue;
      group.members.set(run.uid, member);
      changed.add(member.group);
    }
    this.#judge(space, changed, run.uid);
    return this.#handOut(space, own);
  }

  /** A verdict counts from the moment that it is handed out, so that no other rests on what it is about to change. */
  #handOut(space: Namespace, own: Member): Verdict | undefined {
    const { uid } = own.run;
    const group = space.groups.get(own.group);
    const found = group?.verdicts.get(uid);
    if (!group || own.phase !== 'queued') return found;
    if (group.members.get(uid)?.phase === 'active') return found ?? { kind: 'begin' };
    const all = () => [...space.groups.values()].flatMap(({ members }) => [...members.values()]);
    const isStuck = found?.kind === 'wait' && own.above.length > 0 && isDeadlocked(own, all());
    const verdict: Verdict | undefined = isStuck ? { kind: 'ConcurrencyDeadlock', other: found.other } : found;
    if (!verdict || verdict.kind === 'wait') return verdict;
    if (verdict.kind === 'begin') group.members.set(uid, { ...own, phase: 'active' });
    else group.members.delete(uid);
    this.#judge(space, new Set([own.group]), uid);
    return verdict;
  }

  /** Wakes the Runs whose verdicts change, but for the one that is asking. */
  #judge(space: Namespace, names: Set<string>, asking: string): void {
    const horizon = names.size > 0 ? horizonOf(space) : undefined;
    for (const name of names) {
      const group = space.groups.get(name);
      space.undecided.delete(name);
      if (!group?.members.size) {
        space.groups.delete(name);
        continue;
      }
      const verdicts = judgeGroup([...group.members.values()], horizon);
      for (const [uid, { run, phase }] of group.members) {
        const verdict = verdicts.get(uid);
        if (phase === 'queued' && !verdict) space.undecided.add(name);
        if (verdict && uid !== asking && !isSame(verdict, group.verdicts.get(uid))) this.#wake(run);
      }
      group.verdicts = verdicts;
    }
  }

  #namespace(name: string): Namespace {
    const space = this.#namespaces.get(name) ?? { groups: new Map(), unknown: new Map(), undecided: new Set() };
    this.#namespaces.set(name, space);
    return space;
  }
}
