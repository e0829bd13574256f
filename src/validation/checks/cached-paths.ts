import { posix } from 'node:path';
import { error, formatPath, placed, quote, warning } from '../../api/problem.ts';
import { isWithin } from '../../api/text.ts';
import { HOME } from '../../pods/environment.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import type { Subject } from '../subject.ts';

const WORKSPACE = '/workspace';

/** Undefined for a template, whose value is not known yet. */
const absolute = (path: string | undefined) =>
  path === undefined || isTemplate(path) ? undefined : posix.resolve(WORKSPACE, path.replace(/^~(?=\/|$)/, HOME));

export function* cachedPathsAreFoldersOfTheirOwn({ steps, spec }: Subject) {
  for (const { value: step, path: owner } of steps) {
    const entries = placed(step.cachedPaths, [...owner, 'cachedPaths']);
    for (const [index, { value, path: at }] of entries.entries()) {
      const [path, place] = [absolute(value.path), [...at, 'path']];
      if (path === undefined) continue;
      const overlaps = (other?: string) => other !== undefined && (isWithin(path, other) || isWithin(other, path));
      const earlier = entries.slice(0, index).find((other) => overlaps(absolute(other.value.path)));
      if (['/', WORKSPACE, HOME].includes(path))
        yield error(place, `All of ${path} cannot be cached. Name a folder in it, such as "repo/node_modules".`);
      else if (earlier) yield error(place, `${quote(path)} overlaps ${formatPath(earlier.path)}. Keep the outer one.`);
      else if (path.includes('*'))
        yield warning(place, 'A cached path is one folder, and no glob. Give each folder an entry of its own.');
      else if (step.cache && spec.workspace && isWithin(path, WORKSPACE))
        yield error(place, 'A step with "cache" gets the shared workspace read-only. Cache a folder in /tmp.');
    }
  }
}

export function* fallbackScopesFollowAScope({ steps }: Subject) {
  for (const { value: step, path: owner } of steps) {
    for (const { value, path } of placed(step.cachedPaths, [...owner, 'cachedPaths'])) {
      if (value.fallbackScopes && !('scope' in value))
        yield error(
          [...path, 'fallbackScopes'],
          'Only a named scope falls back on others. Add "scope", or remove this.',
        );
    }
  }
}
