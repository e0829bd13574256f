import { z } from 'zod';

export const user = z
  .enum(['nonroot', 'root'])
  .optional()
  .describe('With `root`, the step is root in its sandbox and can write to all of its image. Default: nonroot.');

/** The installer's choices that decide whether a step may be root. */
export interface RootRules {
  fixedIds: boolean;
  steps: { allowRoot: boolean; runtimeClass: string };
}

/** Why a step that names this RuntimeClass, or none, cannot be root. Only the installer's own is known to be a sandbox. */
export function rootFault({ fixedIds, steps }: RootRules, runtimeClass = steps.runtimeClass): string | undefined {
  if (!steps.allowRoot) {
    return 'The installer does not allow steps to be root. Remove "user", or have the chart\'s steps.allowRoot set.';
  }
  if (!steps.runtimeClass) {
    return 'A step can be root only in a sandbox. Remove "user", or have the chart\'s steps.runtimeClass name one.';
  }
  if (runtimeClass !== steps.runtimeClass) {
    return `A step can be root only under the RuntimeClass "${steps.runtimeClass}". Remove "user" or "runtimeClass".`;
  }
  if (!fixedIds) return 'The platform chooses every Pod\'s user, since the chart\'s fixedIds is false. Remove "user".';
  return undefined;
}
