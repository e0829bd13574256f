import { BUILT_IN_TOOLS, POST_EXPERIENCE } from '../../api/agent.ts';
import type { Pair } from '../../api/catalogue.ts';
import { DEFAULT_GRACE_SECS } from '../../api/fields.ts';
import { LIMITS } from '../../api/limits.ts';
import { MOUNT_CHECK } from '../../api/names.ts';
import { DEFAULT_TIMEOUT_SECS } from '../../api/step.ts';
import { type StepSettings, settingsOf } from '../../api/workflow.ts';
import { inferredGitHost } from '../../engine/git-host.ts';
import { callerOf, jobKey, stepOf } from '../../engine/jobs.ts';
import { checkoutOf } from '../../engine/recovery/flow.ts';
import { mayUndoWork } from '../../engine/retry.ts';
import type { Job, RunState } from '../../engine/state.ts';
import { offerOf, toolsOf } from '../../engine/tools.ts';
import { streamsRead } from '../../evaluation/readers.ts';
import { WORKSPACE } from '../../pods/containers.ts';
import { mountCheckScript } from '../../pods/index.ts';
import { packagePath } from '../../pods/store.ts';
import type { AgentTask } from '../../protocol/agent.ts';
import type { Command, Masking } from '../../protocol/runner.ts';
import { gitWork } from './git-commands.ts';

/** For Sluice's own git commands, which a step's short timeout is not meant for. */
const GIT_SECS = 900;

type Work = Pick<Command, 'script'> & Partial<Command>;

export function timeoutOf({ start }: RunState, { stage, inputs }: Job): number {
  if (stage === 'checkout' || stage === 'inspect') return GIT_SECS;
  return (stage === 'diagnose' ? start.recovery?.timeoutSecs : inputs.timeoutSecs) ?? DEFAULT_TIMEOUT_SECS;
}

function settingsFor(state: RunState, job: Job): StepSettings {
  const { workflow } = state.start.pinned;
  return settingsOf(workflow, workflow.tools?.find(({ name }) => name === job.tool?.name) ?? stepOf(state, job));
}

export const graceOf = (state: RunState, job: Job): number => settingsFor(state, job).graceSecs ?? DEFAULT_GRACE_SECS;

function maskingOf(state: RunState, job: Job): Masking | undefined {
  // A checkout's credential is not the step's to show.
  if (job.step === MOUNT_CHECK || (settingsFor(state, job).mask === false && job.stage !== 'checkout'))
    return undefined;
  const secrets = job.inputs.real?.secrets;
  if (job.tool) return { secrets, read: [], output: true };
  return { secrets, read: job.stage === 'inspect' || job.stage === 'diagnose' ? [] : streamsRead(state, job.step) };
}

/** The job with the real texts of its templates, which only its command gets. */
const unmasked = (job: Job): Job => (job.inputs.real ? { ...job, inputs: { ...job.inputs, ...job.inputs.real } } : job);

const engineOf = ({ harness, command, model, provider }: Pair) => ({
  harness,
  command,
  model: model.name,
  api: provider.api,
});

function taskOf(state: RunState, job: Job, pair: Pair): AgentTask {
  const step = stepOf(state, job);
  const { prompt = '', instructions = '' } = job.inputs.agent ?? {};
  return {
    ...engineOf(pair),
    prompt,
    instructions,
    builtIns: [...BUILT_IN_TOOLS, POST_EXPERIENCE].filter((name) => step.agent?.tools?.includes(name)),
    capsules: toolsOf(state.start.pinned.workflow, step).map(offerOf),
    outputSchema: step.agent?.outputSchema,
  };
}

function ownWork(state: RunState, job: Job, pair: Pair | undefined): Work {
  const { script = '', env, check, checkout } = job.inputs;
  const step = stepOf(state, job);
  const passes = step.successExitCodes ?? [];
  const work = { script, env, cwd: checkout?.path, path: packagePath(step) };
  if (job.stage !== 'fix')
    return {
      ...work,
      agent: pair && taskOf(state, job, pair),
      check: check ? { script: check, after: passes } : undefined,
    };
  const { repair_plan: commands = [], reasoning = '' } = job.recovery?.diagnosis ?? {};
  const message = `Fix ${jobKey(job)} mechanically\n\n${reasoning}`;
  const repair = { commands, cwd: checkoutOf(state, job)?.path ?? WORKSPACE, message, passes: check ? [] : passes };
  return { ...work, script: check || script, repair };
}

function capsuleWork(state: RunState, job: Job): Work {
  const checkout = checkoutOf(state, unmasked(callerOf(state, job) ?? job));
  const untrustedRepository = checkout && { path: checkout.path, origin: checkout.url };
  return { script: job.inputs.script ?? '', env: job.inputs.env, cwd: checkout?.path, untrustedRepository };
}

function workOf(state: RunState, job: Job, pair: Pair | undefined): Work {
  if (job.step === MOUNT_CHECK) return { script: mountCheckScript(state.start.pinned) ?? '' };
  if (job.tool) return capsuleWork(state, job);
  if (job.stage === 'checkout' || job.stage === 'inspect') return gitWork(state, job);
  if (job.stage !== 'diagnose' || !pair) return ownWork(state, job, pair);
  const task = { prompt: job.recovery?.brief ?? '', instructions: '', builtIns: [], capsules: [], rawOutput: true };
  return { script: '', agent: { ...engineOf(pair), ...task } };
}

/** What a job's runner is told to do. `pair` is the job's entry in the catalogue, if it needs one. */
export function commandOf(state: RunState, job: Job, pair: Pair | undefined): Command {
  const { env = {}, ...work } = workOf(state, unmasked(job), pair);
  return {
    ...work,
    env: { ...inferredGitHost(state, job), ...env },
    timeoutSecs: timeoutOf(state, job),
    graceSecs: graceOf(state, job),
    ...(mayUndoWork(state, job) && { watchWorkspace: true }),
    mask: maskingOf(state, job),
    maxOutputBytes: LIMITS.outputBytes,
    maxLogBytes: LIMITS.logBytes,
    maxExperiences: LIMITS.experiences,
    maxExperienceChars: LIMITS.experienceChars,
  };
}
