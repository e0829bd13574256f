import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseReference } from '../../api/flake-url.ts';
import { quote } from '../../api/problem.ts';
import { installedNix } from '../../dev/tools/nix.ts';
import { findProgram } from '../../dev/tools/prerequisites.ts';
import { evaluateFlake, NixError } from '../../nix/evaluate.ts';
import { manifestOf } from '../../nix/manifests.ts';
import { mendFrom } from '../../validation/wording.ts';
import { FileError } from './documents.ts';
import type { Manifest } from './index.ts';

const NO_NIX = 'Reading a flake needs Nix 2.8 or later, and there is no "nix" on PATH. Install Nix.';

/** Nix would look a bare `workflows/ci` up in its registry. */
function locate(url: string): string {
  if (existsSync(join(url, 'flake.nix')) && statSync(url).isDirectory()) return resolve(url);
  if (url.endsWith('flake.nix')) throw new NixError("Name the flake's folder, not its flake.nix.");
  return url;
}

async function read(target: string): Promise<Manifest[]> {
  const { url, name } = parseReference(target);
  const nix = findProgram('nix') ?? (await installedNix());
  if (!nix) throw new NixError(NO_NIX);
  const flake = await evaluateFlake(nix, locate(url), name);
  if (flake.names.length === 0) throw new NixError('Its tix.workflows is empty.');
  if (name !== undefined && !flake.specs.has(name)) {
    throw new NixError(`The flake has no workflow ${quote(name)}.${mendFrom(name, flake.names)}`);
  }
  return (name === undefined ? flake.names : [name]).map((it) => ({
    object: manifestOf(flake, it, flake.specs.get(it)),
    lineOf: () => 0,
    origin: { flake, label: `${url}#${it}` },
  }));
}

/** The workflow that FLAKE#NAME names, or all of FLAKE's, as manifests that have yet to be checked. */
export const readFlake = (target: string): Promise<Manifest[]> =>
  read(target).catch((error: unknown) => {
    throw error instanceof NixError ? new FileError(target, [{ message: error.message }]) : error;
  });
