import { z } from 'zod';
import type { Action, Diagnosis } from '../../protocol/recovery.ts';
import type { RunState, Task } from '../state.ts';
import { stepOf } from '../tasks.ts';
import { proposals, subTasks } from './split.ts';

export interface Case {
  state: RunState;
  task: Task;
}

/** What a verdict adds to its diagnosis, or why it cannot be carried out. */
type Plan = Pick<Diagnosis, 'pair' | 'repair_plan' | 'manifests'> | string;

interface Definition {
  meaning: string;
  needs?: { field: string; holds: string; plan(value: unknown, at: Case): Plan };
  /** The values that the field may have here. Where there are none, the action is not offered. */
  choices?(at: Case): string[];
  /** Whether it is offered at all. Default: true. */
  applies?(at: Case): boolean;
}

function needs<T>(field: string, holds: string, schema: z.ZodType<T>, plan: (value: T, at: Case) => Plan) {
  const checked = (value: unknown, at: Case) => {
    const { data, success } = schema.safeParse(value);
    return success ? plan(data, at) : `"${field}" has to be ${holds}.`;
  };
  return { field, holds, plan: checked };
}

function nextTier({ task: { inputs, pair = '' } }: Case): string[] {
  const tiers = inputs.agent?.escalate ?? [];
  return tiers.slice(tiers.indexOf(pair) + 1).slice(0, 1);
}

const otherEngines = ({ task }: Case) => (task.inputs.agent?.alternates ?? []).filter((pair) => pair !== task.pair);

/**
 * A fix runs the check alone, so the work must have passed and the check alone have failed. The check's exit code has
 * replaced the work's, which is therefore known only where it can be nothing but 0. A cached step cannot write.
 */
export function canBeFixed({ state, task }: Case): boolean {
  const { successExitCodes = [], cache } = stepOf(state, task);
  const hasFailedCheck = task.worked?.reason === 'CheckFailed' && Boolean(task.inputs.check);
  return hasFailedCheck && !cache && successExitCodes.every((code) => code === 0);
}

const pairOr = (pair: string | undefined, objection: string): Plan => (pair ? { pair } : objection);

/** The one definition of recovery's actions, for the prompt, the validator, the dispatcher and the docs. */
export const ACTIONS: Record<Action, Definition> = {
  retry: {
    meaning: 'Try again as it is, from the checkout as the visit found it. For a fault that may pass by itself.',
  },
  'escalate-model': {
    meaning: "Retry with the next pair in the step's `escalate`. For a task beyond the model.",
    choices: nextTier,
    needs: needs('tier', 'the name of the next tier', z.union([z.string().min(1), z.number()]), (_, at) =>
      pairOr(nextTier(at)[0], 'The step has no further tier to escalate to.'),
    ),
  },
  'switch-engine': {
    meaning: "Retry with one of the step's `alternates`. For a harness or provider at fault.",
    choices: otherEngines,
    needs: needs('engine', 'one of the alternates', z.string(), (engine, at) =>
      pairOr(
        otherEngines(at).find((pair) => pair === engine || pair.startsWith(`${engine}#`)),
        'The step has no such alternate.',
      ),
    ),
  },
  split: {
    meaning: 'Fail, and record smaller tasks as Runs that a person can apply. For a task that is too large.',
    needs: needs(
      'sub_tasks',
      'a list of 1 to 10 objects, each with a `title` and the `arguments` in which its Run differs',
      subTasks,
      (parts, { state, task }) => proposals(state.start, task, parts),
    ),
  },
  'abandon-human': {
    meaning: 'Fail, and leave it to a person. For whatever another attempt would not mend.',
  },
  'mechanical-fix': {
    meaning:
      'Run shell commands in the failed checkout, then the check that failed; commit if it passes, or else retry. For a formatter or a one-line slip.',
    applies: canBeFixed,
    needs: needs(
      'repair_plan',
      'a list of 1 to 50 shell commands',
      z.array(z.string().min(1).max(65_536)).min(1).max(50),
      (commands) => ({
        repair_plan: commands,
      }),
    ),
  },
};
