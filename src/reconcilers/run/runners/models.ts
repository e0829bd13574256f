import type { Budget } from '../../../api/agent.ts';
import { type Catalogue, findPair, type Pair, pairsOf } from '../../../api/catalogue.ts';
import { spiralPolicyOf } from '../../../engine/spirals.ts';
import type { RunState, Task } from '../../../engine/state.ts';
import { attemptOf, stepOf } from '../../../engine/tasks.ts';
import type { Fact, RunStarted } from '../../../protocol/events.ts';
import { imposed } from '../../../protocol/result.ts';
import type { Account, Grant, ModelCall } from '../../../protocol/usage.ts';

function tighter(one: Budget | undefined, other: Budget | undefined): Budget | undefined {
  if (!one || !other) return one ?? other;
  const least = (field: keyof Budget) =>
    [one[field], other[field]].filter((it) => it !== undefined).sort((a, b) => a - b)[0];
  return { tokens: least('tokens'), costUsd: least('costUsd') };
}

/** A root Run's budgets: the tighter of its own and its Workflow's, or else the installation's. */
export function budgetsFor(
  ofWorkflow: Budget | undefined,
  ofRun: Budget | undefined,
  { defaultBudget: { tokens, costUsd } }: Catalogue,
): Pick<RunStarted, 'budget' | 'defaultBudget'> {
  const budget = tighter(ofWorkflow, ofRun);
  if (budget || !(tokens || costUsd)) return { budget };
  return { defaultBudget: { ...(tokens > 0 && { tokens }), ...(costUsd > 0 && { costUsd }) } };
}

/** Every level against which a task's spending counts, the root Run first. */
export function accountsOf(state: RunState, task: Task): Account[] {
  const { run, accounts = [], budget, defaultBudget } = state.start;
  return [
    ...accounts,
    { ...attemptOf(task), run, runBudget: budget, defaultBudget, stepBudget: stepOf(state, task).budget },
  ];
}

export function grantOf(state: RunState, task: Task): Grant | undefined {
  const isDiagnosis = task.stage === 'diagnose';
  const pair = isDiagnosis ? state.start.recovery?.pair : task.stage ? undefined : task.pair;
  if (pair === undefined) return undefined;
  const spiral = isDiagnosis ? undefined : spiralPolicyOf(stepOf(state, task));
  return { pair, accounts: accountsOf(state, task), withoutTools: isDiagnosis, spiral };
}

/** The catalogue's entry for a task that calls a model, or why it may not. */
export function pairOf(state: RunState, task: Task, catalogue: Catalogue): Pair | { error: string } | undefined {
  const grant = grantOf(state, task);
  if (!grant) return undefined;
  const hasCostBudget = grant.accounts.some(({ runBudget, stepBudget }) => runBudget?.costUsd ?? stepBudget?.costUsd);
  return findPair(pairsOf(catalogue, state.start.run.namespace), grant.pair, hasCostBudget);
}

/** Ends the queued attempts whose pair the catalogue refuses, before they get a Pod. */
export function refusedPairs(state: RunState, catalogue: Catalogue): Fact[] {
  return [...state.tasks.values()].flatMap((task): Fact[] => {
    const pair = task.phase === 'Queued' ? pairOf(state, task, catalogue) : undefined;
    return pair && 'error' in pair
      ? [{ type: 'AttemptEnded', ...attemptOf(task), result: imposed('StartFailed', pair.error) }]
      : [];
  });
}

/** Whether the gateway may have stored calls that this Run has not taken in. */
export function maySpend(state: RunState): boolean {
  const { workflow, subgraphs = {} } = state.start.pinned;
  const all = [workflow, ...Object.values(subgraphs).map((it) => it.workflow)];
  const usesModels = all.some(({ steps, recovery }) => recovery || steps.some((step) => step.agent));
  return usesModels && (state.live.size > 0 || state.workers.size > 0 || state.ending !== undefined);
}

export function modelCalls({ start: { run } }: RunState, calls: ModelCall[]): Fact[] {
  return calls.flatMap(({ accounts, ...call }): Fact[] => {
    const own = accounts.find(({ uid }) => uid === run.uid);
    return own
      ? [{ type: 'ModelCalled', ...attemptOf(own), ...call, ...(own !== accounts.at(-1) && { byChild: true }) }]
      : [];
  });
}
