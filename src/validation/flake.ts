import { flakeSpec } from '../api/flake.ts';
import { isPinned } from '../api/flake-url.ts';
import { isMap, type Path, type Problem, quote } from '../api/problem.ts';
import { workflowResourceSpec } from '../api/workflow.ts';
import { checkShape } from './shape.ts';

/** Why the cluster will not evaluate a flake from there. */
export function flakeUrlFault(url: string, hasSecret: boolean): string | undefined {
  // First, so that no other message repeats the password.
  if (/^[^/]*\/\/[^/?]*:[^/?]*@/.test(url))
    return 'The URL holds a password. Put it in a Secret, and name that in "secretRef".';
  if (url.includes('#')) return 'The URL must not have a "#". Give the workflow\'s name in "name".';
  if (/^([./]|path:|(\w+\+)?(file|ssh):)/.test(url)) {
    return `The cluster fetches neither local paths nor over SSH. Write "git+https://HOST/REPOSITORY?ref=BRANCH&rev=COMMIT".`;
  }
  if (hasSecret && !(/^git\+https?:/.test(url) && URL.canParse(url.slice('git+'.length)))) {
    return 'A "secretRef" serves git over HTTP only. Write "git+https://HOST/REPOSITORY?ref=BRANCH&rev=COMMIT".';
  }
  if (isPinned(url)) return undefined;
  return `${quote(url)} is not pinned, so it could change unseen. Add "rev=" with all 40 digits of a commit, or "narHash=" for an archive.`;
}

/** Only a flake's evaluation builds the paths that `packages` names. */
export function packagesNeedFlake(spec: unknown, path: Path): Problem[] {
  const steps: unknown[] = isMap(spec) && Array.isArray(spec.steps) ? spec.steps : [];
  const message =
    'Packages are built from a flake. Apply a Workflow with "flake: { url, name }", or use an "image" that has them.';
  return steps.flatMap((step, index) =>
    isMap(step) && Array.isArray(step.packages) && step.packages.length > 0
      ? [{ path: [...path, 'steps', index, 'packages'], message }]
      : [],
  );
}

export function checkFlakeSpec({ flake, revision, ...rest }: Record<string, unknown>): Problem[] {
  const { draft, errors } = checkShape(flakeSpec, flake, ['spec', 'flake']);
  const message = draft?.url && flakeUrlFault(draft.url, 'secretRef' in draft);
  return [
    ...errors,
    ...(message ? [{ path: ['spec', 'flake', 'url'], message }] : []),
    ...checkShape(workflowResourceSpec.pick({ revision: true }), { revision }, ['spec']).errors,
    ...Object.keys(rest).map((key) => ({
      path: ['spec', key],
      message: `With "flake", the whole definition comes from there. Remove ${quote(key)}.`,
    })),
  ];
}
