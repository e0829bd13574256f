import nunjucks from 'nunjucks';
import { LIMITS } from '../api/limits.ts';
import type { Path, Placed } from '../api/problem.ts';
import type { Nunjucks } from '../templates/portable/nunjucks.ts';
import { parse } from '../templates/portable/parse.ts';
import { isTemplate } from '../templates/portable/tags.ts';
import type { Expression, Statement } from '../templates/portable/tree.ts';

// What a template's form tells about its value before anything is rendered.

export type Form = { kind: 'literal' | 'text' | 'unknown' } | { kind: 'argument'; name: string };

/** Undefined for a faulty template, which is reported elsewhere. */
function bodyOf(source: string): Statement[] | undefined {
  if (source.length > LIMITS.templateChars) return undefined;
  try {
    return parse(nunjucks as unknown as Nunjucks, source, LIMITS.expressionDepth);
  } catch {
    return undefined;
  }
}

/** `a.b['c']` as its three names; nothing if any of them is computed. */
function namesIn(node: Expression): string[] {
  if (node.kind === 'name') return [node.name];
  if (node.kind !== 'lookup' || node.key.kind !== 'literal') return [];
  const outer = namesIn(node.target);
  return outer.length > 0 ? [...outer, String(node.key.value)] : [];
}

/** Only a lone `{{ }}` keeps its type. */
export function formOf(source: string): Form {
  if (!isTemplate(source)) return { kind: 'literal' };
  const body = bodyOf(source);
  if (!body) return { kind: 'unknown' };
  const [first, second, ...rest] = body;
  const isAlone = !second || (second.kind === 'text' && second.text === '\n' && rest.length === 0);
  if (first?.kind !== 'print' || !isAlone) return { kind: 'text' };
  const [root, name, ...more] = namesIn(first.value);
  return root === 'args' && name !== undefined && more.length === 0 ? { kind: 'argument', name } : { kind: 'unknown' };
}

const GUARDS = ['default', 'd', 'defined', 'undefined'];

/** Each `steps.STEP.output.NAME` of a template, but for those that it guards somewhere. */
export function outputsReadBy(source: string): Array<{ step: string; name: string }> {
  const read = new Map<string, { step: string; name: string }>();
  const guarded = new Set<string>();
  const parts = new Set<unknown>(source.includes('output') ? bodyOf(source) : []);
  for (const part of parts) {
    if (typeof part !== 'object' || part === null) continue;
    for (const inner of Object.values(part)) parts.add(inner);
    const node = part as Expression;
    if ('input' in node && GUARDS.includes(node.name)) guarded.add(namesIn(node.input).slice(0, 4).join());
    const [root, step = '', field, name] = namesIn(node);
    if (root === 'steps' && field === 'output' && name) read.set([root, step, field, name].join(), { step, name });
  }
  return [...read].filter(([key]) => !guarded.has(key)).map(([, reference]) => reference);
}

/** The keys of each `steps.STEP...` that a template reads whatever the values, and without a guard. */
export function stepsAlwaysReadBy(source: string): string[][] {
  const body = (source.includes('steps') && isTemplate(source) && bodyOf(source)) || [];
  return body.flatMap(firstEvaluated).flatMap(certainReads);
}

function firstEvaluated(statement: Statement): Expression[] {
  if (statement.kind === 'if') return statement.branches.slice(0, 1).map(({ condition }) => condition);
  if (statement.kind === 'for') return [statement.items];
  return statement.kind === 'text' ? [] : [statement.value];
}

function certainReads(node: Expression): string[][] {
  const [root, ...keys] = namesIn(node);
  if (root !== undefined) return root === 'steps' && keys.length > 0 ? [keys] : [];
  return certainOperands(node).flatMap(certainReads);
}

function certainOperands(node: Expression): Expression[] {
  switch (node.kind) {
    case 'lookup':
      return [node.target, node.key];
    case 'list':
      return node.items;
    case 'map':
      return node.entries.map(([, value]) => value);
    case 'not':
      return [node.operand];
    case 'choice':
      return [node.condition];
    case 'binary':
      return node.operator === 'and' || node.operator === 'or' ? [node.left] : [node.left, node.right];
    case 'capture':
      return node.body.flatMap(firstEvaluated);
    case 'filter':
    case 'test':
      return GUARDS.includes(node.name) ? [] : [node.input, ...node.positional];
    default:
      return [];
  }
}

/** Every string in a value, and every container that lies too deep to look into. */
export function* leavesOf(value: unknown, path: Path, depth = 0): Generator<Placed<string | object>> {
  if (typeof value === 'string') yield { value, path };
  if (typeof value !== 'object' || value === null) return;
  if (depth >= LIMITS.expressionDepth) {
    yield { value, path };
    return;
  }
  const entries = Array.isArray(value) ? value.entries() : Object.entries(value);
  for (const [key, item] of entries) yield* leavesOf(item, [...path, key], depth + 1);
}
