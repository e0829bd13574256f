import { LIMITS } from '../../api/limits.ts';
import { error, type Placed, placed, quote } from '../../api/problem.ts';
import { edgeCount } from '../routes.ts';
import type { Subject } from '../subject.ts';
import { mendFrom } from '../wording.ts';

function* stepReferences({ spec, steps }: Subject): Generator<Placed<string>> {
  for (const { value: step, path } of steps) {
    yield* placed(step.next, [...path, 'next']);
    yield* placed(step.supersedes, [...path, 'supersedes']);
  }
  yield* placed(spec.entry, ['entry']);
  for (const { value: edge, path } of placed(spec.edges, ['edges'])) {
    if (typeof edge.from === 'string') yield { value: edge.from, path: [...path, 'from'] };
    else yield* placed(edge.from, [...path, 'from']);
    if (edge.to !== undefined) yield { value: edge.to, path: [...path, 'to'] };
  }
}

export function* namedStepsExist(subject: Subject) {
  const { stepNames } = subject;
  if (!stepNames) return;
  const known = new Set(stepNames);
  for (const { value: name, path } of stepReferences(subject)) {
    if (!known.has(name)) yield error(path, `Unknown step ${quote(name)}.${mendFrom(name, stepNames)}`);
  }
}

export function* noStepSupersedesItself({ steps }: Subject) {
  for (const { value: step, path } of steps) {
    for (const other of placed(step.supersedes, [...path, 'supersedes'])) {
      if (other.value !== step.name) continue;
      const message = `${quote(other.value)} cannot supersede itself. Remove it: a later success retires a step's failure anyway.`;
      yield error(other.path, message);
    }
  }
}

export function* edgesAreFewEnough({ spec }: Subject) {
  const count = edgeCount(spec);
  if (count <= LIMITS.edges) return;
  yield error(['edges'], `With "next" and lists in "from" there are ${count} edges, but the limit is ${LIMITS.edges}.`);
}
