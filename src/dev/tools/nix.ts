import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { quote } from '../../protocol/shell.ts';
import { cachedFolder } from '../cache.ts';
import { writeFiles } from '../files.ts';
import { sluiceHome } from '../places.ts';
import { debianPackages, imageRelease, libraryFolder, loaderOf } from './debian.ts';

const LAUNCHERS = 'nix-launchers';

export interface Nix {
  /** The unpacked Debian tree, for an image. It has no git, but has tcc for hold-terminal.c. */
  root: string;
  /** Holds `nix` and `nix-store` for this machine. */
  bin: string;
}

// Nix would look for a group, a hook and a shell that only its installer sets up.
const WITHOUT_INSTALLER = ['build-users-group =', 'sandbox-paths =', 'build-hook = ${0%/*}/build-remote'];
const SETTINGS = [...WITHOUT_INSTALLER, 'extra-experimental-features = nix-command flakes'].join('\n');

/** The machine has no /nix, so the store is below SLUICE_HOME unless NIX_REMOTE or --store names another. */
function launcher(root: string, name: string): string {
  const command = [loaderOf(root), '--library-path', libraryFolder(root), '--argv0', name, join(root, 'usr/bin/nix')];
  return [
    '#!/bin/sh',
    `[ -n "$NIX_REMOTE" ] || export NIX_REMOTE=${quote(join(sluiceHome(), 'nix-store'))}`,
    `export NIX_CONFIG="${SETTINGS}\n$NIX_CONFIG"`,
    `exec ${command.map(quote).join(' ')} "$@"\n`,
  ].join('\n');
}

/** Installs Debian's Nix below SLUICE_HOME, once. */
export async function installNix(): Promise<Nix> {
  const root = await debianPackages('nix', ['nix-bin', 'tcc'], imageRelease);
  const scripts = Object.fromEntries(['nix', 'nix-store', 'build-remote'].map((name) => [name, launcher(root, name)]));
  return { root, bin: await cachedFolder(LAUNCHERS, scripts, (folder) => writeFiles(folder, scripts, 0o755)) };
}

/** The `nix` that `installNix` left, if it has ever run. */
export async function installedNix(): Promise<string | undefined> {
  const tools = join(sluiceHome(), 'tools');
  const folders = existsSync(tools) ? await readdir(tools) : [];
  if (!folders.some((folder) => folder.startsWith(`${LAUNCHERS}-`))) return undefined;
  return join((await installNix()).bin, 'nix');
}

/** A PATH with that `nix` at its end, so that one of the user's own goes first. */
export async function withInstalledNix(path: string): Promise<string> {
  const nix = await installedNix();
  if (!nix) return path;
  return [...path.split(delimiter).filter((folder) => folder !== dirname(nix)), dirname(nix)].join(delimiter);
}
