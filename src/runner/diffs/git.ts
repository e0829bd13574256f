import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readText } from '../output.ts';

const REFS_BYTES = 64 * 2 ** 20;
const MESSAGE_CHARS = 2000;

/** git's own reading of large files is bounded, since its memory is the step's. */
const configOf = (format: string) => `[core]
repositoryformatversion = 1
quotePath = false
protectNTFS = false
commitGraph = false
deltaBaseCacheLimit = 16m
packedGitLimit = 64m
packedGitWindowSize = 8m
[extensions]
objectformat = ${format}
`;

/** What the diffs of one attempt work with. */
export interface Tools {
  git: string[];
  scratch: string;
  signal: AbortSignal;
}

interface Call {
  /** Bytes as latin1, as all names here are. */
  input?: string;
  env?: Record<string, string>;
  folder?: string;
  /** Takes what git says although it succeeds. */
  onWarning?(text: string): void;
}

/** A submodule's .git is a file that names the folder. */
function gitFolderOf(folder: string): string {
  const path = join(folder, '.git');
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  return isFile ? resolve(folder, readText(path, 8192).replace(/^gitdir: /, '')) : path;
}

/**
 * Runs git on a checkout's files and objects, from a repository of its own. So none of the checkout's settings, hooks,
 * excludes or replacements count, and nothing is written there.
 */
export class Repository {
  readonly folder: string;
  readonly tools: Tools;
  /** The checkout's own .git. */
  readonly theirs: string;
  readonly format: 'sha1' | 'sha256';
  readonly #own: string;

  constructor(folder: string, base: string, tools: Tools) {
    this.folder = folder;
    this.tools = tools;
    this.theirs = gitFolderOf(folder);
    this.format = base.length === 64 ? 'sha256' : 'sha1';
    this.#own = mkdtempSync(join(tools.scratch, 'diff-'));
    for (const name of ['objects', 'refs', 'info']) mkdirSync(join(this.#own, name));
    writeFileSync(join(this.#own, 'HEAD'), 'ref: refs/heads/none\n');
    writeFileSync(join(this.#own, 'config'), configOf(this.format));
  }

  /** These outrank every .gitattributes. */
  setAttributes(attributes: string): void {
    writeFileSync(join(this.#own, 'info/attributes'), `* ${attributes}\n`);
  }

  /** The commit that the checkout is at. Undefined if its branch has none. */
  head(): string | undefined {
    const read = (name: string) => readText(join(this.theirs, name), REFS_BYTES);
    const [, ref] = /^ref: (refs\/.+)$/.exec(read('HEAD')) ?? [];
    const packed = () =>
      read('packed-refs')
        .split('\n')
        .find((line) => line.endsWith(` ${ref}`));
    const text = ref ? read(ref) || packed()?.split(' ')[0] : read('HEAD');
    if (text === undefined || /^[0-9a-f]{40,64}$/.test(text)) return text;
    throw new Error('HEAD names no commit');
  }

  async *stream(
    args: string[],
    { input = '', env, folder = this.folder, onWarning }: Call = {},
  ): AsyncGenerator<Buffer> {
    const [program = '', ...first] = this.tools.git;
    const objects = join(this.theirs, 'objects');
    const child = spawn(program, [...first, ...args], {
      cwd: folder,
      signal: this.tools.signal,
      killSignal: 'SIGKILL',
      env: {
        GIT_DIR: this.#own,
        GIT_WORK_TREE: folder,
        ...(existsSync(objects) && { GIT_OBJECT_DIRECTORY: objects }),
        GIT_CONFIG_NOSYSTEM: '1',
        GIT_ATTR_NOSYSTEM: '1',
        ...env,
      },
    });
    let said = '';
    child.stderr.on('data', (data) => {
      if (said.length < MESSAGE_CHARS) said += data;
    });
    const ended = new Promise((end) => child.on('error', end).on('close', end));
    // If git stops reading, its exit code says why.
    child.stdin.on('error', () => {}).end(input, 'latin1');
    try {
      yield* child.stdout;
      const code = await ended;
      this.tools.signal.throwIfAborted();
      if (code !== 0) throw new Error(`git ${args[0]} failed: ${said.trim() || code}`);
      if (said) onWarning?.(said.trim());
    } finally {
      child.kill('SIGKILL');
    }
  }

  async text(args: string[], call?: Call): Promise<string> {
    return Buffer.concat(await Array.fromAsync(this.stream(args, call))).toString('latin1');
  }

  /** The records of a command that ends each with NUL. */
  async records(args: string[], call?: Call): Promise<string[]> {
    return (await this.text(args, call)).split('\0').slice(0, -1);
  }
}
