import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { Command } from '../protocol/runner.ts';
import { credentialHelper, IDENTITY, quoted } from './git-config.ts';

const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;

/** Not alternates, which name other folders, nor replacements, which make a commit look like another. */
const WANTED =
  /^(HEAD|packed-refs|shallow|refs\/(heads|tags|remotes|notes)\/.+|objects\/([0-9a-f]{2}\/[0-9a-f]+|pack\/pack-[0-9a-f]+\.(pack|idx)))$/;

/** A submodule is a repository with settings of its own, so git stays out of them. */
const configOf = (origin: string) => `[core]
repositoryformatversion = 0
useReplaceRefs = false
[remote "origin"]
url = ${quoted(origin)}
fetch = +refs/heads/*:refs/remotes/origin/*
[fetch]
recurseSubmodules = false
[diff]
ignoreSubmodules = all
[gc]
auto = 0
`;

function* filesIn(root: string, folder = ''): Generator<string> {
  for (const entry of fs.readdirSync(join(root, folder), { withFileTypes: true })) {
    const name = join(folder, entry.name);
    if (entry.isFile() && WANTED.test(name)) yield name;
    if (entry.isDirectory() && /^(refs|objects)(\/|$)/.test(name)) yield* filesIn(root, name);
  }
}

/** The agent is still running, and could swap a file or folder for a link. So the open file is what is checked. */
function copyRegularFile(from: string, to: string, buffer: Buffer): void {
  const source = fs.openSync(from, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  if (!fs.fstatSync(source).isFile() || fs.readlinkSync(`/proc/self/fd/${source}`) !== from)
    throw new Error(`${from} changed while it was read`);
  fs.mkdirSync(dirname(to), { recursive: true });
  const target = fs.openSync(to, 'wx');
  for (let size = fs.readSync(source, buffer); size > 0; size = fs.readSync(source, buffer))
    fs.writeFileSync(target, buffer.subarray(0, size));
  fs.closeSync(target);
  fs.closeSync(source);
}

/** Copies a checkout's history, and nothing else of its .git. Gives the variables that make git use the copy. */
export function privateRepository(
  { path, origin }: NonNullable<Command['untrustedRepository']>,
  env: NodeJS.ProcessEnv,
): NodeJS.ProcessEnv {
  const source = resolve(path, '.git');
  if (!fs.existsSync(`${source}/HEAD`) || fs.realpathSync(`${source}/HEAD`) !== `${source}/HEAD`)
    throw new Error(`${source} is missing, is not a repository's folder, or is reached through a link`);
  const copy = fs.mkdtempSync(join(tmpdir(), 'git-'));
  for (const folder of ['objects', 'refs']) fs.mkdirSync(join(copy, folder));
  const buffer = Buffer.allocUnsafe(1024 * 1024);
  for (const name of filesIn(source)) copyRegularFile(join(source, name), join(copy, name), buffer);
  fs.writeFileSync(`${copy}/config`, configOf(origin));
  fs.writeFileSync(`${copy}/global`, IDENTITY + credentialHelper(env, origin));
  return { GIT_DIR: copy, GIT_WORK_TREE: path, GIT_CONFIG_GLOBAL: `${copy}/global` };
}
