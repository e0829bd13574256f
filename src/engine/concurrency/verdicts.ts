import { quote } from '../../api/problem.ts';
import type { GroupStop } from '../../protocol/concurrency.ts';
import type { Fact } from '../../protocol/events.ts';
import type { RunState } from '../state.ts';
import type { Member } from './members.ts';
import { isQueued } from './queued.ts';

/** What a member is to do, and because of which other one. */
export type Verdict = { kind: 'begin'; other?: undefined } | { kind: 'wait' | GroupStop; other: Member };

const byOrder = (a: Member, b: Member) =>
  a.order === b.order ? (a.run.uid < b.run.uid ? -1 : 1) : a.order < b.order ? -1 : 1;

/**
 * The verdicts on one group's members, by their Runs' UIDs. `horizon` is the order of the oldest Run whose group is not
 * known yet. No member behind it begins or is skipped, since that Run may turn out to come first.
 */
export function judgeGroup(members: Member[], horizon?: string): Map<string, Verdict> {
  const verdicts = new Map<string, Verdict>();
  const line = members.filter(({ phase }) => phase !== 'lingering').sort(byOrder);
  const replacer = line.findLast(({ onConflict }) => onConflict === 'replace');
  const replaced = replacer ? line.splice(0, line.indexOf(replacer)) : [];
  if (replacer) for (const { run } of replaced) verdicts.set(run.uid, { kind: 'Superseded', other: replacer });

  const active = members.find(({ phase }) => phase === 'active');
  const occupant = active ?? members.find(({ phase }) => phase === 'lingering');
  // Each waits for the one just ahead, so that one Run's end changes one other's status, however long the queue.
  let ahead: Member | undefined;
  for (const member of line.filter(({ phase }) => phase === 'queued')) {
    const isSettled = horizon === undefined || member.order < horizon;
    const rival = member.onConflict === 'skip' ? (active ?? ahead) : undefined;
    if (rival) {
      if (isSettled) verdicts.set(member.run.uid, { kind: 'Skipped', other: rival });
      continue;
    }
    const other = ahead ?? occupant;
    if (other) verdicts.set(member.run.uid, { kind: 'wait', other });
    else if (isSettled) verdicts.set(member.run.uid, { kind: 'begin' });
    ahead = member;
  }
  return verdicts;
}

/** Whether a child would wait for ever: the Run in its group has a child that waits, in the end, for a group above it. */
export function isDeadlocked({ group, above, onConflict }: Member, all: Member[]): boolean {
  if (onConflict !== 'queue') return false;
  const children = all.filter((it) => it.phase === 'queued' && it.onConflict === 'queue' && it.above.length > 0);
  const needed = new Set([group]);
  for (const held of needed) for (const child of children) if (child.above.includes(held)) needed.add(child.group);
  return above.some((held) => needed.has(held));
}

const MESSAGES = {
  wait: (other: string, group: string) => `Waiting for the Run ${other} in the concurrency group ${group}.`,
  Superseded: (other: string, group: string) => `The newer Run ${other} replaced it in the concurrency group ${group}.`,
  Skipped: (other: string, group: string) => `The Run ${other} was already in the concurrency group ${group}.`,
  ConcurrencyDeadlock: (other: string, group: string) =>
    `It would wait for ever behind the Run ${other} in the concurrency group ${group}, which is held by a Run that waits for a group above this one. Nest the groups in the same order in every Workflow.`,
};

/** What a Run's record does not say yet of a verdict. */
export function factsOfVerdict(state: RunState, verdict: Verdict | undefined): Fact[] {
  if (!verdict || state.ending || state.stop || state.stopRequest) return [];
  if (verdict.kind === 'begin') return isQueued(state) ? [{ type: 'GroupEntered' }] : [];
  const { kind, other } = verdict;
  const message = MESSAGES[kind](JSON.stringify(other.run.name), quote(other.group));
  if (kind !== 'wait') return [{ type: 'StopRequested', reason: kind, message }];
  return message === state.groupMessage ? [] : [{ type: 'GroupAwaited', message }];
}
