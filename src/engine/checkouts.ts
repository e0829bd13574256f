import { quote } from '../api/problem.ts';
import { isWithin } from '../api/text.ts';
import type { TaskId } from '../protocol/ids.ts';
import type { Checkout } from '../protocol/inputs.ts';
import type { Result } from '../protocol/result.ts';
import { isTemplate } from '../templates/portable/tags.ts';
import { reach, successors } from '../workflow/graph.ts';
import type { Tracked } from './diffs.ts';
import type { RunState, Task } from './state.ts';
import { stepOf, taskKey, taskOf } from './tasks.ts';

/** Where a task's checkout comes from, and so what its retries start from. */
export interface Tree {
  /** It goes on with the work of an earlier visit. */
  isKept?: boolean;
  /** That work has been copied for the retries. */
  isCopied?: boolean;
  /** The commit that was cloned for it; empty for an empty repository. */
  commit?: string;
}

/** The task that a folder was last given to. */
interface Folder extends TaskId {
  checkout: Checkout;
  isMade: boolean;
}

export interface Checkouts {
  /** By path. */
  folders: Map<string, Folder>;
  latest?: Checkout;
  /** What has changed in each folder that was cloned, by path. */
  tracked: Map<string, Tracked>;
  /** Every repository and ref that each step has asked for, as JSON. */
  sources: Map<string, Set<string>>;
}

export const noCheckouts = (): Checkouts => ({ folders: new Map(), tracked: new Map(), sources: new Map() });

/** The items of a later visit may come in another order, so a folder passes on by its step alone. */
const isEarlierVisit = (folder: Folder, task: TaskId): boolean =>
  folder.step === task.step && folder.visit < task.visit;

/** Gives a task its folder. A later visit keeps the work there, unless it asks for another repository or ref. */
export function takeFolder({ checkouts }: RunState, task: TaskId, checkout: Checkout): Tree {
  const before = checkouts.folders.get(checkout.path);
  const isKept =
    before?.isMade === true &&
    isEarlierVisit(before, task) &&
    before.checkout.url === checkout.url &&
    before.checkout.ref === checkout.ref;
  checkouts.folders.set(checkout.path, { ...taskOf(task), checkout, isMade: isKept });
  checkouts.latest = checkout;
  const sources = checkouts.sources.get(task.step) ?? new Set<string>();
  checkouts.sources.set(task.step, sources.add(JSON.stringify([checkout.url, checkout.ref])));
  return { isKept };
}

/** Notes that a task's folder holds its checkout. */
export function markMade({ checkouts }: RunState, { inputs }: Task): void {
  const folder = inputs.checkout && checkouts.folders.get(inputs.checkout.path);
  if (folder) folder.isMade = true;
}

/** A task's tree after a checkout stage that succeeded. The first such stage determines it. */
export function treeAfter({ tree = {} }: Task, { output }: Result): Tree {
  if (tree.isCopied || tree.commit !== undefined) return tree;
  const { commit, kept } = JSON.parse(output ?? '{}') ?? {};
  return typeof commit === 'string' ? { commit } : { ...tree, isCopied: kept === true };
}

/** A kept tree needs the stage only to be copied for a retry, or to be put back for one. */
export function needsCheckoutStage(state: RunState, task: Task, attempt: number): boolean {
  if (!task.inputs.checkout) return false;
  const { retry, recover } = stepOf(state, task);
  return !task.tree?.isKept || attempt > 1 || Boolean(retry?.limit || recover);
}

export const hasTemplatedPath = (state: RunState, task: TaskId): boolean =>
  isTemplate(stepOf(state, task).checkout?.path ?? '');

/** Why a task cannot have the folder that its template gave. Paths that are written out are checked at admission. */
export function clashOf(state: RunState, task: TaskId, path: string): string | undefined {
  const isUnderWay = (folder: Folder) => state.tasks.get(taskKey(folder))?.visit === folder.visit;
  const follows = ({ step }: Folder) =>
    step !== task.step && reach([state.graph.node(step)], successors).has(state.graph.node(task.step));
  for (const [taken, folder] of state.checkouts.folders) {
    if (!isWithin(path, taken) && !isWithin(taken, path)) continue;
    if (isEarlierVisit(folder, task) || !(folder.isMade || isUnderWay(folder))) continue;
    if (!hasTemplatedPath(state, task) && !hasTemplatedPath(state, folder)) continue;
    // A step may add a repository to an earlier step's, and a loop may then come back to the outer one.
    const isKept = state.checkouts.folders.get(path)?.step === task.step && folder.step !== task.step;
    if (taken !== path && !isUnderWay(folder) && (isKept || (isWithin(path, taken) && follows(folder)))) continue;
    return `${quote(path)} would overlap the checkout of ${taskKey(folder)} at ${quote(taken)}. Give each step and item a folder of its own.`;
  }
  return undefined;
}
