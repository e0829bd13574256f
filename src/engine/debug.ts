import type { Pinned, RunIdentity } from '../api/pinned.ts';
import { quote } from '../api/problem.ts';
import type { DebugOf } from '../api/run.ts';
import { DEFAULT_TIMEOUT_SECS, type Step } from '../api/step.ts';
import { didYouMean } from '../api/suggest.ts';
import { settingsOf } from '../api/workflow.ts';
import type { RunEvent, RunStarted } from '../protocol/events.ts';
import type { Inputs } from '../protocol/inputs.ts';
import { quote as shellWord } from '../protocol/shell.ts';
import { kindOf } from '../workflow/kinds/index.ts';

/** No argument can have this name, and a directory without an argument is mounted read-only. */
const ORIGINAL = '.workspace';

/** An interactive shell ignores SIGTERM. */
const GRACE_SECS = 1;

interface Around {
  /** The claim of the earlier Run's workspace, if that still exists. */
  workspace?: string;
  agentsImage?: string;
}

/** The workspace is copied, because a change to it would reach later steps and retries unchecked. */
function scriptOf({ command }: DebugOf, { workingDir, checkout }: Inputs, hasWorkspace: boolean): string {
  const folder = workingDir ?? checkout?.path;
  return [
    hasWorkspace &&
      `cp -Rp /mnt/${ORIGINAL}/. /workspace/ 2>/dev/null || cp -Rf /mnt/${ORIGINAL}/. /workspace/ || true`,
    folder && `cd ${shellWord(folder)} || true`,
    `exec ${command.map(shellWord).join(' ')}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** The step's Pod without its work. It holds none of the step's leases, and so may write to no directory. */
function stepFor({ workflow, directories }: Pinned, step: Step, agentsImage: string | undefined): Step {
  const settings = settingsOf(workflow, step);
  const mounts = Object.keys(directories).map((name) => [name, step.mounts?.[name] ?? 'ro'] as const);
  return {
    name: step.name,
    script: '',
    ...settings,
    image: settings.image ?? (step.agent && agentsImage),
    graceSecs: GRACE_SECS,
    packages: step.packages,
    mounts: Object.fromEntries(mounts),
  };
}

/** The first event of a Run that debugs a step of an earlier one, or why there can be none. */
export function debugStart(run: RunIdentity, asked: DebugOf, events: RunEvent[], around: Around): RunStarted | string {
  const [earlier] = events;
  if (earlier?.type !== 'RunStarted') return `The Run ${quote(asked.name)} never started, or its record is gone.`;
  const { steps, arguments: declared } = earlier.pinned.workflow;
  const step = steps.find(({ name }) => name === asked.step);
  const named = quote(asked.step);
  if (!step)
    return `There is no step ${named}.${didYouMean(
      asked.step,
      steps.map(({ name }) => name),
    )}`;
  if (kindOf(step).runsIn !== 'pod')
    return `The step ${named} has no Pod. For a subgraph, debug a step of its child Run.`;
  if (step.forEach && asked.item === undefined) return `The step ${named} has items. Name one, as in ${step.name}[0].`;
  const rendered = events
    .filter((event) => event.type === 'InputsRendered')
    .findLast((event) => event.step === step.name && event.item === asked.item && event.call === undefined);
  if (!rendered)
    return `The step ${named}${asked.item === undefined ? '' : `'s item ${asked.item}`} has not started, so its variables are not known.`;

  const { env, pod, deliveries } = rendered.inputs;
  const { args, directories, store } = earlier.pinned;
  const { workspace: claim, agentsImage } = around;
  return {
    type: 'RunStarted',
    run,
    description: `Debugging ${step.name} of ${earlier.run.name}`,
    pinned: {
      workflow: { arguments: declared, steps: [stepFor(earlier.pinned, step, agentsImage)] },
      store,
      args,
      directories: { ...directories, ...(claim && { [ORIGINAL]: { claim, path: `/mnt/${ORIGINAL}` } }) },
      singleNodeClaims: [],
    },
    debug: {
      run: earlier.run,
      stdin: asked.stdin ?? false,
      inputs: {
        script: scriptOf(asked, rendered.inputs, claim !== undefined),
        env,
        pod,
        deliveries: deliveries?.filter(({ missing }) => !missing),
        timeoutSecs: DEFAULT_TIMEOUT_SECS,
      },
    },
  };
}
