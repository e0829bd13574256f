import { LIMITS } from '../../api/limits.ts';
import { error, placed, quote, repeats, warning } from '../../api/problem.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import type { Subject } from '../subject.ts';

const listsOf = ({ spec, steps }: Subject) =>
  [{ value: spec, path: [] }, ...steps].map(({ value, path }) => placed(value.leases, [...path, 'leases']));

export function* resourcesAreNames(subject: Subject) {
  for (const { value, path } of listsOf(subject).flat()) {
    const { resource } = value;
    if (resource === undefined || isTemplate(resource)) continue;
    if (resource.trim() === '') yield error([...path, 'resource'], 'It is blank. Name what the lease protects.');
    if (resource.length > LIMITS.resourceChars) {
      const message = `${quote(resource)} has ${resource.length} characters, but the limit is ${LIMITS.resourceChars}.`;
      yield error([...path, 'resource'], message);
    }
  }
}

export function* resourcesAreListedOnce(subject: Subject) {
  for (const list of listsOf(subject)) {
    for (const { key, path } of repeats(list, (lease) => lease.resource)) {
      yield warning([...path, 'resource'], `${quote(key)} is listed twice. Remove one.`);
    }
  }
}
