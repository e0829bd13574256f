import { type Gate, optionsOf } from '../api/step.ts';
import { didYouMean } from '../api/suggest.ts';
import type { WorkflowSpec } from '../api/workflow.ts';
import { CHECKOUT_GONE } from '../engine/recovery/flow.ts';
import { prepareStart } from '../evaluation/start.ts';
import type { Ending, RunEvent } from '../protocol/events.ts';
import type { AttemptId, Stage } from '../protocol/ids.ts';
import type { GateInput, Result } from '../protocol/result.ts';
import type { Sandbox } from '../sandbox/index.ts';
import { endsByItself } from '../workflow/kinds/index.ts';
import { assumingArtifacts } from './artifacts.ts';
import { type Played, play } from './play.ts';
import type { Scenario, Scripted } from './scenario.ts';

export interface Simulation extends Ending {
  /** The second at which each visit began, by step. */
  started: Record<string, number[]>;
  outputs: Record<string, string>;
  events: RunEvent[];
}

/** Completes a scripted answer: the option and `acknowledged` each follow from the other. */
export function answerOf(step: string, gate: Gate, { input = {}, exitCode }: Scripted): GateInput {
  const options = optionsOf(gate);
  const wanted = input.option ?? ((input.acknowledged ?? !exitCode) ? 'approve' : 'reject');
  const option = options.find((it) => it.name.toLowerCase() === wanted.toLowerCase());
  if (!option) {
    const mend = didYouMean(
      wanted,
      options.map((it) => it.name),
    );
    throw new Error(
      `The scenario answers ${step} with ${JSON.stringify(wanted)}, which is not one of its options.${mend}`,
    );
  }
  const { acknowledged = !option.rejects, comment = '', by = 'simulation' } = input;
  return { acknowledged, option: option.name, comment, by };
}

const nth = <T>(entries: T[] | undefined, at: number): T | undefined => entries?.[at] ?? entries?.at(-1);

const UNSCRIPTED = { action: 'abandon-human', reasoning: 'The scenario gives no verdict.' };

function playStage(stage: Stage, scripted: Scripted): Played {
  const { verdict = UNSCRIPTED, fixExitCode = 0, checkoutExitCode = 0, checkoutGone } = scripted;
  const exits = (exitCode: number, ms: number, output?: string) => ({ result: { exitCode, reason: '', output }, ms });
  if (stage === 'checkout') return exits(checkoutExitCode, 0);
  if (stage === 'inspect') return exits(checkoutGone ? CHECKOUT_GONE : 0, 0);
  if (stage === 'fix') return exits(fixExitCode, 1000);
  return exits(0, 1000, JSON.stringify(typeof verdict === 'string' ? verdict : JSON.stringify(verdict)));
}

function checkStepNames(workflow: WorkflowSpec, scripted: Iterable<string>): void {
  const names = workflow.steps.map((step) => step.name);
  for (const name of scripted) {
    const step = workflow.steps.find((it) => it.name === name);
    if (step && endsByItself(step)) {
      throw new Error(`The scenario gives results for ${JSON.stringify(name)}, which ends by itself. Remove them.`);
    }
    if (step) continue;
    throw new Error(
      `The scenario names the step ${JSON.stringify(name)}, which does not exist.${didYouMean(name, names)}`,
    );
  }
}

/** Routes a valid workflow through scripted results. */
export async function simulate(
  workflow: WorkflowSpec,
  scenario: Scenario,
  sandbox: Sandbox,
  cancelAtSecs?: number,
  { name = 'simulation', namespace = 'default' }: { name?: string; namespace?: string } = {},
): Promise<Simulation> {
  const script = new Map(Object.entries(scenario.steps ?? {}));
  checkStepNames(workflow, script.keys());
  const gates = new Map(workflow.steps.map((step) => [step.name, step.gate]));
  const byWorker = new Map<string, Scripted>();

  function resultOf({ step, visit, item, attempt }: AttemptId, scripted: Scripted): Result {
    const gate = gates.get(step);
    if (gate) return { exitCode: 0, reason: '', input: answerOf(step, gate, scripted) };
    const worker = [step, visit, item, attempt].join('/');
    byWorker.set(worker, scripted);
    return {
      exitCode: scripted.exitCode ?? 0,
      reason: scripted.reason ?? '',
      output: JSON.stringify(scripted.output),
      worker,
    };
  }

  const run = { name, namespace, uid: 'simulation' };
  const { state, events } = await play(await prepareStart(run, workflow, scenario.arguments, sandbox), {
    sandbox,
    clockStart: Date.now(),
    cancelAt: cancelAtSecs === undefined ? undefined : cancelAtSecs * 1000,
    readStream: async (worker, stream) => byWorker.get(worker)?.[stream] ?? '',
    outcomeOf(task) {
      const entries = script.get(task.step) ?? [];
      const ofVisit = nth(entries, task.visit - 1) ?? {};
      // A fix has the next attempt's number, but belongs to the verdict on the one before.
      const attempt = task.attempt - (task.stage === 'fix' ? 2 : 1);
      const ofTask = nth(ofVisit.items, task.item ?? 0) ?? ofVisit;
      const scripted = nth(ofTask.attempts, attempt) ?? ofTask;
      if (task.stage) return playStage(task.stage, scripted);
      const step = workflow.steps.find(({ name }) => name === task.step);
      if (scripted.spiral && !step?.agent) {
        throw new Error(`The scenario gives ${JSON.stringify(task.step)} a spiral, but only an agent can have one.`);
      }
      const ms = (scripted.secs ?? 1) * 1000;
      const spiral = scripted.spiral ? { ms: ms / 2, repeats: Infinity, length: 1, calls: [] } : undefined;
      return { result: assumingArtifacts(step, resultOf(task, scripted)), ms, spiral };
    },
  });

  const starts = Map.groupBy(
    events.filter((event) => event.type === 'VisitStarted'),
    (event) => event.step,
  );
  const started = Object.fromEntries([...starts].map(([step, visits]) => [step, visits.map(({ at }) => at / 1000)]));
  const { phase = 'Failed', reason = '', message = '' } = state.ending ?? {};
  return { phase, reason, message, started, outputs: state.outputs?.values ?? {}, events };
}
