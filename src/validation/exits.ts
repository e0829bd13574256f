import type { Path } from '../api/problem.ts';
import { type Draft, placed } from '../api/problem.ts';
import type { Step } from '../api/step.ts';
import { analyse } from '../conditions/analyse.ts';
import { type Node, nodesOf } from '../conditions/syntax.ts';
import { kindsIn } from '../workflow/kinds/index.ts';
import { isWhole } from './shape.ts';
import type { Subject } from './subject.ts';

/** A condition without faults of its own, with the steps whose results it is evaluated against. */
export interface Exit {
  path: Path;
  to: string;
  root: Node;
  source: string;
  reads: ReadonlySet<string>;
  /** The steps that the edge leaves. */
  from: Array<Draft<Step>>;
  /** Those, and the steps that supersede them. */
  steps: Array<Draft<Step>>;
}

const isSound = (step: Draft<Step> | undefined): step is Draft<Step> =>
  step !== undefined &&
  kindsIn(step).length === 1 &&
  (!('gate' in step) || (isWhole(step.gate) && (step.gate?.options ?? []).every(hasMeaning)));

const hasMeaning = (option?: { name?: string; rejects?: boolean }) =>
  option?.rejects !== undefined || /^(approve|reject)$/i.test(option?.name ?? '');

/** Bounds the time that admission takes. Conditions past it are admitted on their syntax and names alone. */
const MOST_WORK = 1_000_000;

/** Roughly how many nodes the checks evaluate: all of them for each answer, and long chains several times. */
const workFor = (root: Node, steps: Array<Draft<Step>>): number =>
  nodesOf(root).length *
  Math.ceil(root.height / 4) *
  steps.reduce((sum, { gate }) => sum + 2 + (gate?.options?.length ?? 0), 0);

const known = new WeakMap<Subject, Exit[]>();

export function exitsOf(subject: Subject): Exit[] {
  const exits = known.get(subject) ?? [...findExits(subject)];
  known.set(subject, exits);
  return exits;
}

function* findExits({ spec, steps, argumentNames }: Subject): Generator<Exit> {
  const byName = new Map(steps.map(({ value }) => [value.name, value]));
  const supersessions = steps.flatMap(({ value }) => (value.supersedes ?? []).map((name) => ({ name, by: value })));
  const superseding = Map.groupBy(supersessions, ({ name }) => name);
  let room = MOST_WORK;
  for (const { value: edge, path } of placed(spec.edges, ['edges'])) {
    if (edge.condition?.script === undefined) continue;
    const { sound, reads } = analyse(edge.condition.script, argumentNames);
    const names = [edge.from].flat();
    const from = names.map((name) => (name === undefined ? undefined : byName.get(name)));
    const others = names.flatMap((name) => superseding.get(name) ?? []).map(({ by }) => by);
    if (!sound || !from.every(isSound) || !others.every(isSound)) continue;
    const all = [...new Set([...from, ...others])];
    const work = workFor(sound.root, all);
    if (work > room) continue;
    room -= work;
    yield { ...sound, reads, path: [...path, 'condition', 'script'], to: edge.to ?? '', from, steps: all };
  }
}

export const textOf = ({ source }: Exit, { start, end }: Node): string => source.slice(start, end);

/** The exit codes to try for an expression: nothing that can be foreseen of it changes between two of them. */
export function tellingCodes(root: Node): bigint[] {
  const literals = nodesOf(root).flatMap((node) => (node.kind === 'literal' ? [Math.trunc(Number(node.value))] : []));
  const codes = [0, 255, ...literals.flatMap((code) => [code - 1, code, code + 1])];
  return [...new Set(codes)].filter((code) => code >= 0 && code <= 255).map(BigInt);
}
