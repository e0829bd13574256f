import type { Budget } from '../../api/agent.ts';
import { type Account, isSpent, type Usage } from '../../protocol/usage.ts';
import type { CallStore } from '../../record/calls.ts';

/** Those that users wrote. */
export const budgetsOf = (accounts: Account[]): Budget[] =>
  accounts.flatMap(({ runBudget, stepBudget }) => [runBudget ?? [], stepBudget ?? []].flat());

export const isLimited = (accounts: Account[]): boolean =>
  budgetsOf(accounts).length > 0 || accounts.some(({ defaultBudget }) => defaultBudget);

function ifSpent(which: string, budget: Budget | undefined, used: Usage): string | undefined {
  if (!budget || !isSpent(budget, used)) return undefined;
  const amount = isSpent({ tokens: budget.tokens }, used)
    ? `${used.tokens} of ${budget.tokens} tokens`
    : `$${Number(used.costUsd.toFixed(6))} of $${budget.costUsd}`;
  return `The ${which} is spent: ${amount}.`;
}

/** Says which budget on the way from the root Run to the agent is spent, if any is. */
export async function spentBudget(accounts: Account[], calls: Pick<CallStore, 'used'>): Promise<string | undefined> {
  for (const { run, step, runBudget, defaultBudget, stepBudget } of accounts) {
    if (!runBudget && !defaultBudget && !stepBudget) continue;
    const used = await calls.used(run.uid, step);
    const spent =
      ifSpent(`budget of the Run "${run.name}"`, runBudget, used.run) ??
      ifSpent(`default budget of the Run "${run.name}"`, defaultBudget, used.run) ??
      ifSpent(`budget of the step "${step}" of the Run "${run.name}"`, stepBudget, used.step);
    if (spent) return spent;
  }
  return undefined;
}
