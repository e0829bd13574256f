import { optionsOf, type Step } from '../api/step.ts';
import { analyse } from '../conditions/analyse.ts';
import { type Facts, foresee, type Value } from '../conditions/foresee.ts';
import type { Node } from '../conditions/syntax.ts';

/** One way in which a visit can end, as far as it is known before a Run. */
export interface Outcome {
  kind: 'success' | 'failure' | 'rejection';
  /** By the expression that reads it. */
  facts: Facts;
}

/** What can be told about a condition from its text. */
export interface Reading {
  reads: ReadonlySet<string>;
  /** Undefined if it depends on more than the outcome. */
  truthIn(outcome: Outcome): boolean | undefined;
  /** Two conditions with the same question and opposite answers cover every case. */
  question: string;
  answer: boolean;
}

const REASONS = { success: { reason: '' }, rejection: { reason: 'Rejected' }, failure: {} };

export function outcomesOf({ gate, successExitCodes = [] }: Step): Outcome[] {
  const outcome = (kind: Outcome['kind'], code: number, more = {}) => ({
    kind,
    facts: new Map<string, Value>(Object.entries({ exit_code: BigInt(code), ...REASONS[kind], ...more })),
  });
  if (gate) {
    // A faulty option is reported elsewhere.
    const options = gate.options?.filter((option) => option?.name !== undefined);
    return optionsOf({ ...gate, options }).map(({ name, rejects }) =>
      outcome(rejects ? 'rejection' : 'success', Number(rejects), {
        'input.acknowledged': !rejects,
        'input.option': name,
      }),
    );
  }
  const successes = new Set([0, ...successExitCodes]);
  const failure = successes.has(1) ? 125 : 1;
  return [...Array.from(successes, (code) => outcome('success', code)), outcome('failure', failure)];
}

export function readingOf(script: string): Reading {
  const { reads, sound } = analyse(script);
  if (!sound) return { reads, truthIn: () => undefined, question: script, answer: true };
  const truthIn = ({ facts }: Outcome) => {
    const value = foresee(sound.root, facts);
    return typeof value === 'boolean' ? value : undefined;
  };
  return { reads, truthIn, ...questionOf(sound.root, sound.source) };
}

const OPPOSITES = new Map([
  ['!=', '=='],
  ['>=', '<'],
  ['<=', '>'],
  ['!in', 'in'],
]);

function questionOf(node: Node, source: string): { question: string; answer: boolean } {
  const textOf = ({ start, end }: Node) => source.slice(start, end).replaceAll(/[\s()]/g, '');
  const turned = (operand: Node, keeps: boolean) => {
    const { question, answer } = questionOf(operand, source);
    return { question, answer: answer === keeps };
  };
  if (node.kind === 'unary' && node.operator === '!') return turned(node.operands[0], false);
  if (node.kind !== 'binary') return { question: textOf(node), answer: true };
  const [left, right] = node.operands;
  const operator = OPPOSITES.get(node.operator) ?? node.operator;
  const answer = operator === node.operator;
  if (operator === '==' && right.kind === 'literal' && typeof right.value === 'boolean') {
    return turned(left, right.value === answer);
  }
  return { question: `${textOf(left)} ${operator} ${textOf(right)}`, answer };
}
