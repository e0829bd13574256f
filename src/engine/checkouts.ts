import type { Checkout, JobId, Result } from '../protocol/events.ts';
import { isTemplate } from '../templates/index.ts';
import { isWithin } from './door/checkouts.ts';
import { quote } from './door/problem.ts';
import { reach, successors } from './graph.ts';
import { jobKey, jobOf, stepOf } from './jobs.ts';
import type { Job, RunState } from './state.ts';

/** Where a job's checkout comes from, and so what its retries start from. */
export interface Tree {
  /** It goes on with the work of an earlier visit. */
  isKept?: boolean;
  /** That work has been copied for the retries. */
  isCopied?: boolean;
  /** The commit that was cloned for it; empty for an empty repository. */
  commit?: string;
}

/** The job that a folder was last given to. */
interface Folder extends JobId {
  checkout: Checkout;
  isMade: boolean;
}

export interface Checkouts {
  /** By path. */
  folders: Map<string, Folder>;
  latest?: Checkout;
}

export const noCheckouts = (): Checkouts => ({ folders: new Map() });

/** The items of a later visit may come in another order, so a folder passes on by its step alone. */
const isEarlierVisit = (folder: Folder, job: JobId): boolean => folder.step === job.step && folder.visit < job.visit;

/** Gives a job its folder. A later visit keeps the work there, unless it asks for another repository or ref. */
export function takeFolder({ checkouts }: RunState, job: JobId, checkout: Checkout): Tree {
  const before = checkouts.folders.get(checkout.path);
  const isKept =
    before?.isMade === true &&
    isEarlierVisit(before, job) &&
    before.checkout.url === checkout.url &&
    before.checkout.ref === checkout.ref;
  checkouts.folders.set(checkout.path, { ...jobOf(job), checkout, isMade: isKept });
  checkouts.latest = checkout;
  return { isKept };
}

/** Notes that a job's folder holds its checkout. */
export function markMade({ checkouts }: RunState, { inputs }: Job): void {
  const folder = inputs.checkout && checkouts.folders.get(inputs.checkout.path);
  if (folder) folder.isMade = true;
}

/** A job's tree after a checkout stage that succeeded. The first such stage settles it. */
export function treeAfter({ tree = {} }: Job, { output }: Result): Tree {
  if (tree.isCopied || tree.commit !== undefined) return tree;
  const { commit, kept } = JSON.parse(output ?? '{}') ?? {};
  return typeof commit === 'string' ? { commit } : { ...tree, isCopied: kept === true };
}

/** A kept tree needs the stage only to be copied for a retry, or to be put back for one. */
export function needsCheckoutStage(state: RunState, job: Job, attempt: number): boolean {
  if (!job.inputs.checkout) return false;
  const { retry, recover } = stepOf(state, job);
  return !job.tree?.isKept || attempt > 1 || Boolean(retry?.limit || recover);
}

export const hasTemplatedPath = (state: RunState, job: JobId): boolean =>
  isTemplate(stepOf(state, job).checkout?.path ?? '');

/** Why a job cannot have the folder that its template gave. Paths that are written out are checked at the door. */
export function clashOf(state: RunState, job: JobId, path: string): string | undefined {
  const isUnderWay = (folder: Folder) => state.jobs.get(jobKey(folder))?.visit === folder.visit;
  const follows = ({ step }: Folder) =>
    step !== job.step && reach([state.graph.node(step)], successors).has(state.graph.node(job.step));
  for (const [taken, folder] of state.checkouts.folders) {
    if (!isWithin(path, taken) && !isWithin(taken, path)) continue;
    if (isEarlierVisit(folder, job) || !(folder.isMade || isUnderWay(folder))) continue;
    if (!hasTemplatedPath(state, job) && !hasTemplatedPath(state, folder)) continue;
    // A step may add a repository to an earlier step's, and a loop may then come back to the outer one.
    const isKept = state.checkouts.folders.get(path)?.step === job.step && folder.step !== job.step;
    if (taken !== path && !isUnderWay(folder) && (isKept || (isWithin(path, taken) && follows(folder)))) continue;
    return `${quote(path)} would overlap the checkout of ${jobKey(folder)} at ${quote(taken)}. Give each step and item a folder of its own.`;
  }
  return undefined;
}
