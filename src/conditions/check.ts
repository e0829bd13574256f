import { didYouMean } from '../api/suggest.ts';
import { STEP_FIELDS } from '../protocol/scope.ts';
import { excerpt, Fault, quote } from './fault.ts';
import { METHOD_HABITS, VARIABLE_HABITS } from './habits.ts';
import { keyFaults, type Place, VARIABLES_AT } from './places.ts';
import { type Node, type NodeOf, nodesOf } from './syntax.ts';
import { isVariable, METHODS, mayBeMap, PROPERTIES, typeOf, VARIABLES } from './vocabulary.ts';

type Declared = readonly string[] | undefined;

/** Everything that is wrong with a condition that parses, in the order of its text. */
export function faultsOf(root: Node, source: string, declared: Declared, place: Place, steps: Declared): Fault[] {
  const nodes = nodesOf(root);
  const hyphenated = nodes.flatMap((node) => hyphenatedKey(node, source, declared) ?? []);
  const others = nodes
    .flatMap((node) => [
      nameFault(node, declared, place),
      argumentFault(node, declared),
      ...testsOf(node).map(notBoolean),
    ])
    .concat(notBoolean(root), keyFaults(root, steps, place))
    .filter((fault) => fault !== undefined)
    .filter((fault) => !hyphenated.some(({ fault: { at }, end }) => at <= fault.at && fault.at < end));
  return [...hyphenated.map(({ fault }) => fault), ...others].sort((a, b) => a.at - b.at);
}

function nameFault(node: Node, declared: Declared, place: Place): Fault | undefined {
  if (node.kind === 'variable') return variableFault(node, declared, place);
  if (node.kind === 'property') return propertyFault(node);
  if (node.kind === 'method' || node.kind === 'function') return callFault(node);
  return undefined;
}

function variableFault({ name, start }: NodeOf<'variable'>, declared: Declared, place: Place): Fault | undefined {
  const names = VARIABLES_AT[place];
  if (names.includes(name)) return undefined;
  const ofStep = place === 'if' && STEP_FIELDS.includes(name) && `Name the step, as in steps.NAME.${name}.`;
  const mend = declared?.includes(name)
    ? `Write args.${name} for the argument.`
    : ofStep ||
      (place !== 'when' && VARIABLE_HABITS.get(name)) ||
      didYouMean(name, names) ||
      `Put text in double quotes, or use one of ${names.join(', ')}.`;
  return new Fault(start, `Unknown variable ${quote(name)}`, mend);
}

function propertyFault({ name, nameAt, operands: [target] }: NodeOf<'property'>): Fault | undefined {
  if (PROPERTIES.includes(name) || mayBeMap(target)) return undefined;
  const mend = METHODS.has(name)
    ? `It is a method: write ${name}().`
    : METHOD_HABITS.get(name) || didYouMean(name, PROPERTIES) || 'Only maps have keys: args, input and output.';
  return new Fault(nameAt, `Unknown property ${quote(name)}`, mend);
}

function callFault({ kind, name, nameAt, operands }: NodeOf<'method' | 'function'>): Fault | undefined {
  const forms = METHODS.get(name)?.forms;
  if (!forms) {
    const names = [...METHODS.keys()];
    const mend = METHOD_HABITS.get(name) || didYouMean(name, names) || `Use one of ${names.join(', ')}.`;
    return new Fault(nameAt, `Unknown ${kind} ${quote(name)}`, mend);
  }
  if (forms.some((form) => form.length === operands.length - 1)) return undefined;
  const usage = forms.map((form) => `value.${name}(${form.join(', ')})`).join(' or ');
  return new Fault(nameAt, `Wrong number of arguments for "${name}"`, `Write ${usage}.`);
}

function argumentFault(node: Node, declared: Declared): Fault | undefined {
  const read = argumentRead(node);
  if (!read || !declared || declared.includes(read.name)) return undefined;
  const mend = METHODS.has(read.name)
    ? `Write args.${read.name}() for the method.`
    : didYouMean(read.name, declared) || 'Declare it under the Workflow\'s "arguments".';
  return new Fault(read.at, `Undeclared argument ${quote(read.name)}`, mend);
}

/** The argument that `args.name`, `args["name"]` or `args.get("name")` reads. */
function argumentRead(node: Node): { name: string; at: number } | undefined {
  if (!('operands' in node) || !isVariable(node.operands[0], 'args')) return undefined;
  if (node.kind === 'property') return { name: node.name, at: node.nameAt };
  const key = node.kind === 'index' || ('name' in node && node.name === 'get') ? node.operands[1] : undefined;
  return key?.kind === 'literal' && typeof key.value === 'string' ? { name: key.value, at: key.start } : undefined;
}

/** `args.base-ref` parses as a subtraction. One fault says so, in place of those about its halves. */
function hyphenatedKey(node: Node, source: string, declared: Declared): { fault: Fault; end: number } | undefined {
  if (node.kind !== 'property' || source[node.end] !== '-') return undefined;
  const [key, second] = /^\w+-(\w+)(?:-\w+)*/.exec(source.slice(node.nameAt)) ?? [];
  if (!key || !second) return undefined;
  const [target] = node.operands;
  const isArgument = isVariable(target, 'args') && declared?.includes(key);
  if (!isArgument && (VARIABLES.has(second) || METHODS.has(second) || /^\d/.test(second))) return undefined;
  const mend = `Write ${excerpt(source.slice(target.start, target.end))}[${quote(key)}].`;
  return { fault: new Fault(node.nameAt, 'A name with a hyphen follows a dot', mend), end: node.nameAt + key.length };
}

/** The operands that must be booleans. */
function testsOf(node: Node): Node[] {
  if (node.kind === 'if') return [node.operands[0]];
  return 'operator' in node && ['!', '&&', '||'].includes(node.operator) ? node.operands : [];
}

const TESTS: Record<string, string> = {
  number: 'Compare it, as in exit_code != 0.',
  string: 'Compare it, as in stdout != "".',
  list: 'Test it, as with is_empty().',
  map: 'Test it, as with is_empty().',
};

function notBoolean(node: Node): Fault | undefined {
  const type = typeOf(node);
  const mend = TESTS[type];
  return mend ? new Fault(node.start, `A ${type} stands where true or false is needed`, mend) : undefined;
}
