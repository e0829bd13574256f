import { cpSync, mkdirSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { execa, execaSync } from 'execa';
import { afterAll } from 'vitest';
import { writeFiles } from '../../src/dev/files.ts';
import { projectRoot } from '../../src/dev/places.ts';
import { installNix } from '../../src/dev/tools/nix.ts';

export const { bin } = await installNix();
export const scratch = mkdtempSync(join(tmpdir(), 'sluice-nix-'));
// The store's folders are read-only.
afterAll(() => void execaSync('sh', ['-c', 'chmod -R u+w "$0" && rm -rf "$0"', scratch]), 120_000);

await writeFiles(scratch, { 'registry.json': '{ "version": 2, "flakes": [] }' });

/** Nothing of the machine's own Nix, git or cluster, and nothing from a network. */
const env = {
  PATH: [bin, process.env.PATH].join(delimiter),
  HOME: scratch,
  SLUICE_HOME: join(scratch, 'sluice'),
  NODE_COMPILE_CACHE: join(scratch, 'compile-cache'),
  NIX_REMOTE: join(scratch, 'store'),
  NIX_CONFIG: `experimental-features = nix-command flakes\nsubstituters =\nflake-registry = ${join(scratch, 'registry.json')}`,
};

export const run = (program, args, options = {}) =>
  execa(program, args, {
    extendEnv: false,
    reject: false,
    timeout: 50_000,
    ...options,
    env: { ...env, ...options.env },
  });

export const nix = (args, options = {}) => run('nix', args, options);

export const sluice = (args, options = {}) =>
  run(process.execPath, [join(projectRoot, 'src/cli/main.ts'), ...args], options);

export const git = async (cwd, ...args) =>
  (await run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd, reject: true }))
    .stdout;

export async function commit(dir) {
  await git(dir, 'add', '.');
  await git(dir, 'commit', '--message', 'Change');
  return git(dir, 'rev-parse', 'HEAD');
}

/** A git repository with these files, and with these parts of the project. */
export async function repository(name, files, parts = ['nix']) {
  const dir = join(scratch, name);
  mkdirSync(dir);
  for (const part of parts) cpSync(join(projectRoot, part), join(dir, part), { recursive: true });
  await writeFiles(dir, files);
  await git(dir, 'init', '--initial-branch=main');
  return { dir, rev: await commit(dir) };
}

/** A flake.nix with these attributes in tix.workflows, from its second line on. */
export const flakeOf = (workflows) => ({
  'flake.nix': `{ outputs = { self }: with import ./nix; { tix.workflows = rec {\n${workflows}\n}; }; }\n`,
});

export const TOOL = `derivation { name = "tool"; system = "x86_64-linux"; builder = "/bin/false"; }`;
