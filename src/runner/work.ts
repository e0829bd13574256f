import { createRequire } from 'node:module';
import type { Command } from '../protocol/runner.ts';
import { HAND_BACK_ENV } from '../protocol/user.ts';
import type * as AgentBundle from './agent/main.ts';
import { readExperiences } from './experiences.ts';
import { linkFiles, unlinkFiles } from './given-files.ts';
import { handBack } from './hand-back.ts';
import { launchFailure } from './launch.ts';
import { readOutput } from './output.ts';
import { experiencesFile, type Host, type Outcome, outputFile, type Program } from './program.ts';
import { typedInput } from './typed.ts';
import { watchFolder } from './workspace-watch.ts';

const COMMIT = `[ -e .git ] || exit 0
git add -A
git diff --cached --quiet || git commit --quiet --no-verify --message="$SLUICE_COMMIT_MESSAGE"`;

export const startFailed = (message: string): Outcome => ({ exitCode: 125, interruption: 'StartFailed', message });

const passes = ({ exitCode, interruption }: Outcome, codes: number[]) =>
  !interruption && (exitCode === 0 || codes.includes(exitCode));

const toStderr = (host: Host) => ({ stdout: (data: Buffer) => host.log('stderr', data) });

/** Runs a program beside the work itself, and gives its failure, if any. */
async function failureOf(what: string, program: Program, host: Host): Promise<Outcome | undefined> {
  try {
    const { exitCode } = await host.run(program);
    if (exitCode === 0) return undefined;
    return { exitCode, interruption: 'CheckFailed', message: `The ${what} failed with exit code ${exitCode}.` };
  } catch (error) {
    return startFailed(launchFailure(what, error));
  }
}

async function runScript(
  { script, cwd, maxOutputBytes, readsInput }: Command,
  host: Host,
  secret: string,
): Promise<Outcome> {
  const input = readsInput ? typedInput(host, secret) : undefined;
  const { exitCode, signalled } = await host.run({ run: { script }, cwd, input });
  const { output, fault } = readOutput(outputFile(host.folder), maxOutputBytes);
  return fault && !signalled ? { exitCode, interruption: 'InvalidOutput', message: fault } : { exitCode, output };
}

/** A bundle of its own, so that scripts do not wait for it to load. */
const agentBundle = (): typeof AgentBundle => createRequire(__filename)('./agent.cjs');

async function runChecked(command: Command, host: Host, secret: string): Promise<Outcome> {
  const { agent, check, cwd } = command;
  const work = await (agent
    ? agentBundle()
        .runAgent(agent, command, host, secret)
        .catch((error) => startFailed(launchFailure('agent', error)))
    : runScript(command, host, secret));
  if (!check || !passes(work, check.after)) return work;
  const program = { run: { script: check.script }, cwd, ...(agent && toStderr(host)) };
  return { ...work, ...(await failureOf('check', program, host)) };
}

async function runRepaired(command: Command, host: Host, secret: string): Promise<Outcome> {
  const { repair } = command;
  if (!repair) return runChecked(command, host, secret);
  const beside = { cwd: repair.cwd, ...toStderr(host) };
  for (const line of repair.commands) {
    host.log('stderr', `$ ${line}\n`);
    const failure = await failureOf('repair command', { run: { script: line }, ...beside }, host);
    if (failure) return failure;
  }
  const work = await runChecked(command, host, secret);
  if (!passes(work, repair.passes)) return work;
  const commit = { run: { script: COMMIT }, env: { SLUICE_COMMIT_MESSAGE: repair.message }, ...beside };
  return { ...work, ...(await failureOf("repair's commit", commit, host)) };
}

export async function withFiles({ files = [] }: Command, work: () => Promise<Outcome>): Promise<Outcome> {
  try {
    const fault = linkFiles(files);
    return fault ? startFailed(fault) : await work();
  } finally {
    unlinkFiles(files);
  }
}

/** All that a command asks for, in order: repair, the script or agent, its check, and the repair's commit. */
export async function perform(command: Command, host: Host, secret: string): Promise<Outcome> {
  // The runner starts in /workspace.
  const isUntouched = command.watchWorkspace ? await watchFolder(process.cwd()) : undefined;
  const outcome = await withFiles(command, () => runRepaired(command, host, secret));
  const left = process.env[HAND_BACK_ENV] && (await handBack(process.cwd()));
  if (left) host.log('stderr', left);
  const { experiences, fault } = readExperiences(experiencesFile(host.folder), outcome.experiences ?? [], command);
  return {
    ...(fault && { interruption: 'InvalidOutput', message: fault }),
    ...outcome,
    ...(experiences.length > 0 && { experiences }),
    ...((await isUntouched?.()) && { workspaceUntouched: true }),
  };
}
