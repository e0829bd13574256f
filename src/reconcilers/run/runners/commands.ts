import { BUILT_IN_TOOLS, POST_EXPERIENCE } from '../../../api/agent.ts';
import type { Pair } from '../../../api/catalogue.ts';
import { LIMITS } from '../../../api/limits.ts';
import { MOUNT_CHECK } from '../../../api/names.ts';
import { DEFAULT_TIMEOUT_SECS } from '../../../api/step.ts';
import { inferredGitHost } from '../../../engine/git-host.ts';
import { graceOf } from '../../../engine/grace.ts';
import { serverOffers } from '../../../engine/mcp-servers.ts';
import { checkoutOf } from '../../../engine/recovery/flow.ts';
import { mayUndoWork } from '../../../engine/retry.ts';
import type { RunState, Task } from '../../../engine/state.ts';
import { callerOf, isPrelude, settingsFor, stepOf, taskKey } from '../../../engine/tasks.ts';
import { streamsRead } from '../../../evaluation/readers.ts';
import { WORKSPACE } from '../../../pods/containers.ts';
import { givenFiles } from '../../../pods/files.ts';
import { mountCheckScript } from '../../../pods/index.ts';
import { packagePath } from '../../../pods/store.ts';
import type { AgentSpec } from '../../../protocol/agent.ts';
import type { Command, Masking } from '../../../protocol/runner.ts';
import { capsulesOf, offerOf } from '../../../workflow/tools.ts';
import { gitWork } from './git-commands.ts';
import { serverWork } from './mcp.ts';
import { transfersOf } from './transfers.ts';

/** For Sluice's own git commands, which a step's short timeout is not meant for. */
const GIT_SECS = 900;

type Work = Pick<Command, 'script'> & Partial<Command>;

export function timeoutOf({ start }: RunState, { stage, inputs }: Task): number {
  if (stage === 'checkout' || stage === 'inspect') return GIT_SECS;
  return (stage === 'diagnose' ? start.recovery?.timeoutSecs : inputs.timeoutSecs) ?? DEFAULT_TIMEOUT_SECS;
}

function maskingOf(state: RunState, task: Task): Masking | undefined {
  // A checkout's credential is not the step's to show.
  if (task.step === MOUNT_CHECK || (settingsFor(state, task).mask === false && task.stage !== 'checkout'))
    return undefined;
  const secrets = task.inputs.real?.secrets;
  if (task.tool) return { secrets, read: [], output: true };
  return { secrets, read: task.stage === 'inspect' || task.stage === 'diagnose' ? [] : streamsRead(state, task.step) };
}

/** The task with the real texts of its templates, which only its command gets. */
const unmasked = (task: Task): Task =>
  task.inputs.real ? { ...task, inputs: { ...task.inputs, ...task.inputs.real } } : task;

const engineOf = ({ harness, command, model, provider }: Pair) => ({
  harness,
  command,
  model: model.name,
  api: provider.api,
  contextTokens: model.contextTokens,
  maxOutputTokens: model.maxOutputTokens,
});

function specOf(state: RunState, task: Task, pair: Pair): AgentSpec {
  const step = stepOf(state, task);
  const { prompt = '', instructions = '' } = task.inputs.agent ?? {};
  return {
    ...engineOf(pair),
    prompt,
    instructions,
    effort: step.agent?.effort,
    repositoryInstructions: step.agent?.repositoryInstructions
      ? { checkout: task.inputs.checkout?.path, maxBytes: LIMITS.repositoryInstructionBytes }
      : undefined,
    builtIns: [...BUILT_IN_TOOLS, POST_EXPERIENCE].filter((name) => step.agent?.tools?.includes(name)),
    capsules: [...capsulesOf(state.start.pinned.workflow, step).map(offerOf), ...serverOffers(state, task)],
    outputSchema: step.agent?.outputSchema,
  };
}

const filesOf = (state: RunState, task: Task) => givenFiles(settingsFor(state, task).files);

function ownWork(state: RunState, task: Task, pair: Pair | undefined): Work {
  const { script = '', env, check, checkout, workingDir } = task.inputs;
  const step = stepOf(state, task);
  const passes = step.successExitCodes ?? [];
  const work = {
    script,
    env,
    files: filesOf(state, task),
    cwd: workingDir ?? checkout?.path,
    path: packagePath(step),
    transfers: transfersOf(state, task),
  };
  if (task.stage !== 'fix')
    return {
      ...work,
      agent: pair && specOf(state, task, pair),
      check: check ? { script: check, after: passes } : undefined,
    };
  const { repair_plan: commands = [], reasoning = '' } = task.recovery?.diagnosis ?? {};
  const message = `Fix ${taskKey(task)} mechanically\n\n${reasoning}`;
  const repair = { commands, cwd: checkoutOf(state, task)?.path ?? WORKSPACE, message, passes: check ? [] : passes };
  return { ...work, script: check || script, repair };
}

function capsuleWork(state: RunState, task: Task): Work {
  const checkout = checkoutOf(state, unmasked(callerOf(state, task) ?? task));
  const untrustedRepository = checkout && { path: checkout.path, origin: checkout.url };
  const { script = '', env, workingDir } = task.inputs;
  return { script, env, files: filesOf(state, task), cwd: workingDir ?? checkout?.path, untrustedRepository };
}

function workOf(state: RunState, task: Task, pair: Pair | undefined): Work {
  if (task.step === MOUNT_CHECK) return { script: mountCheckScript(state.start.pinned) ?? '' };
  if (task.tool?.isServer)
    return { script: '', env: task.inputs.env, files: filesOf(state, task), ...serverWork(state, task) };
  if (task.tool) return capsuleWork(state, task);
  if (task.stage === 'checkout' || task.stage === 'inspect') return gitWork(state, task);
  if (task.stage !== 'diagnose' || !pair) return ownWork(state, task, pair);
  const spec = { prompt: task.recovery?.brief ?? '', instructions: '', builtIns: [], capsules: [], rawOutput: true };
  return { script: '', agent: { ...engineOf(pair), ...spec } };
}

/** What a task's runner is told to do. `pair` is the task's entry in the catalogue, if it needs one. */
export function commandOf(state: RunState, task: Task, pair: Pair | undefined): Command {
  const { env = {}, ...work } = workOf(state, unmasked(task), pair);
  return {
    ...work,
    env: { ...inferredGitHost(state, task), ...env },
    timeoutSecs: timeoutOf(state, task),
    graceSecs: graceOf(state, task),
    ...(mayUndoWork(state, task) && { watchWorkspace: true }),
    ...(state.start.debug?.stdin && !isPrelude(task) && { readsInput: true }),
    mask: maskingOf(state, task),
    ...(task.tool?.real && { agentSecrets: task.tool.real.secrets }),
    maxOutputBytes: LIMITS.outputBytes,
    maxLogBytes: LIMITS.logBytes,
    maxExperiences: LIMITS.experiences,
    maxExperienceChars: LIMITS.experienceChars,
  };
}
