import { STEP_KINDS, type Step } from '../../api/step.ts';
import { analyse } from '../../conditions/analyse.ts';
import type { Node } from '../../conditions/syntax.ts';
import type { Path } from './problem.ts';
import { type Draft, isWhole } from './shape.ts';
import { placed, type Subject } from './subject.ts';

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
  STEP_KINDS.filter((kind) => kind in step).length === 1 &&
  (!('gate' in step) || (isWhole(step.gate) && (step.gate?.options ?? []).every(hasMeaning)));

const hasMeaning = (option?: { name?: string; rejects?: boolean }) =>
  option?.rejects !== undefined || /^(approve|reject)$/i.test(option?.name ?? '');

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
  for (const { value: edge, path } of placed(spec.edges, ['edges'])) {
    if (edge.condition?.script === undefined) continue;
    const { sound, reads } = analyse(edge.condition.script, argumentNames);
    const names = [edge.from].flat();
    const from = names.map((name) => (name === undefined ? undefined : byName.get(name)));
    const others = names.flatMap((name) => superseding.get(name) ?? []).map(({ by }) => by);
    if (!sound || !from.every(isSound) || !others.every(isSound)) continue;
    const all = [...new Set([...from, ...others])];
    yield { ...sound, reads, path: [...path, 'condition', 'script'], to: edge.to ?? '', from, steps: all };
  }
}

export const textOf = ({ source }: Exit, { start, end }: Node): string => source.slice(start, end);
