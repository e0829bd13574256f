import { didYouMean } from '../api/suggest.ts';
import { RUN_FIELDS, STEP_FIELDS } from '../protocol/scope.ts';
import { describe } from './portable/evaluate.ts';
import { filterTable, testTable } from './portable/filters.ts';
import type { Call, Expression, Statement } from './portable/tree.ts';
import type { TemplateOptions, TemplateReads } from './types.ts';

const RESERVED = ['args', 'run', 'from', 'steps'];
const CALLABLES = { filter: filterTable(), test: testTable() };
const RAW_ADVICE = ' If the braces are meant for another program, put them between {% raw %} and {% endraw %}.';

/** More would bury the first ones, and each suggestion takes time. */
export const MAX_PROBLEMS = 20;

type Walk = {
  options: TemplateOptions;
  problems: Set<string>;
  line: number;
  /** Whether the statement directly follows a `$`, as in another tool's `${{ }}`. */
  afterDollar: boolean;
  locals: Set<string>;
  /** In these three, undefined stands for any name. */
  args: Set<string | undefined>;
  steps: Set<string | undefined>;
  streams: Record<'stdout' | 'stderr', Set<string | undefined>>;
};

/** Checks every name in a template, and lists what it may read. */
export function checkNames(body: Statement[], options: TemplateOptions): { problems: string[]; reads: TemplateReads } {
  const walk: Walk = {
    options,
    problems: new Set(),
    line: 1,
    afterDollar: false,
    locals: new Set(),
    args: new Set(),
    steps: new Set(),
    streams: { stdout: new Set(), stderr: new Set() },
  };
  visitBody(body, walk);
  const streams = (['stdout', 'stderr'] as const).flatMap((stream) => {
    const steps = walk.streams[stream];
    return (steps.has(undefined) ? [undefined] : [...steps]).map((step) => ({ step, stream }));
  });
  return { problems: [...walk.problems], reads: { args: orAll(walk.args), steps: orAll(walk.steps), streams } };
}

function orAll(names: Set<string | undefined>): ReadonlySet<string> | 'all' {
  return names.has(undefined) ? 'all' : (names as Set<string>);
}

function report(walk: Walk, sentence: string): void {
  if (walk.problems.size < MAX_PROBLEMS) walk.problems.add(`Line ${walk.line}: ${sentence}`);
}

function expectKnown(walk: Walk, what: string, name: string | undefined, known?: readonly string[], advice = ''): void {
  if (name === undefined || !known || known.includes(name) || walk.problems.size >= MAX_PROBLEMS) return;
  const short = name.slice(0, 100);
  const choices = known.length > 0 && known.length <= 12 ? ` Choose from ${known.join(', ')}.` : '';
  report(walk, `there is no ${what} ${JSON.stringify(short)}.${advice || didYouMean(short, known) || choices}`);
}

function visitBody(body: Statement[], walk: Walk): void {
  body.forEach((statement, index) => {
    const before = body[index - 1];
    walk.line = statement.line;
    walk.afterDollar = before?.kind === 'text' && before.text.endsWith('$');
    visitStatement(statement, walk);
  });
}

function visitStatement(statement: Statement, walk: Walk): void {
  if (statement.kind === 'print') visit(statement.value, walk);
  if (statement.kind === 'set') {
    visit(statement.value, walk);
    declare(statement.names, walk);
  }
  if (statement.kind === 'if') {
    for (const { line, condition, body } of statement.branches) {
      walk.line = line;
      visit(condition, walk);
      visitBody(body, walk);
    }
  }
  if (statement.kind === 'for') {
    visit(statement.items, walk);
    const fresh = [...statement.names, 'loop'].filter((name) => !walk.locals.has(name));
    declare(fresh, walk);
    visitBody(statement.body, walk);
    for (const name of fresh) walk.locals.delete(name);
  }
  if ('otherwise' in statement) visitBody(statement.otherwise, walk);
}

function declare(names: string[], walk: Walk): void {
  for (const name of names) {
    if (RESERVED.includes(name)) report(walk, `"${name}" cannot be given another value. Choose another name.`);
    else walk.locals.add(name);
  }
}

/** `shallow` means that only the value's presence or keys matter, so no log has to be loaded for it. */
function visit(node: Expression, walk: Walk, shallow = false): void {
  if (node.kind === 'name' || node.kind === 'lookup') visitPath(node, walk, shallow);
  else if (node.kind === 'filter' || node.kind === 'test') visitCall(node, walk);
  else if (node.kind === 'capture') visitBody(node.body, walk);
  else if (node.kind === 'list') for (const item of node.items) visit(item, walk);
  else if (node.kind === 'map') for (const [, value] of node.entries) visit(value, walk);
  else if (node.kind === 'not') visit(node.operand, walk);
  else if (node.kind === 'choice') for (const part of [node.yes, node.condition, node.no]) part && visit(part, walk);
  else if (node.kind === 'binary' && !reportDashedName(node, walk)) {
    visit(node.left, walk);
    visit(node.right, walk, node.operator === 'in');
  }
}

/** `args.base-ref` parses as `args.base - ref`. */
function reportDashedName(node: Expression, walk: Walk): boolean {
  const parts: string[] = [];
  let left = node;
  for (; left.kind === 'binary' && left.operator === '-'; left = left.left) parts.unshift(leadingName(left.right));
  if (parts.length === 0 || left.kind !== 'lookup' || left.key.kind !== 'literal') return false;
  const owner = describe(left.target);
  const name = [left.key.value, ...parts].join('-');
  const known = owner === 'args' ? walk.options.args : owner === 'steps' ? walk.options.steps : undefined;
  const isValue = (part: string) =>
    !/^[a-z_]/i.test(part) || walk.locals.has(part) || (walk.options.variables ?? RESERVED).includes(part);
  if (parts.every(isValue) && !(known?.includes(name) && !known.includes(String(left.key.value)))) return false;
  const meant = `${owner}['${name}']`;
  report(walk, `${owner}.${name} is read as a subtraction. Write ${meant}.${walk.afterDollar ? RAW_ADVICE : ''}`);
  return true;
}

function leadingName(node: Expression): string {
  if (node.kind === 'lookup') return leadingName(node.target);
  if (node.kind === 'filter') return leadingName(node.input);
  return node.kind === 'name' || node.kind === 'literal' ? describe(node) : '';
}

function visitPath(node: Expression, walk: Walk, shallow: boolean): void {
  const keys: (string | undefined)[] = [];
  let root = node;
  for (; root.kind === 'lookup'; root = root.target) {
    keys.unshift(root.key.kind === 'literal' ? String(root.key.value) : undefined);
    visit(root.key, walk);
  }
  if (root.kind !== 'name') visit(root, walk);
  else if (!walk.locals.has(root.name)) visitVariable(root.name, keys, walk, shallow);
}

function visitVariable(name: string, keys: (string | undefined)[], walk: Walk, shallow: boolean): void {
  const { variables, args, steps, event } = walk.options;
  const [key, field] = keys;
  if (variables && !variables.includes(name)) reportVariable(name, variables, walk);
  else if (name === 'run') expectKnown(walk, 'field of run', key, RUN_FIELDS);
  else if (name === 'event' && event) {
    expectKnown(walk, 'field of event', key, Object.keys(event));
    if (key !== undefined && Object.hasOwn(event, key)) expectKnown(walk, `field of event.${key}`, field, event[key]);
  } else if (name === 'args') {
    expectKnown(walk, 'argument', key, args);
    walk.args.add(key);
  } else if (name === 'steps') {
    const advice = walk.afterDollar ? RAW_ADVICE : '';
    expectKnown(walk, 'step', key, steps, advice);
    expectKnown(walk, 'field of a step', field, STEP_FIELDS, advice);
    walk.steps.add(key);
    const anyField = field === undefined && !(shallow && keys.length < 2);
    for (const stream of ['stdout', 'stderr'] as const) if (anyField || field === stream) walk.streams[stream].add(key);
  }
}

function reportVariable(name: string, variables: readonly string[], walk: Walk): void {
  if (walk.problems.size >= MAX_PROBLEMS) return;
  const guess = walk.options.args?.includes(name)
    ? ` Did you mean args['${name}']?`
    : didYouMean(name, [...variables, ...walk.locals]);
  const dollar = walk.afterDollar ? ' For a value of Sluice\'s, drop the "$", as in {{ args.NAME }}.' : '';
  const advice = guess && !walk.afterDollar ? guess : ` Choose from ${variables.join(', ')}.${dollar}${RAW_ADVICE}`;
  expectKnown(walk, 'variable', name, variables, advice);
}

function visitCall(node: Call, walk: Walk): void {
  visit(node.input, walk, node.kind === 'test' && ['defined', 'undefined'].includes(node.name));
  for (const operand of [...node.positional, ...node.named.map(([, value]) => value)]) visit(operand, walk);
  const table = CALLABLES[node.kind];
  const parameters = table.get(node.name)?.parameters;
  if (parameters) checkOperands(node, parameters, walk);
  else if (node.name === 'raw')
    report(walk, '"raw" must come last and apply to the whole {{ }}, as in {{ (a ~ b) | raw }}.');
  else {
    const advice =
      node.name === 'safe' ? ' Nothing is escaped for HTML; "raw" puts a value into a script as code.' : '';
    expectKnown(walk, node.kind, node.name, [...table.keys()], advice);
  }
}

function checkOperands({ kind, name, positional, named }: Call, parameters: string[], walk: Walk): void {
  const names = parameters.map((parameter) => parameter.replace('?', ''));
  for (const [given] of named) expectKnown(walk, `parameter of "${name}" called`, given, names);
  const lacking = parameters.slice(positional.length).some((p) => !p.endsWith('?') && !named.some(([n]) => n === p));
  if (lacking || positional.length > parameters.length) {
    report(
      walk,
      `the ${kind} "${name}" is written ${name}${parameters.length > 0 ? `(${parameters.join(', ')})` : ' alone'}.`,
    );
  }
}
