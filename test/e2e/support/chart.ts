import { join } from 'node:path';
import { execa } from 'execa';
import { parseAllDocuments } from 'yaml';
import { DEFAULT_NAMESPACE } from '../../../src/api/names.ts';
import { projectRoot } from '../../../src/dev/places.ts';
import { installTools } from '../../../src/dev/tools/install.ts';

const CHART = join(projectRoot, 'charts/sluice');

/** The chart's objects as `helm template` renders them. */
export async function chartObjects(values: object, { chart = CHART, namespace = DEFAULT_NAMESPACE } = {}) {
  const flags = [`--namespace=${namespace}`, '--values=-'];
  const { stdout } = await execa(join((await installTools()).bin, 'helm'), ['template', 'sluice', chart, ...flags], {
    input: JSON.stringify(values),
    timeout: 60_000,
  });
  return parseAllDocuments(stdout).flatMap((document) => document.toJS() ?? []);
}

export const byName = (objects) =>
  Object.fromEntries(objects.map((object) => [`${object.kind}/${object.metadata.name}`, object]));
