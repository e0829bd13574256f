// Faults of a container's fields. Those that are templates are checked again once they are rendered.
import type { Resources } from '../api/fields.ts';
import { LIMITS } from '../api/limits.ts';
import { type Draft, describe, quote } from '../api/problem.ts';
import { amountOf } from '../api/quantity.ts';

export const imageFault = (image: string): string | undefined =>
  /^\w[\w.:/@+[\]-]{0,1023}$/.test(image)
    ? undefined
    : `${quote(image)} is not the name of an image. Write it as in "debian:13" or "host/name:tag".`;

export const notQuantity = (value: unknown): string =>
  `Expected a quantity such as 500m, 2 or 1Gi, but got ${describe(value)}.`;

export function requestsAboveLimits(resources: Draft<Resources> = {}): Array<{ name: string; message: string }> {
  const limits = new Map(Object.entries(resources.limits ?? {}));
  return Object.entries(resources.requests ?? {}).flatMap(([name, request = '']) => {
    const limit = limits.get(name) ?? '';
    if ((amountOf(request) ?? 0) <= (amountOf(limit) ?? Number.POSITIVE_INFINITY)) return [];
    return { name, message: `The request of ${request} is above the limit of ${limit}. Lower it, or raise the limit.` };
  });
}

export const tooMuchText = (bytes: number): string =>
  `The texts have ${bytes} bytes in all, but the limit is ${LIMITS.fileTextBytes}. Use a ConfigMap or an artifact.`;
