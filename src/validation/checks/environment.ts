import { LIMITS } from '../../api/limits.ts';
import { error, formatPath, type Path, type Placed, quote, repeats, warning } from '../../api/problem.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import type { Subject } from '../subject.ts';
import { KEY_ADVICE } from '../wording.ts';

function pathVarsOf({ declared }: Subject): Array<Placed<string>> {
  return declared.flatMap(({ value: { mount }, path }) =>
    mount?.pathVar === undefined ? [] : [{ value: mount.pathVar, path: [...path, 'mount', 'pathVar'] }],
  );
}

function* variablesOf({ settings }: Subject) {
  for (const { value: own, path } of settings) {
    for (const [name, value] of Object.entries(own.env ?? {})) yield { name, value, path: [...path, 'env', name] };
  }
}

function* reserved(name: string, path: Path) {
  if (name.startsWith('SLUICE_'))
    yield error(path, `${quote(name)} begins with SLUICE_, which is reserved. Rename it.`);
}

export function* variablesHaveOwnNames(subject: Subject) {
  const pathVars = pathVarsOf(subject);
  for (const { value, path } of pathVars) yield* reserved(value, path);
  for (const { key, path, first } of repeats(pathVars, (name) => name)) {
    yield error(path, `${quote(key)} is also set by ${formatPath(first)}. Rename one.`);
  }
  const setBy = new Map(pathVars.map(({ value, path }) => [value, path]));
  for (const { name, path } of variablesOf(subject)) {
    yield* reserved(name, path);
    const other = setBy.get(name);
    if (other) yield error(path, `${quote(name)} is also set by ${formatPath(other)}. Rename one.`);
    if (name === 'true' || name === 'false') yield warning(path, `The variable is called "${name}".${KEY_ADVICE}`);
  }
}

export function* variablesFitInAProcess(subject: Subject) {
  for (const { value, path } of variablesOf(subject)) {
    if (typeof value !== 'string') continue;
    if (value.includes('\0')) {
      yield error(path, 'An environment variable cannot hold a NUL character. Remove it.');
    } else if (Buffer.byteLength(value) > LIMITS.envValueBytes && !isTemplate(value)) {
      yield error(path, `It has ${Buffer.byteLength(value)} bytes, but the limit is ${LIMITS.envValueBytes}.`);
    }
  }
}
