import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { AgentSpec } from '../../protocol/agent.ts';

/** The first of these that says anything is used. */
const FILES = ['AGENTS.md', 'CLAUDE.md'];
const UTF_16: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

const refusal = (file: string, fault: string, mend: string): Error =>
  new Error(`${file} ${fault}. ${mend}, or turn off agent.repositoryInstructions`);

function repositoryAround(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryAround(dirname(folder));
}

function decoded(bytes: Buffer): string | undefined {
  try {
    const text = new TextDecoder(UTF_16[bytes.toString('hex', 0, 2)], { fatal: true }).decode(bytes);
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

/** The text of a file in the repository's top folder. It is empty if there is no such file. */
function textOf(root: string, name: string, maxBytes: number): string {
  const file = join(root, name);
  if (!lstatSync(file, { throwIfNoEntry: false })) return '';
  if (!existsSync(file)) throw refusal(file, 'is a symbolic link to nothing', 'Mend the link');
  const target = realpathSync(file);
  // A link could show the model a Secret's file, or a credential in git's settings.
  const parts = relative(root, target).split('/');
  if (parts.includes('..') || parts.includes('.git'))
    throw refusal(
      file,
      "is a symbolic link that leads out of the repository's files",
      'Put the text in the repository',
    );
  const stats = statSync(target);
  if (!stats.isFile()) throw refusal(file, 'is not a regular file', 'Make it one');
  if (stats.size > maxBytes) throw refusal(file, `has ${stats.size} bytes, and the limit is ${maxBytes}`, 'Shorten it');
  const text = decoded(readFileSync(target));
  if (text === undefined) throw refusal(file, 'is not text', 'Save it as UTF-8');
  return text.replaceAll('\r\n', '\n').trim();
}

/** The spec with the repository's instructions before the step's own. Throws if their file cannot be used. */
export function withRepositoryInstructions(spec: AgentSpec, cwd: string, say: (line: string) => void): AgentSpec {
  if (!spec.repositoryInstructions) return spec;
  const { checkout, maxBytes } = spec.repositoryInstructions;
  const root = realpathSync(checkout ?? repositoryAround(cwd) ?? cwd);
  for (const name of FILES) {
    const text = textOf(root, name, maxBytes);
    if (!text) continue;
    say(`Added ${join(root, name)} to the instructions.`);
    const quoted = `The repository in ${root} has these instructions in its ${name}:\n\n<${name}>\n${text}\n</${name}>`;
    return { ...spec, instructions: [quoted, spec.instructions].filter(Boolean).join('\n\n') };
  }
  say(`${root} has no instructions in ${FILES.join(' or ')}.`);
  return spec;
}
