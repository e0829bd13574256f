import { didYouMean } from '../api/suggest.ts';
import type { EventFields } from '../api/trigger.ts';
import { RUN_FIELDS, STEP_FIELDS } from '../protocol/scope.ts';
import { Fault, quote } from './fault.ts';
import { type Node, nodesOf, operandsOf } from './syntax.ts';
import { isVariable, METHODS } from './vocabulary.ts';

/** Where a condition stands. `when` is a Trigger's. */
export type Place = 'edge' | 'if' | 'retry.when' | 'when';

const OF_A_RESULT = ['exit_code', 'reason', 'stdout', 'stderr', 'step_name', 'visit', 'args'];

export const VARIABLES_AT: Record<Place, string[]> = {
  edge: [...OF_A_RESULT, 'input', 'output', 'run'],
  if: ['args', 'steps', 'run'],
  'retry.when': [...OF_A_RESULT, 'output', 'run', 'attempt'],
  when: ['event'],
};

/** A read of `steps`. A step or field that is computed, or not named, is undefined and stands for any. */
export interface StepRead {
  step?: string;
  field?: string;
  /** Whether it copes with a step that has not run. */
  isGuarded: boolean;
}

/** The key in `a.key`, `a["key"]` or `a.get("key")`. */
function keyOf(node: Node | undefined): string | undefined {
  if (node?.kind === 'property') return node.name;
  const key = node?.kind === 'index' || (node?.kind === 'method' && node.name === 'get') ? node.operands[1] : undefined;
  return key?.kind === 'literal' && typeof key.value === 'string' ? key.value : undefined;
}

/** For each mention of a variable, what is applied to it, and then to that. */
function chainsFrom(root: Node, variable: string): Array<[Node | undefined, Node | undefined]> {
  const nodes = nodesOf(root);
  const links = new Map(nodes.filter((node) => 'optional' in node).map((node) => [operandsOf(node)[0], node]));
  return nodes
    .filter((node) => isVariable(node, variable))
    .map((node) => [links.get(node), links.get(links.get(node))]);
}

export const stepReadsOf = (root: Node): StepRead[] =>
  chainsFrom(root, 'steps').map(([first, second]) => ({
    step: keyOf(first),
    field: keyOf(first) && keyOf(second),
    isGuarded: !keyOf(first) || !second || ('optional' in second && second.optional),
  }));

function keyFault(node: Node | undefined, what: string, known: readonly string[] | undefined): Fault[] {
  const key = keyOf(node);
  if (!node || key === undefined || !known || known.includes(key)) return [];
  const mend = METHODS.has(key)
    ? `Write ${key}() for the method.`
    : didYouMean(key, known) || `Use one of ${known.slice(0, 12).join(', ')}.`;
  return [new Fault('nameAt' in node ? node.nameAt : node.start, `Unknown ${what} ${quote(key)}`, mend)];
}

export const eventFaults = (root: Node, fields: EventFields): Fault[] =>
  chainsFrom(root, 'event').flatMap(([first, second]) => {
    const key = keyOf(first) ?? '';
    const below = Object.hasOwn(fields, key) ? fields[key] : undefined;
    return [
      ...keyFault(first, 'field of event', Object.keys(fields)),
      ...keyFault(second, `field of event.${key}`, below),
    ];
  });

/** A key that a map lacks reads as missing, so a misspelt one would decide the condition unseen. */
export const keyFaults = (root: Node, steps: readonly string[] | undefined, place: Place): Fault[] => [
  ...chainsFrom(root, 'run').flatMap(([first]) => keyFault(first, 'field of run', RUN_FIELDS)),
  ...(place === 'if' ? chainsFrom(root, 'steps') : []).flatMap(([first, second]) => [
    ...keyFault(first, 'step', steps),
    ...(keyOf(first) === undefined ? [] : keyFault(second, 'field of a step', STEP_FIELDS)),
  ]),
];
