import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { z } from 'zod';
import { EVALUATE, isPinned } from '../api/flake-url.ts';
import { isMap } from '../api/problem.ts';
import { partsOf } from '../api/uses.ts';

const metadata = z.object({
  url: z.string().optional(),
  locked: z.object({ rev: z.string().optional(), narHash: z.string().optional() }).default({}),
});

export interface Flake {
  /** Pinned, if what was read can be. */
  url: string;
  /** None for a folder with uncommitted changes, or outside git. */
  revision?: string;
  narHash?: string;
  /** Of all its workflows. */
  names: string[];
  /** Of those asked for, and those that they run as subgraphs. */
  specs: Map<string, unknown>;
}

/** Nix's own refusal, as one line. */
export class NixError extends Error {}

const MENDS: Array<[RegExp, string]> = [
  [/requires lock file changes|unlocked input/, 'Run "nix flake lock", and commit flake.lock.'],
  [/-source\/.*(No such file|does not exist)/, 'In a repository, Nix sees only the files that git tracks.'],
  [/does not provide attribute/, 'Workflows belong in the output tix.workflows.NAME.'],
  [/allow-import-from-derivation/, 'Nothing is built while a workflow is read. List the derivation in "packages".'],
  [/is not a valid URL/, 'Older Nix takes no space or accent in the path of a flake.'],
  [/is a shallow Git repository/, 'Fetch the whole history, or write git+file:///FOLDER?shallow=1.'],
];

/** The cause and its place, without traces and excerpts. git's complaints come first, since Nix does not repeat them. */
export function describeFailure(stderr: string): string {
  const lines = stripVTControlCharacters(stderr)
    .split('\n')
    .map((line) => line.trim());
  const start = lines.findLastIndex((line) => line.startsWith('error:'));
  const ofGit = lines.slice(0, Math.max(start, 0)).filter((line) => line.startsWith('fatal:'));
  const cause = [...new Set(ofGit), ...lines.slice(Math.max(start, 0))]
    .filter((line) => line && !/^(\d*\||\(use '--show-trace')/.test(line))
    .map((line) => line.replace(/^(error|fatal): ?/, ''))
    .join(' ');
  const mend = MENDS.find(([symptom]) => symptom.test(cause))?.[1];
  const short = cause.replaceAll(/[^\s']*\/nix\/store\/\w{32}-source\//g, '').replace(/:$/, '');
  return mend ? `${short.replace(/\.$/, '')}. ${mend}` : short;
}

async function ask(nix: string, args: string[]): Promise<unknown> {
  const { failed, stdout, stderr, shortMessage } = await execa(nix, args, { reject: false, stdin: 'ignore' });
  if (!failed) return JSON.parse(stdout);
  throw new NixError(describeFailure(stderr ?? '') || shortMessage?.split(': ')[0]);
}

/** The names that a spec, valid or not, gives as subgraphs. */
export function subgraphsOf(spec: unknown): string[] {
  const steps: unknown[] = isMap(spec) && Array.isArray(spec.steps) ? spec.steps : [];
  const templates: unknown[] = isMap(spec) && Array.isArray(spec.stepTemplates) ? spec.stepTemplates : [];
  // A Workflow whose step template it uses is needed just as a subgraph is.
  return [...steps, ...templates]
    .filter(isMap)
    .flatMap(({ subgraph, uses }) => [
      isMap(subgraph) && subgraph.workflow,
      typeof uses === 'string' && partsOf(uses).workflow,
    ])
    .filter((name) => typeof name === 'string');
}

/** Reads one workflow, or all, with the program `nix`. A fault in a workflow that is not needed does no harm. */
export async function evaluateFlake(nix: string, given: string, name?: string): Promise<Flake> {
  const about = metadata.parse(await ask(nix, ['flake', 'metadata', '--json', ...EVALUATE.flags, '--', given]));
  // A branch could move between two calls.
  const isMovable = !isPinned(given) && !/^([./]|path:|git\+file:)/.test(given);
  const url = isMovable && about.url && isPinned(about.url) ? about.url : given;
  const specs = new Map<string, unknown>();
  let wanted = name === undefined ? undefined : [name];
  for (;;) {
    const { names, workflows } = EVALUATE.output.parse(await ask(nix, EVALUATE.args(url, wanted)));
    for (const [key, { spec }] of Object.entries(workflows)) specs.set(key, spec);
    const called = Object.values(workflows).flatMap(({ spec }) => subgraphsOf(spec));
    wanted = [...new Set(called)].filter((it) => names.includes(it) && !specs.has(it));
    if (wanted.length === 0) return { url, revision: about.locked.rev, narHash: about.locked.narHash, names, specs };
  }
}
