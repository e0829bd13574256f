import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { DEFAULT_NAMESPACE } from '../../../src/api/names.ts';
import { projectRoot } from '../../../src/dev/places.ts';

/** Runs the first commands under a heading of the page on operations, as they are written there. */
export function follow(heading: string, namespace = DEFAULT_NAMESPACE) {
  const page = readFileSync(join(projectRoot, 'docs/tasks/operations.md'), 'utf8');
  const script = new RegExp(`^#+ ${heading}\n.*?^\`\`\`sh\n(.*?)^\`\`\``, 'ms').exec(page)?.[1];
  if (!script) throw new Error(`There are no commands under "${heading}".`);
  return execa('bash', ['-e', '-c', script.replaceAll(DEFAULT_NAMESPACE, namespace)], { timeout: 400_000 });
}
