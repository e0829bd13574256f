import { error, isEmptyMap, warning } from '../../api/problem.ts';
import { KINDS, kindsIn } from '../../workflow/kinds/index.ts';
import { schemaFault } from '../json-schema.ts';
import type { Subject } from '../subject.ts';
import { EMPTY_BUDGET } from '../wording.ts';

export function* outputSchemasAreValid({ steps }: Subject) {
  for (const { value: step, path } of steps) {
    const schema = step.agent?.outputSchema;
    const fault = schema && schemaFault(schema);
    if (fault) yield error([...path, 'agent', 'outputSchema'], fault);
  }
}

export function* budgetsLimitSomething({ spec, steps }: Subject) {
  if (isEmptyMap(spec.budget)) yield error(['budget'], EMPTY_BUDGET);
  for (const { value: step, path } of steps) {
    if (isEmptyMap(step.budget)) yield error([...path, 'budget'], EMPTY_BUDGET);
    else if (step.budget && 'script' in step && !step.recover) {
      yield warning([...path, 'budget'], 'A script calls no model, so it has no effect without "recover". Remove it.');
    }
    if (isEmptyMap(step.timeBudget)) {
      yield error([...path, 'timeBudget'], 'It sets no time. Give "expectedSecs" or "stuckSecs", or remove it.');
    }
  }
}

export function* recoveryIsSetUp({ spec, steps }: Subject) {
  for (const { value: step, path } of steps) {
    if (
      step.recover &&
      !('recovery' in spec) &&
      !kindsIn(step).some((name) => KINDS[name].validation.refuses.recover)
    ) {
      const mend = 'Add "recovery: { harness: HARNESS#MODEL }" to it, or remove this.';
      yield error([...path, 'recover'], `The Workflow has no "recovery". ${mend}`);
    }
    for (const field of ['escalate', 'alternates'] as const) {
      if (step.recover || !step.agent?.[field]?.length) continue;
      yield warning([...path, 'agent', field], 'Only recovery moves to these pairs. Give the step "recover: true".');
    }
  }
  if (spec.recovery && steps.length > 0 && !steps.some(({ value }) => value.recover)) {
    yield warning(['recovery'], 'No step uses it. Give those that should "recover: true".');
  }
}
