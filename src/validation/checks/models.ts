import { findPair } from '../../api/catalogue.ts';
import { error, type Placed, placed, quote } from '../../api/problem.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import { type Policy, underBudgets } from '../policy.ts';
import type { Subject } from '../subject.ts';

function faultOf(written: string, { pairs, hasCostBudget = false }: Policy): string | undefined {
  if (!/^[^#\s]+#\S+$/.test(written)) {
    return `${quote(written)} is not a pair. Write it as "HARNESS#MODEL", with no space: YAML reads " #" as a comment.`;
  }
  const found = pairs && findPair(pairs, written, hasCostBudget);
  return found && 'error' in found ? found.error : undefined;
}

function* check(pairs: Array<Placed<string | undefined>>, policy: Policy) {
  for (const { value, path } of pairs) {
    const fault = value !== undefined && !isTemplate(value) && faultOf(value.trim(), policy);
    if (fault) yield error(path, fault);
  }
}

export function* pairsAreInTheCatalogue({ spec, steps, policy }: Subject) {
  for (const { value: step, path } of steps) {
    const { harness, escalate, alternates } = step.agent ?? {};
    const pairs = [
      { value: harness, path: [...path, 'agent', 'harness'] },
      ...placed(escalate, [...path, 'agent', 'escalate']),
      ...placed(alternates, [...path, 'agent', 'alternates']),
    ];
    yield* check(pairs, underBudgets(policy, spec.budget, step.budget));
  }
  // A diagnosis is charged to the step that failed.
  const budgets = steps.map(({ value }) => value.recover && value.budget);
  const diagnosing = { value: spec.recovery?.harness, path: ['recovery', 'harness'] };
  yield* check([diagnosing], underBudgets(policy, spec.budget, ...budgets));
}
