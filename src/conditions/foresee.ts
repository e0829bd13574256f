import { methods } from './runtime/methods.ts';
import { operators } from './runtime/operators.ts';
import { printing } from './runtime/printing.ts';
import { strings } from './runtime/strings.ts';
import { type Value, values } from './runtime/values.ts';
import { type Node, type NodeOf, operandsOf } from './syntax.ts';
import { COMPARISONS } from './vocabulary.ts';

export type { Value };

/** What is known before a Run, by the name that `nameOf` gives to the expression that reads it. */
export type Facts = ReadonlyMap<string, Value>;

const v = values({ chars: 100_000, items: 100_000 });
const print = printing(v);
const texts = strings(v);
const operations = operators(v, print, texts);
const calls: Record<string, (...operands: Value[]) => Value> = methods(v, print, texts, operations);

// These run outside the sandbox, so none of them can build a large value.
const OPERATORS = [...COMPARISONS, '..', '..='];
const METHODS = ['contains', 'starts_with', 'ends_with', 'is_empty', 'len', 'to_lower', 'to_upper', 'trim', 'get'];

export const { equal } = operations;

/** `exit_code`; or `args.env` for that, `args["env"]` and `args.get("env")`. */
export function nameOf(node: Node): string | undefined {
  if (node.kind === 'variable') return node.name;
  const [target, key] = operandsOf(node);
  if (target?.kind !== 'variable' || !['args', 'input', 'output'].includes(target.name)) return undefined;
  if (node.kind === 'property') return `${target.name}.${node.name}`;
  const isLookup = node.kind === 'index' || ('name' in node && node.name === 'get');
  return isLookup && key?.kind === 'literal' && typeof key.value === 'string'
    ? `${target.name}.${key.value}`
    : undefined;
}

/** The value of an expression, or undefined if it depends on more than the facts or is an error. */
export function foresee(node: Node, facts: Facts): Value | undefined {
  const known = facts.get(nameOf(node) ?? '');
  if (known !== undefined) return known;
  if (node.kind === 'literal') return node.value;
  if (node.kind === 'char') return { char: node.value };
  const operands = operandsOf(node).map((operand) => foresee(operand, facts));
  const [first, second, third] = operands;
  if (node.kind === 'if') return first === true ? second : first === false || second === third ? third : undefined;
  if (node.kind === 'binary' && node.operator === '??') return first === null ? second : first;
  if (node.kind === 'binary' && (node.operator === '&&' || node.operator === '||')) {
    const decisive = node.operator === '||';
    if (operands.includes(decisive)) return decisive;
    return operands.every((it) => it === !decisive) ? !decisive : undefined;
  }
  if (!operands.every((it) => it !== undefined)) return undefined;
  try {
    return apply(node, operands);
  } catch {
    return undefined;
  }
}

function apply(node: Node, operands: Value[]): Value | undefined {
  const [first = null, second = null] = operands;
  if (node.kind === 'array') return operands;
  if (node.kind === 'unary') return operations.unary[node.operator](first);
  if (node.kind === 'index') return operations.index(first, second);
  if (node.kind === 'binary') return isForeseen(node) ? operations.binary[node.operator](first, second) : undefined;
  if (node.kind === 'property' && first instanceof Map) return first.get(node.name) ?? null;
  const isCall = node.kind === 'property' || node.kind === 'method' || node.kind === 'function';
  return isCall && METHODS.includes(node.name) ? calls[node.name]?.(...operands) : undefined;
}

const isForeseen = (node: NodeOf<'binary'>): node is NodeOf<'binary'> & { operator: keyof typeof operations.binary } =>
  OPERATORS.includes(node.operator);
