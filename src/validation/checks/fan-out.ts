import { LIMITS } from '../../api/limits.ts';
import { error, isMap, placed, quote } from '../../api/problem.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import { type Exclusion, expand, isSameValue, type Matrix, matrixFaults } from '../../workflow/matrix.ts';
import { formOf, leavesOf } from '../forms.ts';
import { isFaulty, type Subject } from '../subject.ts';

function whyNoList(items: string, { declared }: Subject): string | undefined {
  const form = formOf(items);
  if (form.kind === 'literal') {
    return `Expected a list, but got ${quote(items)}. Write it as [a, b], or as a template such as "{{ args.NAME }}".`;
  }
  if (form.kind === 'text') return 'This template gives text. Only a lone "{{ }}" can give a list.';
  const argument = form.kind === 'argument' && declared.find(({ value }) => value.name === form.name)?.value;
  if (!argument || isFaulty(argument, 'type') || argument.type === 'list') return undefined;
  return `Expected a list, but ${quote(argument.name ?? '')} has type ${argument.type ?? 'str'}. Declare it with "type: list".`;
}

export function* itemsAreAList(subject: Subject) {
  for (const { value: step, path } of subject.steps) {
    const items = step.forEach?.items;
    const fault = typeof items === 'string' && whyNoList(items, subject);
    if (fault) yield error([...path, 'forEach', 'items'], fault);
  }
}

export function* stepsHaveItemsOrAMatrix({ steps }: Subject) {
  for (const { value, path } of steps) {
    const { forEach } = value;
    if (forEach && 'items' in forEach === 'matrix' in forEach) {
      yield error([...path, 'forEach'], 'It needs one of "items" and "matrix", as in { items: [a, b] }.');
    } else if (forEach && 'exclude' in forEach && !('matrix' in forEach)) {
      yield error([...path, 'forEach', 'exclude'], 'It applies only to a "matrix". Leave those items out of the list.');
    }
  }
}

/** A faulty value is reported elsewhere. */
const isOpen = (value: unknown) => value === undefined || (typeof value === 'string' && isTemplate(value));

const isWritten = (value: unknown) =>
  leavesOf(value, []).every((leaf) => typeof leaf.value === 'string' && !isOpen(leaf.value));

export function* matricesAreSound(subject: Subject) {
  for (const { value: step, path: own } of subject.steps) {
    const { matrix, exclude = [], minSuccess = 0 } = step.forEach ?? {};
    const path = [...own, 'forEach'];
    if (leavesOf([matrix, exclude], []).some((leaf) => typeof leaf.value !== 'string')) continue;
    const faults = [...matrixFaults(matrix, exclude, isOpen)];
    yield* faults.map((fault) => error([...path, ...fault.path], fault.message));
    if (faults.length > 0 || !isMap(matrix)) continue;
    for (const [key, list] of Object.entries(matrix)) {
      const fault = typeof list === 'string' && whyNoList(list, subject);
      if (fault) yield error([...path, 'matrix', key], fault);
    }
    for (const entry of placed(exclude, [...path, 'exclude'])) {
      for (const [key, value] of Object.entries(entry.value)) {
        const list = matrix[key];
        if (value === undefined || !Array.isArray(list) || !isWritten([list, value])) continue;
        if (list.some((it) => isSameValue(it, value))) continue;
        yield error(
          [...entry.path, key],
          `The list ${quote(key)} lacks this value. Write it as it stands there, with the same quotes.`,
        );
      }
    }
    if (!isWritten([matrix, exclude]) || exclude.includes(undefined)) continue;
    const count = minSuccess > 0 ? expand(matrix as Matrix, exclude as Exclusion[]).length : 0;
    if (minSuccess > count)
      yield error([...path, 'minSuccess'], `${minSuccess} of ${count} items can never succeed. Lower it.`);
  }
}

export function* writtenItemsAreEnoughAndNoMore({ steps }: Subject) {
  for (const { value: step, path } of steps) {
    const { items, minSuccess = 0 } = step.forEach ?? {};
    if (items === undefined) continue;
    const count = Array.isArray(items) ? items.length : undefined;
    if (count !== undefined && count > LIMITS.items) {
      yield error([...path, 'forEach', 'items'], `It has ${count} items, but the limit is ${LIMITS.items}.`);
    }
    if (minSuccess > (count ?? LIMITS.items)) {
      const most = count ?? `at most ${LIMITS.items}`;
      yield error([...path, 'forEach', 'minSuccess'], `${minSuccess} of ${most} items can never succeed. Lower it.`);
    }
  }
}
