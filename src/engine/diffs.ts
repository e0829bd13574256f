// A checkout is shared by the steps that follow its own. Each of them takes its diff, so the latest is never stale.
import { SAVED_FOLDER } from '../api/agent.ts';
import { secretOf } from '../api/environment.ts';
import { LIMITS } from '../api/limits.ts';
import type { Step } from '../api/step.ts';
import { isWithin } from '../api/text.ts';
import { settingsOf } from '../api/workflow.ts';
import type { BlobRef } from '../protocol/blobs.ts';
import { type CheckoutId, type DiffOrders, type KeptDiff, NO_CHANGES, withOwnValues } from '../protocol/diffs.ts';
import type { Result } from '../protocol/result.ts';
import { type Node, reach, successors } from '../workflow/graph.ts';
import type { RunState, Task } from './state.ts';
import { isPrelude, taskKey } from './tasks.ts';

const NOT_CHECKOUTS = [SAVED_FOLDER, 'lost+found'].map((name) => `/workspace/${name}`);

/** What is known of a checkout's changes. */
export interface Tracked {
  checkout: CheckoutId;
  latest: KeptDiff;
  /** The latest diff that was taken, if it has files with secrets. */
  masked?: BlobRef;
  /** The steps that have left no diff since, so that nothing says which files have their secrets. */
  unseen: string[];
  /** A subgraph that has had the workspace since. */
  lentTo?: string;
}

const checkoutIn = ({ path, base, step, item }: CheckoutId): CheckoutId => ({
  path,
  base,
  step,
  ...(item !== undefined && { item }),
});

function track({ checkouts }: RunState, id: CheckoutId): void {
  const checkout = checkoutIn(id);
  checkouts.tracked.set(id.path, { checkout, latest: { ...checkout, ...NO_CHANGES }, unseen: [] });
}

const follows = (state: RunState, node: Node, { checkout }: Tracked): boolean =>
  checkout.step !== node.name &&
  (node.step.alwaysRun === true || reach([state.graph.node(checkout.step)], successors).has(node));

/** A step's own checkouts, or else those of the steps before it. */
function checkoutsOf(state: RunState, node: Node): Tracked[] {
  return [...state.checkouts.tracked.values()].filter((it) =>
    node.step.checkout ? it.checkout.step === node.name : it.checkout.item === undefined && follows(state, node, it),
  );
}

/** The checkouts that a gate shows which can follow a step. */
function shownAhead(state: RunState, node: Node): Set<Tracked> {
  const gates = [...reach([node], successors), ...state.graph.nodes.filter(({ step }) => step.alwaysRun)];
  const named = gates.flatMap(({ step }) => step.gate?.show?.flatMap(({ diff }) => diff ?? []) ?? []);
  return new Set(named.flatMap((name) => checkoutsOf(state, state.graph.node(name))));
}

/** The checkouts that a task works on, and those that a gate will show. A step with `cache` can write to none. */
function openTo(state: RunState, task: Task): Tracked[] {
  if (state.checkouts.tracked.size === 0 || isPrelude(task) || task.tool) return [];
  const node = state.graph.node(task.step);
  if (node.step.cache) return [];
  const own = checkoutsOf(state, node).filter((it) => !node.step.checkout || it.checkout.item === task.item);
  const { workingDir } = task.inputs;
  const around = own.filter(({ checkout }) => workingDir && isWithin(workingDir, checkout.path));
  return [
    ...new Set([
      ...(around.length > 0 ? around : own),
      ...[...shownAhead(state, node)].filter((it) => follows(state, node, it)),
    ]),
  ];
}

function secretsOf(state: RunState, step: Step): string[] {
  const { env = {}, envFrom = [], files = [], serviceAccount, mask } = settingsOf(state.start.pinned.workflow, step);
  const keys = [...Object.values(env).map(secretOf), ...files.map(({ secretKeyRef }) => secretKeyRef)];
  const sources = [
    ...keys.map((it) => it && `${it.name}/${it.key}`),
    ...envFrom.map(({ secretRef }) => secretRef?.name),
    serviceAccount && `the token of ${step.name}`,
  ];
  return mask === false ? [] : sources.flatMap((it) => it || []);
}

/** Whether one step has all the Secrets of another. */
function hasSecretsOf(state: RunState, step: string, other: string): boolean {
  const own = secretsOf(state, state.graph.node(step).step);
  return secretsOf(state, state.graph.node(other).step).every((it) => own.includes(it));
}

/** The diffs that a task's runner is to take, if any. */
export function diffOrdersOf(state: RunState, task: Task): Omit<DiffOrders, 'git'> | undefined {
  const open = openTo(state, task).slice(0, LIMITS.diffCheckouts);
  if (open.length === 0) return undefined;
  const node = state.graph.node(task.step);
  const [shown, folders] = [shownAhead(state, node), [...NOT_CHECKOUTS, ...state.checkouts.folders.keys()]];
  const checkouts = open.map((it) => {
    const { checkout, masked, unseen } = it;
    const within = folders.filter((path) => path !== checkout.path && isWithin(path, checkout.path));
    return {
      checkout,
      except: within.map((path) => path.slice(checkout.path.length + 1)),
      isThorough: node.step.agent !== undefined || shown.has(it),
      earlier: masked,
      withholds: unseen.some((other) => !hasSecretsOf(state, task.step, other)),
    };
  });
  const steps = open.some(({ masked }) => masked) ? state.graph.nodes.map(({ name }) => name) : [];
  const knows = [withOwnValues(task.step), ...steps.filter((other) => hasSecretsOf(state, task.step, other))];
  return { step: task.step, hasOwnValues: Boolean(task.inputs.real?.secrets?.length), knows, checkouts };
}

/** After a checkout stage. One that kept the folder's work leaves what is known of it. */
export function noteClone(state: RunState, { inputs, tree, step, item }: Task): void {
  if (inputs.checkout && tree?.commit !== undefined)
    track(state, { path: inputs.checkout.path, base: tree.commit, step, item });
}

/** After a task's own work, or its reuse by a retry, which has the workspace of the Run that did it. */
export function noteDiffs(state: RunState, task: Task, { diffs = [], reason, reused }: Result): void {
  const { tracked } = state.checkouts;
  for (const diff of reused ? diffs : []) {
    if (diff.step === task.step && tracked.get(diff.path)?.checkout.base !== diff.base) track(state, diff);
  }
  const own = diffs.flatMap(({ path, step }) => (reused && step === task.step && tracked.get(path)) || []);
  const open = new Set([...own, ...openTo(state, task)]);
  if (open.size === 0) return;
  const { subgraph, script, agent } = state.graph.node(task.step).step;
  const isLent = subgraph && state.start.pinned.subgraphs?.[subgraph.workflow]?.workflow.workspace;
  for (const it of open) {
    if (isLent) it.lentTo = task.step;
    if (script === undefined && !agent) continue;
    const missing = `The step ${taskKey(task)} ended${reason && ` as ${reason}`} without taking it.`;
    const diff = diffs.find(({ path }) => path === it.checkout.path) ?? { missing };
    it.latest = { ...diff, ...it.checkout };
    it.lentTo = undefined;
    if ('missing' in diff) it.unseen = [...new Set([...it.unseen, task.step])];
    else {
      it.masked = diff.masked > 0 ? diff.blob : undefined;
      it.unseen = it.unseen.filter((other) => !hasSecretsOf(state, task.step, other));
    }
  }
}

/** The checkouts that a step worked on, as the latest step to have them left them. */
export function currentDiffs(state: RunState, step: string): KeptDiff[] {
  const tasks = [...state.tasks.values()].filter(({ phase }) => phase === 'Running');
  return checkoutsOf(state, state.graph.node(step)).map((it) => {
    const busy = tasks.find((task) => openTo(state, task).includes(it));
    const doubts = [
      ...(it.lentTo ? [`The subgraph ${it.lentTo} has had the workspace since. What it changed is not shown.`] : []),
      ...(busy ? [`The step ${taskKey(busy)} was still running. What it changed is not shown.`] : []),
    ];
    if ('missing' in it.latest || doubts.length === 0) return it.latest;
    return { ...it.latest, notes: [...(it.latest.notes ?? []), ...doubts] };
  });
}

/** The diffs of a `forEach`: for each checkout, that of the last item to end. */
export function diffsOfItems(results: ReadonlyMap<number, Result>): { diffs?: KeptDiff[] } {
  const byPath = new Map([...results.values()].flatMap(({ diffs = [] }) => diffs.map((it) => [it.path, it] as const)));
  return byPath.size > 0 ? { diffs: [...byPath.values()].slice(0, LIMITS.items) } : {};
}
