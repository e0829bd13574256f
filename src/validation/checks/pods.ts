import { objectName } from '../../api/fields.ts';
import { STORE_PATH } from '../../api/flake.ts';
import { LIMITS } from '../../api/limits.ts';
import { error, listOf, placed, quote, warning } from '../../api/problem.ts';
import { amountOf } from '../../api/quantity.ts';
import { didYouMean } from '../../api/suggest.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import { imageFault, notQuantity, requestsAboveLimits } from '../containers.ts';
import { checkShape } from '../shape.ts';
import type { Subject } from '../subject.ts';

// What the API server would refuse only later, when a Run is already under way and asks for its Pod.

const RESOURCES = ['cpu', 'memory', 'ephemeral-storage'];
const isExtended = (name: string) => name.includes('/') || name.startsWith('hugepages-');

export function* resourcesAreQuantities({ settings }: Subject) {
  for (const { value, path: owner } of settings) {
    for (const side of ['requests', 'limits'] as const) {
      for (const [name, quantity] of Object.entries(value.resources?.[side] ?? {})) {
        const path = [...owner, 'resources', side, name];
        if (!RESOURCES.includes(name) && !isExtended(name)) {
          const mend = didYouMean(name, RESOURCES) || ` Use ${listOf(RESOURCES)} or a name such as nvidia.com/gpu.`;
          yield error(path, `Unknown resource ${quote(name)}.${mend}`);
        }
        if (quantity === undefined || isTemplate(String(quantity))) continue;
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
    for (const { name, message } of requestsAboveLimits(value.resources)) {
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
    const fault = image === undefined || isTemplate(image) ? undefined : imageFault(image);
    if (fault) yield error([...path, 'image'], fault);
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
