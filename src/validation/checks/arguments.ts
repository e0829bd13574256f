import { error, formatPath, listOf, placed, quote, repeats, warning } from '../../api/problem.ts';
import type { Argument } from '../../api/workflow.ts';
import { reach } from '../../workflow/graph.ts';
import { orderDefaults } from '../defaults.ts';
import { isWhole } from '../shape.ts';
import { isFaulty, type Subject } from '../subject.ts';
import { acceptWritten } from '../values.ts';

export function* argumentsHaveOwnNames({ declared }: Subject) {
  for (const { key, path, first } of repeats(declared, (argument) => argument.name)) {
    yield error([...path, 'name'], `${quote(key)} is also the name of ${formatPath(first)}. Rename one.`);
  }
}

export function* fieldsSuitTheType({ declared }: Subject) {
  for (const { value: argument, path } of declared) {
    if (isFaulty(argument, 'type')) continue;
    const { type = 'str' } = argument;
    const misplaced = (field: string, owner: string) =>
      error([...path, field], `An argument of type ${type} takes no "${field}". Write "type: ${owner}", or remove it.`);
    if (type !== 'enum' && 'values' in argument) yield misplaced('values', 'enum');
    if (type !== 'directory' && 'mount' in argument) yield misplaced('mount', 'directory');
    if (type === 'enum' && !isFaulty(argument, 'values') && !argument.values?.length) {
      yield error([...path, 'values'], 'An enum needs "values". List at least one.');
    }
    for (const again of repeats(placed(argument.values, [...path, 'values']), (value) => value)) {
      yield error(again.path, `${quote(again.key)} is listed twice. Remove one.`);
    }
  }
}

export function* defaultsAreUsable({ declared }: Subject) {
  for (const { value: argument, path } of declared) {
    const { default: value = null, ...rest } = argument;
    const isTemplated = argument.defaultTemplate !== undefined;
    if (value !== null && isTemplated) {
      yield error(
        [...path, 'defaultTemplate'],
        'An argument has "default" or "defaultTemplate", not both. Remove one.',
      );
    }
    if (argument.required && (value !== null || isTemplated)) {
      yield warning([...path, 'required'], 'It has no effect beside a default. Remove one of the two.');
    }
    if (value === null || !isWhole(rest) || (argument.type === 'enum' && !argument.values?.length)) continue;
    const accepted = acceptWritten(argument as Argument, value);
    if ('error' in accepted) yield error([...path, 'default'], accepted.error);
    else if (typeof value === 'string' && /\{\{.*?\b(args|run)\b/.test(value.slice(0, 1000))) {
      yield warning([...path, 'default'], 'A "default" is taken literally. For a template, use "defaultTemplate".');
    }
  }
}

export function* defaultsHaveNoCycle({ declared }: Subject) {
  const templated = declared.flatMap(({ value: { name, defaultTemplate }, path }) =>
    name === undefined || defaultTemplate === undefined ? [] : [{ name, defaultTemplate, path }],
  );
  const { stuck } = orderDefaults(templated);
  const needs = new Map(stuck.map(({ argument, needs }) => [argument.name, needs]));
  const behind = new Map([...needs].map(([name, first]) => [name, reach(first, (it) => needs.get(it) ?? [])]));
  for (const { argument } of stuck) {
    const { name, path } = argument;
    const cycle = [...(behind.get(name) ?? [])].filter((other) => behind.get(other)?.has(name));
    if (cycle.length === 0) continue;
    const others = cycle.filter((other) => other !== name);
    const how = others.length > 0 ? ` through ${listOf(others)}` : '';
    const message = `The default of ${quote(name)} refers to itself${how}. Break the cycle with a plain "default".`;
    yield error([...path, 'defaultTemplate'], message);
  }
}
