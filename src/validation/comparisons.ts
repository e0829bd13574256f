import { distance } from 'fastest-levenshtein';
import type { Draft } from '../api/problem.ts';
import { listOf, quote } from '../api/problem.ts';
import { type Gate, optionsOf, type Step } from '../api/step.ts';
import { closest } from '../api/suggest.ts';
import { excerpt } from '../conditions/fault.ts';
import { foresee, nameOf, type Value } from '../conditions/foresee.ts';
import { type Node, nodesOf, operandsOf } from '../conditions/syntax.ts';
import { COMPARISONS, type Type, typeOf } from '../conditions/vocabulary.ts';
import { IMPOSED_EXIT_CODES } from '../protocol/result.ts';
import { type Exit, textOf } from './exits.ts';
import { finalNewline } from './newlines.ts';
import { isFaulty, type Subject } from './subject.ts';

/** `subject == other` or another such test. Each item of `subject in [...]` is one. */
export interface Comparison {
  whole: Node;
  operator: string;
  subject: Node;
  other: Node;
  /** The value of `other`, if it is a constant. */
  value: Value | undefined;
}

/** Why the two sides are never equal, with the mend. */
export interface Misfit {
  why: string;
  meant?: Value;
  isCertain?: false;
}

export const INPUT_TYPES = new Map<string, Type>([
  ['input.acknowledged', 'boolean'],
  ['input.option', 'string'],
  ['input.comment', 'string'],
  ['input.by', 'string'],
]);

const ARGUMENT_TYPES = {
  str: 'string',
  enum: 'string',
  directory: 'string',
  int: 'number',
  bool: 'boolean',
  list: 'list',
} as const;
const REASONS = [
  ...Object.keys(IMPOSED_EXIT_CODES),
  'NonZeroExit',
  'Rejected',
  'CheckoutFailed',
  'NeedsHuman',
  'Split',
];
const NO_FACTS = new Map();

const isConstant = (node: Node) => !nodesOf(node).some(({ kind }) => kind === 'variable');

export function comparisonsIn(root: Node): Comparison[] {
  return nodesOf(root).flatMap((whole) => {
    const [left, right] = operandsOf(whole);
    const operator = whole.kind === 'binary' ? whole.operator : 'name' in whole && whole.name;
    if (!left || !right || !operator) return [];
    const pairs = (subject: Node, others: Node[]) =>
      isConstant(subject)
        ? []
        : others.map((other) => ({ whole, operator, subject, other, value: foresee(other, NO_FACTS) }));
    if (operator === 'contains') return left.kind === 'array' ? pairs(right, left.operands) : [];
    if (!COMPARISONS.includes(operator)) return [];
    if (operator.endsWith('in')) return right.kind === 'array' ? pairs(left, right.operands) : [];
    return isConstant(left) ? pairs(right, [left]) : pairs(left, [right]);
  });
}

export const argumentOf = ({ declared }: Subject, name: string | undefined) =>
  name?.startsWith('args.') ? declared.find(({ value }) => `args.${value.name}` === name)?.value : undefined;

function typeIn(node: Node, step: Draft<Step>, workflow: Subject): Type {
  const name = nameOf(node) ?? '';
  const argument = argumentOf(workflow, name);
  if (argument) return isFaulty(argument, 'type') ? 'unknown' : ARGUMENT_TYPES[argument.type ?? 'str'];
  if (name.startsWith('output.') && step.subgraph && !('forEach' in step)) return 'string';
  const type = (step.gate && INPUT_TYPES.get(name)) || typeOf(node);
  return type === 'argument' ? 'unknown' : type;
}

const written = (value: Value) => (typeof value === 'string' ? quote(value) : String(value));

/** The constant as a value of the subject's type. */
function converted(value: Value | undefined, type: Type): Value | undefined {
  if (value === undefined || typeof value === 'object') return undefined;
  const text = String(value).trim();
  if (type === 'number') return /^-?\d+$/.test(text) ? BigInt(text) : undefined;
  if (type === 'boolean') return /^(true|yes|1|false|no|0)$/i.test(text) ? /^[ty1]/i.test(text) : undefined;
  return type === 'string' ? text : undefined;
}

function typeMisfit(comparison: Comparison, exit: Exit, step: Draft<Step>, workflow: Subject): Misfit | undefined {
  const { subject, other, value, operator } = comparison;
  const [own, others] = [typeIn(subject, step, workflow), typeIn(other, step, workflow)];
  if (own === 'unknown' || others === 'unknown' || own === others) return undefined;
  const [left, right] = [subject, other].map((node) => excerpt(textOf(exit, node)));
  const fault = `${left} is a ${own} and ${right} is a ${others}, and nothing is converted.`;
  if ([own, others].sort().join() === 'number,string' && (own === 'string' || value === undefined)) {
    const text = own === 'string' ? subject : other;
    const declare = argumentOf(workflow, nameOf(text)) ? ', or declare the argument with "type: int"' : '';
    return { why: `${fault} Write ${excerpt(textOf(exit, text))}.parse_int()${declare}.` };
  }
  if (own === 'list') return { why: `${fault} Write ${right} in ${left}.` };
  const meant = converted(value, own);
  if (meant === undefined) return { why: `${fault} Compare it with a ${own}.` };
  const trim = /^std(out|err)$/.test(nameOf(subject) ?? '') && operator.endsWith('=') ? `, and ${left}.trim()` : '';
  return { why: `${fault} Write ${written(meant)}${trim}.`, meant };
}

function choiceMisfit(text: string, what: string, choices: string[]): Misfit | undefined {
  if (choices.length === 0 || choices.includes(text)) return undefined;
  const begins = (choice: string) => text !== '' && (text.startsWith(choice) || choice.startsWith(text));
  const meant = closest(text, choices) ?? choices.find(begins);
  const mend = meant === undefined ? 'Use one of those.' : `Did you mean ${quote(meant)}?`;
  return { why: `${quote(text)} is not among ${what}: ${listOf(choices)}. ${mend}`, meant };
}

/** A Pod can fail in ways that are not listed, so only slips and other tools' words are known to be no reason. */
function reasonMisfit(text: string): Misfit | undefined {
  if (/^(succeeded|success|failed|failure|error)$/i.test(text)) {
    return { why: `No step ends with the reason ${quote(text)}. Write exit_code == 0 or exit_code != 0.` };
  }
  const meant = REASONS.find((reason) => distance(reason.toLowerCase(), text.toLowerCase()) <= 2);
  if (meant === undefined || REASONS.includes(text)) return undefined;
  return { why: `No step ends with the reason ${quote(text)}. Did you mean ${quote(meant)}?`, meant };
}

function newlineMisfit({ subject }: Comparison, text: string, exit: Exit, step: Draft<Step>): Misfit | undefined {
  const isRecased = subject.kind === 'method' && /^to_(lower|upper)$/.test(subject.name);
  if (nameOf(isRecased ? subject.operands[0] : subject) !== 'stdout' || text === '' || text.endsWith('\n'))
    return undefined;
  const newline = finalNewline(step);
  if (newline === 'unknown') return undefined;
  const prints = newline === 'certain' ? `${quote(step.name ?? '')} prints` : 'most programs print';
  return {
    why: `stdout keeps the final newline that ${prints}. Write ${excerpt(textOf(exit, subject))}.trim().`,
    meant: `${text}\n`,
    ...(newline === 'likely' && { isCertain: false }),
  };
}

const RESULTS: Record<string, (text: string) => string> = {
  trim: (text) => text.trim(),
  to_lower: (text) => text.toLowerCase(),
  to_upper: (text) => text.toUpperCase(),
};

function textMisfit(comparison: Comparison, text: string, exit: Exit, step: Draft<Step>, workflow: Subject) {
  const { subject } = comparison;
  const name = nameOf(subject);
  const argument = argumentOf(workflow, name);
  if (argument?.type === 'enum' && argument.values?.every((value) => value !== undefined)) {
    return choiceMisfit(text, `the values of ${quote(argument.name ?? '')}`, argument.values);
  }
  if (name === 'input.option' && step.gate) {
    const options = optionsOf(step.gate as Gate).map((option) => option.name);
    return choiceMisfit(text, `the options of ${quote(step.name ?? '')}`, options);
  }
  if (name === 'step_name') return choiceMisfit(text, 'the steps', workflow.stepNames ?? []);
  if (name === 'reason') return reasonMisfit(text);
  const meant = (subject.kind === 'method' && RESULTS[subject.name]?.(text)) || text;
  if (meant !== text) return { why: `The method never gives ${quote(text)}. Write ${quote(meant)}.`, meant };
  return newlineMisfit(comparison, text, exit, step);
}

/** Why a comparison gives the same answer for every result of the step, if it does. */
export function misfitOf(comparison: Comparison, exit: Exit, step: Draft<Step>, workflow: Subject): Misfit | undefined {
  const { subject, operator, value } = comparison;
  const misfit = typeMisfit(comparison, exit, step, workflow);
  if (misfit || /^[<>]/.test(operator)) return misfit;
  if (typeof value === 'string') return textMisfit(comparison, value, exit, step, workflow);
  const isBeforeFirst = nameOf(subject) === 'visit' && value === 0n;
  return isBeforeFirst ? { why: 'Visits count from 1. Write 1 for the first.', meant: 1n } : undefined;
}
