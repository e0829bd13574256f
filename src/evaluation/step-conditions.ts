import { type ConditionScope, checkCondition } from '../conditions/index.ts';
import { runScope } from '../engine/run-scope.ts';
import type { RunState, Task } from '../engine/state.ts';
import type { AwaitedCondition } from '../engine/step-conditions.ts';
import { taskOf } from '../engine/tasks.ts';
import type { ConditionOutcome, Fact } from '../protocol/events.ts';
import type { Stream } from '../protocol/runner.ts';
import type { TemplateReads, TemplateScope } from '../templates/index.ts';
import { isFromTemplate } from '../workflow/step-templates.ts';
import { told } from './conditions.ts';
import { unmasking } from './masked.ts';
import { messageOf, type Ports, streamOf } from './ports.ts';
import { runRenderer } from './renderer.ts';
import { stepResults } from './step-results.ts';
import { argumentsOf } from './step-templates.ts';

const STREAMS: Stream[] = ['stdout', 'stderr'];

/** What an `if` may read of other steps. */
export function readsOfIf(script: string): Omit<TemplateReads, 'args'> {
  const { stepReads } = checkCondition(script, { place: 'if' });
  const names = stepReads.flatMap(({ step }) => step ?? []);
  return {
    steps: names.length < stepReads.length ? 'all' : new Set(names),
    streams: stepReads.flatMap(({ step, field }) =>
      STREAMS.filter((stream) => (field ?? stream) === stream).map((stream) => ({ step, stream })),
    ),
  };
}

/** Joined as text, so that the numbers in an output keep their type and digits. */
function asJson(steps: TemplateScope['steps']): string {
  const entries = Object.entries(steps).map(
    ([name, { outputJson, ...rest }]) =>
      `${JSON.stringify(name)}:{"output":${outputJson.trim() || '{}'},${JSON.stringify(rest).slice(1)}`,
  );
  return `{${entries.join(',')}}`;
}

/** A `retry` that comes from a step template sees that template's arguments. */
async function argumentsOfRetry(state: RunState, { step: name, item, from }: Task, ports: Ports) {
  const { step } = state.graph.node(name);
  if (!isFromTemplate(step, 'retry')) return state.start.pinned.args;
  const itemJson = item === undefined ? undefined : state.tasks.get(name)?.inputs.items?.[item];
  return argumentsOf(state, step, runRenderer(state, ports, { from, itemJson }));
}

async function scopeOf(state: RunState, task: Task, awaited: AwaitedCondition, ports: Ports): Promise<ConditionScope> {
  const { field: place, script, result } = awaited;
  const { reads } = checkCondition(script, { place });
  const read = (stream: Stream) => (result && reads.has(stream) ? streamOf(ports, task.step, result, stream) : '');
  return {
    place,
    exit_code: result?.exitCode ?? 0,
    reason: result?.reason ?? '',
    stdout: await read('stdout'),
    stderr: await read('stderr'),
    step_name: task.step,
    visit: task.visit,
    attempt: task.attempt,
    args: result && reads.has('args') ? await argumentsOfRetry(state, task, ports) : state.start.pinned.args,
    input: {},
    outputJson: result?.output ?? '{}',
    run: runScope(state, ports.clockStart),
    stepsJson: reads.has('steps') ? asJson(await stepResults(state, ports, readsOfIf(script))) : '{}',
  };
}

/** Evaluates a step's `if` or `retry.when`. */
export async function evaluateStepCondition(
  state: RunState,
  task: Task,
  awaited: AwaitedCondition,
  ports: Ports,
): Promise<Extract<Fact, { type: 'StepConditionEvaluated' }>> {
  async function evaluate(own: Ports): Promise<ConditionOutcome> {
    try {
      const outcome = await own.sandbox.condition(awaited.script, await scopeOf(state, task, awaited, own));
      return outcome.ok ? outcome.value : { error: outcome.error };
    } catch (error) {
      return { error: messageOf(error) };
    }
  }
  const { real, maskedStreams } = unmasking(ports);
  const evaluated = await evaluate(real);
  const outcome = maskedStreams.size > 0 ? told(evaluated, await evaluate(ports)) : evaluated;
  return { type: 'StepConditionEvaluated', ...taskOf(task), attempt: task.attempt, field: awaited.field, ...outcome };
}
