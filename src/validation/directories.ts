import { z } from 'zod';
import { objectName } from '../api/fields.ts';
import type { Directory } from '../api/pinned.ts';
import { formatProblem, isMap, type Problem, quote } from '../api/problem.ts';
import { didYouMean } from '../api/suggest.ts';
import type { Argument } from '../api/workflow.ts';
import { checkShape } from './shape.ts';

const pathText = z
  .string()
  .max(1024)
  .regex(/^\P{Cc}*$/u, 'must not contain control characters');

const directoryValue = z.union([
  objectName,
  z.strictObject({ claim: objectName, subPath: pathText.optional(), path: pathText.optional() }),
]);

/** Nothing can be mounted on, above or below these. */
const CLOSED = ['/opt/sluice', '/sluice', '/proc', '/dev', '/sys'];
/** A mount below these is harmless, but one on them would hide what a step needs. */
const NEEDED = ['/workspace', '/tmp', '/bin', '/etc', '/lib', '/usr'];

const partsOf = (path: string) => path.split('/').filter((part) => part !== '' && part !== '.');
const isWithin = (inner: string, outer: string) => `${inner}/`.startsWith(`${outer}/`);
const overlap = (one: string, other: string) => isWithin(one, other) || isWithin(other, one);

export function acceptDirectory(argument: Argument, value: unknown): Directory | { error: string } {
  const { draft, errors } = checkShape(directoryValue, value, []);
  const { claim, subPath = '', path } = typeof draft === 'string' ? { claim: draft } : (draft ?? {});
  const isTransparent = argument.mount?.mapping === 'transparent';
  const isPathFaulty = draft === undefined || (isMap(draft) && 'path' in draft && path === undefined);
  const faults = [
    ...errors.map(formatProblem),
    subPathFault(subPath),
    isTransparent && !isPathFaulty ? pathFault(path) : undefined,
  ].filter((fault) => fault !== undefined);
  if (claim === undefined || faults.length > 0) return { error: faults.join(' ') };
  const inner = partsOf(subPath).join('/');
  return {
    claim,
    ...(inner === '' ? {} : { subPath: inner }),
    path: isTransparent ? `/${partsOf(path ?? '').join('/')}` : `/mnt/${argument.name}`,
  };
}

function subPathFault(subPath: string): string | undefined {
  if (subPath.startsWith('/')) return `The subPath ${quote(subPath)} must be relative. Remove the leading "/".`;
  if (partsOf(subPath).includes('..')) return `The subPath ${quote(subPath)} must stay in the claim. Remove "..".`;
  return undefined;
}

export function pathFault(path: string | undefined): string | undefined {
  if (path === undefined) return 'A transparent mount needs a "path". Write { claim: NAME, path: /where/it/belongs }.';
  const parts = partsOf(path);
  if (!path.startsWith('/') || parts.includes('..')) return `The path ${quote(path)} must be absolute, without "..".`;
  const clean = `/${parts.join('/')}`;
  const taken =
    parts.length === 0 ? '/' : (CLOSED.find((it) => overlap(it, clean)) ?? NEEDED.find((it) => it === clean));
  return taken && `The path ${quote(path)} collides with ${taken}, which every step needs. Choose another.`;
}

/** Directories that would be mounted on or inside one another. */
export function checkMounts(directories: Record<string, Directory>): Problem[] {
  const all = Object.entries(directories);
  return all.flatMap(([name, { path }], index) => {
    const other = all.slice(0, index).find(([, earlier]) => overlap(earlier.path, path));
    if (!other) return [];
    const message = `The path ${quote(path)} collides with ${quote(other[1].path)} of the argument ${quote(other[0])}. Mount them side by side.`;
    return [{ path: ['spec', 'arguments', name], message }];
  });
}

export function checkClaims(directories: Record<string, Directory>, existing: string[]): Problem[] {
  return Object.entries(directories)
    .filter(([, { claim }]) => !existing.includes(claim))
    .map(([name, { claim }]) => ({
      path: ['spec', 'arguments', name],
      message: `The PersistentVolumeClaim ${quote(claim)} does not exist in this namespace.${didYouMean(claim, existing) || ' Create it first.'}`,
    }));
}
