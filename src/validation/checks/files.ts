import { LIMITS } from '../../api/limits.ts';
import { error, formatPath, listOf, type Path, placed, quote, repeats } from '../../api/problem.ts';
import { absolutePath } from '../../pods/files.ts';
import { tooMuchText } from '../containers.ts';
import { pathFault } from '../directories.ts';
import { isWhole } from '../shape.ts';
import type { Subject } from '../subject.ts';

function* oneOf(value: object, fields: string[], path: Path) {
  const given = fields.filter((field) => field in value);
  if (given.length === 0 && isWhole(value)) yield error(path, `It needs one of ${listOf(fields)}. Add it.`);
  if (given.length > 1) yield error(path, `It may have only one of ${listOf(given)}. Remove the others.`);
}

export function* valuesHaveOneSource({ settings }: Subject) {
  for (const { value: own, path: owner } of settings) {
    for (const [name, value] of Object.entries(own.env ?? {})) {
      if (typeof value === 'object') yield* oneOf(value, ['secretKeyRef', 'configMapKeyRef'], [...owner, 'env', name]);
    }
    for (const { value, path } of placed(own.envFrom, [...owner, 'envFrom'])) {
      yield* oneOf(value, ['secretRef', 'configMapRef'], path);
      if (value.prefix?.startsWith('SLUICE_'))
        yield error([...path, 'prefix'], 'SLUICE_ is reserved. Choose another prefix.');
    }
    for (const { value, path } of placed(own.files, [...owner, 'files'])) {
      yield* oneOf(value, ['secretKeyRef', 'configMapKeyRef', 'text'], path);
    }
  }
}

function faultOfPath(path: string): string | undefined {
  if (/\{[{%]/.test(path)) return 'The path cannot be a template. Write it out.';
  if (path.endsWith('/') || /\p{Cc}|:/u.test(path))
    return `${quote(path)} must name a file, without ":" or control characters.`;
  return pathFault(absolutePath(path));
}

export function* filesHaveOwnPaths({ settings }: Subject) {
  for (const { value: own, path: owner } of settings) {
    const files = placed(own.files, [...owner, 'files']);
    for (const { value, path } of files) {
      const fault = value.path === undefined ? undefined : faultOfPath(value.path);
      if (fault) yield error([...path, 'path'], fault);
    }
    for (const { key, path, first } of repeats(files, (file) => file.path && absolutePath(file.path))) {
      yield error([...path, 'path'], `${quote(key)} is also the path of ${formatPath(first)}. Remove one.`);
    }
    const bytes = Buffer.byteLength(files.map(({ value }) => value.text ?? '').join(''));
    if (bytes > LIMITS.fileTextBytes) yield error([...owner, 'files'], tooMuchText(bytes));
  }
}
