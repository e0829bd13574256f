import type { V1Container, V1EnvVar } from '@kubernetes/client-node';
import type { StepSettings } from '../api/workflow.ts';
import { importPrefix } from '../protocol/environment.ts';
import { GIT_HOST_ENV } from '../protocol/git.ts';
import { RUNNER_ENV } from '../protocol/runner.ts';
import type { ClaimMount } from './mounts.ts';

export const HOME = '/tmp';

/** The kubelet would expand `$(NAME)`. */
export const literal = (text: string): string => text.replaceAll('$', () => '$$');

/** The variables of a step's container, with the runner's `own`. Templates reach the command over the channel instead. */
export function environmentOf(
  { env = {}, envFrom = [] }: StepSettings,
  mounts: ClaimMount[],
  own: Partial<Record<keyof typeof RUNNER_ENV, string>>,
): Pick<V1Container, 'env' | 'envFrom'> {
  const variables = new Map<string, Omit<V1EnvVar, 'name'>>([
    ['HOME', { value: literal(HOME) }],
    ['USER', { value: literal('sluice') }],
  ]);
  for (const { pathVar, path } of mounts) if (pathVar) variables.set(pathVar, { value: literal(path) });
  for (const [name, value] of Object.entries(env)) {
    if (typeof value === 'string') continue;
    variables.set(value.secretKeyRef ? name : importPrefix(envFrom.length, false) + name, { valueFrom: value });
  }
  // The host stands beside a credential in its Secret, but is none, and git's errors need it.
  const secrets = [...variables]
    .flatMap(([name, { valueFrom }]) => (valueFrom?.secretKeyRef && name !== GIT_HOST_ENV.ofSecret ? name : []))
    .join(',');
  for (const [key, value] of Object.entries({ ...own, secrets })) {
    if (value !== undefined) variables.set(RUNNER_ENV[key as keyof typeof RUNNER_ENV], { value: literal(value) });
  }
  const sources = envFrom.map(({ prefix = '', ...source }, rank) => ({
    ...source,
    prefix: importPrefix(rank, source.secretRef !== undefined) + prefix,
  }));
  return {
    env: [...variables].map(([name, source]) => ({ name, ...source })),
    ...(sources.length > 0 && { envFrom: sources }),
  };
}
