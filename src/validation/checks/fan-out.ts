import { LIMITS } from '../../api/limits.ts';
import { error, quote } from '../../api/problem.ts';
import { formOf } from '../forms.ts';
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
