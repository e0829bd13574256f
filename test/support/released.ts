import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { BSON } from 'mongodb';
import { parseAllDocuments } from 'yaml';

const FOLDER = join(import.meta.dirname, '../cases/released');

const read = (file) => readFileSync(join(FOLDER, file), 'utf8');
const documentsIn = (file) =>
  read(file)
    .trim()
    .split('\n')
    .map((line) => BSON.EJSON.parse(line));

export const NAMESPACE = 'released';

/** The documents that commit 110ea7e stored, by collection. Each call gives a new copy. */
export const collections = () =>
  Object.fromEntries(
    readdirSync(join(FOLDER, 'record')).map((file) => [basename(file, '.jsonl'), documentsIn(join('record', file))]),
  );

export const indexes = documentsIn('indexes.jsonl');

export const manifests = parseAllDocuments(read('manifests.yaml')).map((document) => document.toJS());

export const manifestsOf = (kind) => manifests.filter((it) => it.kind === kind);

export const manifestOf = (kind, name) => manifestsOf(kind).find(({ metadata }) => metadata.name === name);

/** Every recorded Run, the deleted one too, by name. */
export const identities = Object.fromEntries(
  collections().runs.map(({ name, namespace, uid }) => [name, { name, namespace, uid }]),
);
