import type { Node } from './syntax.ts';

/** What is known of a value before it is computed. An argument can be anything but a map. */
export type Type = 'boolean' | 'number' | 'string' | 'list' | 'map' | 'argument' | 'unknown';

export const VARIABLES = new Map<string, Type>([
  ['exit_code', 'number'],
  ['reason', 'string'],
  ['stdout', 'string'],
  ['stderr', 'string'],
  ['step_name', 'string'],
  ['visit', 'number'],
  ['args', 'map'],
  ['input', 'map'],
  ['output', 'unknown'],
  ['run', 'map'],
  ['steps', 'map'],
  ['attempt', 'number'],
  ['event', 'map'],
]);

/** Each method's result, and its forms: the names of the arguments after the receiver. */
const SIGNATURES = {
  contains: { gives: 'boolean', forms: [['item']] },
  starts_with: { gives: 'boolean', forms: [['text']] },
  ends_with: { gives: 'boolean', forms: [['text']] },
  is_empty: { gives: 'boolean', forms: [[]] },
  len: { gives: 'number', forms: [[]] },
  bytes: { gives: 'number', forms: [[]] },
  index_of: { gives: 'number', forms: [['item'], ['item', 'start']] },
  to_lower: { gives: 'string', forms: [[]] },
  to_upper: { gives: 'string', forms: [[]] },
  trim: { gives: 'string', forms: [[]] },
  sub_string: { gives: 'string', forms: [['start'], ['start', 'length']] },
  split: { gives: 'list', forms: [[], ['separator'], ['separator', 'parts']] },
  parse_int: { gives: 'number', forms: [[], ['radix']] },
  parse_float: { gives: 'number', forms: [[]] },
  get: { gives: 'unknown', forms: [['key']] },
  keys: { gives: 'list', forms: [[]] },
  values: { gives: 'list', forms: [[]] },
  abs: { gives: 'number', forms: [[]] },
  to_int: { gives: 'number', forms: [[]] },
  to_float: { gives: 'number', forms: [[]] },
  type_of: { gives: 'string', forms: [[]] },
  to_string: { gives: 'string', forms: [[]] },
} satisfies Record<string, Signature>;

interface Signature {
  gives: Type;
  forms: string[][];
}

export type MethodName = keyof typeof SIGNATURES;
export const METHODS: ReadonlyMap<string, Signature> = new Map(Object.entries(SIGNATURES));

/** The methods that strings and lists also offer without parentheses. */
export const PROPERTIES = ['len', 'is_empty', 'bytes'];

export const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=', 'in', '!in'];

export const isVariable = (node: Node | undefined, name: string): boolean =>
  node?.kind === 'variable' && node.name === name;

const LITERALS: Record<string, Type> = { bigint: 'number', number: 'number', string: 'string', boolean: 'boolean' };

export function typeOf(node: Node): Type {
  switch (node.kind) {
    case 'literal':
      return LITERALS[typeof node.value] ?? 'unknown';
    case 'variable':
      return VARIABLES.get(node.name) ?? 'unknown';
    case 'interpolation':
      return 'string';
    case 'array':
      return 'list';
    case 'map':
      return 'map';
    case 'unary':
      return node.operator === '!' ? 'boolean' : 'number';
    case 'binary':
      return [...COMPARISONS, '&&', '||'].includes(node.operator) ? 'boolean' : 'unknown';
    case 'method':
    case 'function':
      return METHODS.get(node.name)?.gives ?? 'unknown';
    case 'property':
    case 'index':
      return typeOfPart(node.operands[0], node.kind === 'property' ? node.name : '');
    default:
      return 'unknown';
  }
}

function typeOfPart(whole: Node, property: string): Type {
  if (isVariable(whole, 'args')) return 'argument';
  if (!PROPERTIES.includes(property) || mayBeMap(whole)) return 'unknown';
  return METHODS.get(property)?.gives ?? 'unknown';
}

export const mayBeMap = (node: Node): boolean => ['map', 'unknown'].includes(typeOf(node));
