import { type Pair, pairsOf } from '../api/catalogue.ts';
import { type Installation, runtimeClassesOf } from '../api/installation.ts';
import { isMap } from '../api/problem.ts';
import type { RootRules } from '../api/user.ts';

/** The rules that come from outside a Workflow. One that is absent is not checked. */
export interface Policy {
  runtimeClasses?: string[];
  root?: RootRules;
  /** The namespace's part of the catalogue. */
  pairs?: Map<string, Pair>;
  /** Whether the Run, or a Workflow above this one, has a budget in dollars. */
  hasCostBudget?: boolean;
}

export const policyOf = (installation: Installation, namespace: string): Policy => ({
  runtimeClasses: runtimeClassesOf(installation),
  root: installation,
  pairs: pairsOf(installation.agents, namespace),
});

/** For a stored Workflow. The library's run in other namespaces, so only a Run tells which models they may use. */
export const workflowPolicyOf = (installation: Installation, namespace: string): Policy => ({
  ...policyOf(installation, namespace),
  ...(namespace === installation.libraryNamespace && { pairs: undefined }),
});

/** The policy for what runs under these budgets, which may be unchecked input. */
export const underBudgets = (policy: Policy, ...budgets: unknown[]): Policy =>
  budgets.some((budget) => isMap(budget) && budget.costUsd !== undefined) ? { ...policy, hasCostBudget: true } : policy;
