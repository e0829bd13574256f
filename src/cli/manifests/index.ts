import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, isMap } from '../../api/problem.ts';
import type { Flake } from '../../nix/evaluate.ts';
import { FileError, readYamlDocuments, type YamlDocument } from './documents.ts';

export { FileError, readYamlDocuments, type YamlDocument } from './documents.ts';

export interface Manifest extends YamlDocument<Record<string, unknown>> {
  /** For a flake's workflow, which has no lines. The label is FLAKE#NAME. */
  origin?: { flake: Flake; label: string };
}

/** FLAKE#NAME, a flake's URL or its folder. A file of that name comes first. */
function isFlake(target: string): boolean {
  if (existsSync(target)) return statSync(target).isDirectory() && existsSync(join(target, 'flake.nix'));
  return /#|^(git(\+\w+)?|github|gitlab|sourcehut|path|tarball\+\w+):/.test(target) && !/\.(ya?ml|json)$/i.test(target);
}

/** The objects that `kubectl apply -f FILE` would send, with the items of a List in its place; or a flake's. */
export async function readManifests(file: string): Promise<Manifest[]> {
  if (isFlake(file)) return (await import('./flake.ts')).readFlake(file);
  const documents = (await readYamlDocuments(file)).flatMap(itemsOf);
  const faults = documents
    .filter(({ object }) => !isMap(object))
    .map(({ object, lineOf }) => ({
      line: lineOf([]),
      message: `Expected an object with "apiVersion" and "kind", but got ${describe(object)}.`,
    }));
  if (faults.length > 0) throw new FileError(file, faults);
  return documents.filter((document): document is Manifest => isMap(document.object));
}

function itemsOf(document: YamlDocument): YamlDocument[] {
  const { object, lineOf } = document;
  const isList = isMap(object) && typeof object.kind === 'string' && object.kind.endsWith('List');
  if (!isList || !Array.isArray(object.items)) return [document];
  return object.items.flatMap((item, index) =>
    itemsOf({ ...document, object: item, lineOf: (path) => lineOf(['items', index, ...path]) }),
  );
}
