import { type Problem, quote } from '../api/problem.ts';
import type { Step } from '../api/step.ts';
import type { WorkflowSpec } from '../api/workflow.ts';
import { kindOf } from '../workflow/kinds/index.ts';
import { toolsOf } from '../workflow/tools.ts';
import { type ChildOf, stepsBelow } from './tree.ts';

/** The directory argument that a step, or a capsule of its agent, may write to. */
function directoryWrittenBy(step: Step, workflow: WorkflowSpec): string | undefined {
  const pods = [step, ...toolsOf(workflow, step)];
  return workflow.arguments?.find(
    ({ name, mount }) => mount?.access === 'rw' && pods.some(({ mounts = {} }) => !Object.hasOwn(mounts, name)),
  )?.name;
}

/** What a step does that a stored result cannot stand in for. */
function objectionTo(step: Step, workflow: WorkflowSpec, sharesWorkspace: boolean): string | undefined {
  if (step.gate) return 'is a gate, and a hit would pass it without asking anybody';
  if (step.checkout) return 'has a checkout, and a hit would not notice a new commit';
  if (kindOf(step).runsIn !== 'pod' || step.cache) return undefined;
  if (sharesWorkspace) return 'can write to the shared workspace, and a hit restores no files';
  const directory = directoryWrittenBy(step, workflow);
  return directory && `can write to the directory ${quote(directory)}, and a hit restores no files`;
}

/** Subgraph steps whose `cache` would skip more than the work for their outputs. */
export function* checkCachedSubgraphs(
  { steps }: WorkflowSpec,
  childOf: ChildOf,
  sharesWorkspace: boolean,
): Generator<Problem> {
  for (const [index, caller] of steps.entries()) {
    const below = caller.cache ? stepsBelow(caller, childOf) : [];
    const gatesFirst = [...below.filter(({ step }) => step.gate), ...below];
    for (const { step, name, workflow } of gatesFirst) {
      const objection = objectionTo(step, workflow, sharesWorkspace);
      if (!objection) continue;
      const mend = 'Remove "cache" here, and give it to those steps below that only compute a result.';
      const message = `The step ${quote(step.name)} of the Workflow ${quote(name)} ${objection}. ${mend}`;
      yield { path: ['steps', index, 'cache'], message };
      break;
    }
  }
}
