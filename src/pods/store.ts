import { hash } from 'node:crypto';
import { posix } from 'node:path';
import { CLOSURES } from '../api/flake.ts';
import { LIMITS } from '../api/limits.ts';
import type { Pinned } from '../api/pinned.ts';
import type { Step } from '../api/step.ts';
import type { ClaimMount } from './mounts.ts';

/** The folder in which the build gathers the closure of these packages. */
export const closureFolder = (packages: string[]): string =>
  `${CLOSURES}/${hash('sha256', [...new Set(packages)].sort().join(' ')).slice(0, 32)}`;

/**
 * What a step's packages need, and no other part of the store. Builds see the claim's root as /nix.
 * One mount would hide the /nix/store of an image that Nix built, so a user's image gets one for each path while they fit.
 */
export function storeMounts(
  { store, directories }: Pinned,
  { packages = [] }: Step,
  isUsersImage: boolean,
): ClaimMount[] {
  if (!store) return [];
  const mount = (subPath: string, path: string) => ({ claim: store.claim, subPath, path, readOnly: true });
  const paths = new Set(packages.flatMap((path) => store.closures[path] ?? []));
  const keepsImagesStore = isUsersImage && paths.size + Object.keys(directories).length <= LIMITS.mounts;
  const folder = closureFolder(packages);
  if (store.folders?.includes(folder) && !keepsImagesStore) return [mount(folder, '/nix/store')];
  return [...paths].map((path) => mount(posix.relative('/nix', path), path));
}

/** The folders that go before a step's PATH. */
export const packagePath = ({ packages = [] }: Step): string[] => packages.map((path) => `${path}/bin`);
