import { z } from 'zod';
import { error, isMap, type Path, type Placed, placed } from '../../api/problem.ts';
import { labelKey, labelValue } from '../labels.ts';
import { checkShape, isWhole } from '../shape.ts';
import type { Subject } from '../subject.ts';

const selector = z.record(labelKey, labelValue);

export function* placementIsValid({ settings }: Subject) {
  for (const { value, path: owner } of settings) {
    const labels = Object.entries(value.nodeSelector ?? {}).filter(([, label]) => label !== undefined);
    yield* checkShape(selector, Object.fromEntries(labels), [...owner, 'nodeSelector']).errors;
    for (const { value: toleration, path } of placed(value.tolerations, [...owner, 'tolerations'])) {
      if (!isWhole(toleration)) continue;
      const { key, operator, value: taint, effect, tolerationSeconds } = toleration;
      if (key) yield* checkShape(labelKey, key, [...path, 'key']).errors;
      else if (operator !== 'Exists') yield error(path, 'Give it a "key", or "operator: Exists" for every taint.');
      if (taint && operator === 'Exists') yield error([...path, 'value'], '"Exists" takes no value. Remove it.');
      else if (taint) yield* checkShape(labelValue, taint, [...path, 'value']).errors;
      if (tolerationSeconds !== undefined && effect !== 'NoExecute') {
        yield error([...path, 'tolerationSeconds'], 'It needs "effect: NoExecute". Add that, or remove it.');
      }
    }
  }
}

/** Every `{ key, operator, values }` below a part of an affinity. */
function* requirementsIn(value: unknown, path: Path): Generator<Placed<Record<string, unknown>>> {
  if (typeof value !== 'object' || value === null || path.at(-1) === 'matchLabels') return;
  if (isMap(value) && 'operator' in value) yield { value, path };
  for (const [key, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    yield* requirementsIn(part, [...path, key]);
  }
}

function faultOfValues(operator: unknown, values: unknown[]): string | undefined {
  if (operator === 'In' || operator === 'NotIn') return values.length > 0 ? undefined : 'needs "values". Add them.';
  if (operator !== 'Gt' && operator !== 'Lt')
    return values.length === 0 ? undefined : 'takes no "values". Remove them.';
  return values.length === 1 && /^-?\d+$/.test(String(values[0]))
    ? undefined
    : 'needs one whole number, as in "values: [\'4\']".';
}

export function* affinitiesAreValid({ settings }: Subject) {
  for (const { value: own, path: owner } of settings) {
    for (const { value, path } of requirementsIn(own.affinity, [...owner, 'affinity'])) {
      if (!isWhole(value)) continue;
      yield* checkShape(labelKey, value.key, [...path, 'key']).errors;
      const fault = faultOfValues(value.operator, Array.isArray(value.values) ? value.values : []);
      if (fault) yield error(path, `"${value.operator}" ${fault}`);
    }
  }
}
