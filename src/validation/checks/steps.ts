import { error, formatPath, listOf, quote, repeats, warning } from '../../api/problem.ts';
import { STEP_KINDS } from '../../api/step.ts';
import { didYouMean } from '../../api/suggest.ts';
import { KINDS, kindsIn } from '../../workflow/kinds/index.ts';
import type { Subject } from '../subject.ts';

export function* stepsHaveOwnNames({ steps }: Subject) {
  for (const { key, path, first } of repeats(steps, (step) => step.name)) {
    yield error([...path, 'name'], `${quote(key)} is also the name of ${formatPath(first)}. Rename one.`);
  }
}

export function* stepsHaveOneKind({ steps }: Subject) {
  for (const { value: step, path } of steps) {
    const kinds = kindsIn(step);
    const which = step.name ? `The step ${quote(step.name)}` : 'The step';
    if (kinds.length === 0) yield error(path, `${which} does nothing. Give it one of ${listOf(STEP_KINDS)}.`);
    if (kinds.length > 1) yield error(path, `${which} may have only one of ${listOf(kinds)}. Split it up.`);
  }
}

export function* stepsSuitTheirKind({ steps }: Subject) {
  for (const { value: step, path } of steps) {
    const kinds = kindsIn(step).map((name) => KINDS[name].validation);
    for (const [field, why] of Object.entries(kinds.length === 1 ? (kinds[0]?.refuses ?? {}) : {})) {
      if (field in step) yield error([...path, field], why);
    }
    for (const found of kinds.flatMap((kind) => [...kind.check(step)]))
      yield { ...found, path: [...path, ...found.path] };
  }
}

export function* mountsNameDirectories({ spec, steps, tools, argumentNames }: Subject) {
  if (!argumentNames) return;
  const directories = argumentNames.filter((_, index) => {
    const argument = spec.arguments?.[index] ?? {};
    return 'type' in argument && (argument.type ?? 'directory') === 'directory';
  });
  for (const { value, path } of [...steps, ...tools]) {
    for (const name of Object.keys(value.mounts ?? {}).filter((it) => !directories.includes(it))) {
      const mend = didYouMean(name, directories) || ' Declare it with "type: directory", or remove it here.';
      yield error([...path, 'mounts', name], `${quote(name)} is not a directory argument.${mend}`);
    }
  }
}

export function* scriptsAreNotBlank({ steps, tools }: Subject) {
  for (const { value, path } of steps) {
    if (value.check?.trim() === '')
      yield warning([...path, 'check'], 'It is empty, and so passes anything. Remove it.');
  }
  for (const { value, path } of tools) {
    if (value.script?.trim() === '') yield warning([...path, 'script'], 'It is empty. Write "true" if that is meant.');
  }
}
