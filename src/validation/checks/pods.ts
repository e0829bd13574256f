import { z } from 'zod';
import { objectName } from '../../api/fields.ts';
import { STORE_PATH } from '../../api/flake.ts';
import { LIMITS } from '../../api/limits.ts';
import { describe, error, listOf, placed, quote, warning } from '../../api/problem.ts';
import { didYouMean } from '../../api/suggest.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import { labelKey, labelValue } from '../labels.ts';
import { amountOf } from '../quantity.ts';
import { checkShape, isWhole } from '../shape.ts';
import type { Subject } from '../subject.ts';

// What the API server would refuse only later, when a Run is already under way and asks for its Pod.

const RESOURCES = ['cpu', 'memory', 'ephemeral-storage'];
const isExtended = (name: string) => name.includes('/') || name.startsWith('hugepages-');
const notQuantity = (value: unknown) => `Expected a quantity such as 500m, 2 or 1Gi, but got ${describe(value)}.`;

export function* resourcesAreQuantities({ settings }: Subject) {
  for (const { value, path: owner } of settings) {
    for (const side of ['requests', 'limits'] as const) {
      for (const [name, quantity] of Object.entries(value.resources?.[side] ?? {})) {
        const path = [...owner, 'resources', side, name];
        if (!RESOURCES.includes(name) && !isExtended(name)) {
          const mend = didYouMean(name, RESOURCES) || ` Use ${listOf(RESOURCES)} or a name such as nvidia.com/gpu.`;
          yield error(path, `Unknown resource ${quote(name)}.${mend}`);
        }
        if (quantity === undefined) continue;
        const amount = amountOf(quantity);
        if (amount === undefined) yield error(path, notQuantity(quantity));
        else if (name === 'memory' && amount > 0 && amount < 2 ** 20) {
          yield warning(path, `${quote(String(quantity))} means ${amount} bytes. Write the unit as Mi or Gi.`);
        }
      }
    }
  }
}

export function* requestsAreWithinLimits({ settings }: Subject) {
  for (const { value, path } of settings) {
    const limits = new Map(Object.entries(value.resources?.limits ?? {}));
    for (const [name, request = ''] of Object.entries(value.resources?.requests ?? {})) {
      const limit = limits.get(name) ?? '';
      if ((amountOf(request) ?? 0) <= (amountOf(limit) ?? Number.POSITIVE_INFINITY)) continue;
      const message = `The request of ${request} is above the limit of ${limit}. Lower it, or raise the limit.`;
      yield error([...path, 'resources', 'requests', name], message);
    }
  }
}

export function* runtimeClassesAreAllowed({ settings, policy: { runtimeClasses } }: Subject) {
  if (!runtimeClasses) return;
  for (const { value, path } of settings) {
    const name = value.runtimeClass;
    if (name === undefined || runtimeClasses.includes(name)) continue;
    const mend = runtimeClasses.length > 0 ? `Use one of ${listOf(runtimeClasses)}` : 'Remove it';
    const message = `The installer does not allow ${quote(name)}. ${mend}, or have it added to the chart's steps.allowedRuntimeClasses.`;
    yield error([...path, 'runtimeClass'], message + didYouMean(name, runtimeClasses));
  }
}

export function* imagesAreNames({ settings }: Subject) {
  for (const { value, path } of settings) {
    const { image } = value;
    if (image === undefined || /^\w[\w.:/@+[\]-]*$/.test(image)) continue;
    const mend = isTemplate(image) ? 'It cannot be a template.' : 'Write it as in "debian:13" or "host/name:tag".';
    yield error([...path, 'image'], `${quote(image)} is not the name of an image. ${mend}`);
  }
}

export function* packagesAreStorePaths({ steps }: Subject) {
  for (const { value, path } of steps.flatMap((step) => placed(step.value.packages, [...step.path, 'packages']))) {
    if (STORE_PATH.test(value)) continue;
    yield error(path, `${quote(value)} is not a Nix store path. In the flake, give the derivation itself.`);
  }
}

export function* directoriesCanBeMounted({ declared }: Subject) {
  const { length } = declared.filter(({ value }) => value.type === 'directory');
  if (length <= LIMITS.mounts) return;
  const mend = 'Pass the folder above several of them as one argument.';
  yield error(['arguments'], `It has ${length} directories, but a step can mount only ${LIMITS.mounts}. ${mend}`);
}

const selector = z.record(labelKey, labelValue);

export function* placementIsValid({ settings }: Subject) {
  for (const { value, path: owner } of settings) {
    const labels = Object.entries(value.nodeSelector ?? {}).filter(([, label]) => label !== undefined);
    yield* checkShape(selector, Object.fromEntries(labels), [...owner, 'nodeSelector']).errors;
    for (const { value: toleration, path } of placed(value.tolerations, [...owner, 'tolerations'])) {
      if (!isWhole(toleration)) continue;
      const { key, operator, value: taint, effect, tolerationSeconds } = toleration;
      if (key) yield* checkShape(labelKey, key, [...path, 'key']).errors;
      else if (operator !== 'Exists') yield error(path, 'Give it a "key", or "operator: Exists" for every taint.');
      if (taint && operator === 'Exists') yield error([...path, 'value'], '"Exists" takes no value. Remove it.');
      else if (taint) yield* checkShape(labelValue, taint, [...path, 'value']).errors;
      if (tolerationSeconds !== undefined && effect !== 'NoExecute') {
        yield error([...path, 'tolerationSeconds'], 'It needs "effect: NoExecute". Add that, or remove it.');
      }
    }
  }
}

export function* workspaceIsValid({ spec: { workspace = {} } }: Subject) {
  const { size, storageClass, accessModes = [] } = workspace;
  if (size !== undefined && !amountOf(size)) {
    yield error(['workspace', 'size'], `Expected a size such as 500Mi or 10Gi, but got ${quote(size)}.`);
  }
  if (storageClass) yield* checkShape(objectName, storageClass, ['workspace', 'storageClass']).errors;
  if (accessModes.includes('ReadWriteOncePod') && new Set(accessModes).size > 1) {
    yield error(['workspace', 'accessModes'], 'ReadWriteOncePod cannot be combined with other modes. Keep one.');
  }
}
