import type { Pinned } from '../api/pinned.ts';
import type { WorkflowSpec } from '../api/workflow.ts';
import type { Task } from '../engine/state.ts';
import { taskKey } from '../engine/tasks.ts';
import type { Ports } from '../evaluation/ports.ts';
import { prepareStart } from '../evaluation/start.ts';
import type { ConditionOutcome, ConditionResult, Ending, RunEvent } from '../protocol/events.ts';
import type { Stage, TaskId } from '../protocol/ids.ts';
import type { Sandbox } from '../sandbox/index.ts';
import { assumingArtifacts } from './artifacts.ts';
import { limitOf, type Played, play } from './play.ts';
import { answerOf } from './simulate.ts';
import { type PlayedSpiral, recordedSpiral, spiralUnder } from './spirals.ts';

export interface EditedReplay {
  /** Where the edited workflow goes otherwise, as sentences. */
  differences: string[];
  /** The steps that it visits without a recorded result. They repeat their latest one, or else succeed. */
  assumed: string[];
  phase: Ending['phase'];
}

const stageKey = (task: TaskId & { stage?: Stage }) => `${taskKey(task)} ${task.stage ?? ''}`;

type Recorded = Played & { visit: number; attempt: number };

/** The recorded results by task and stage, each with the time that it took from being due. */
function resultsOf(events: readonly RunEvent[]): Map<string, Recorded[]> {
  const results = new Map<string, Recorded[]>();
  const since = new Map<string, number>();
  const spirals = new Map<string, PlayedSpiral>();
  for (const event of events) {
    if (event.type === 'AttemptQueued') spirals.delete(taskKey(event));
    if (event.type === 'SpiralDetected' && !spirals.has(taskKey(event)))
      spirals.set(taskKey(event), recordedSpiral(event, since.get(taskKey(event)) ?? event.at));
    if (event.type === 'GateOpened') since.set(taskKey(event), event.at);
    if (event.type === 'AttemptQueued') since.set(taskKey(event), event.at + event.delaySecs * 1000);
    if (event.type !== 'AttemptEnded' && event.type !== 'GateAnswered' && event.type !== 'ResultReused') continue;
    if (event.type === 'ResultReused') since.delete(taskKey(event));
    const result = event.type === 'GateAnswered' ? { exitCode: 0, reason: '', input: event.input } : event.result;
    const ms = Math.max(0, event.at - (since.get(taskKey(event)) ?? event.at));
    const earlier = results.get(stageKey(event)) ?? [];
    const spiral = event.type === 'AttemptEnded' ? spirals.get(taskKey(event)) : undefined;
    earlier.push({ result, ms, spiral, visit: event.visit, attempt: 'attempt' in event ? event.attempt : 1 });
    results.set(stageKey(event), earlier);
  }
  return results;
}

/** The recorded arguments that the edited workflow still declares, as a Run would give them. */
function argumentsFor(workflow: WorkflowSpec, { args, directories }: Pinned): Record<string, unknown> {
  const known = (workflow.arguments ?? []).filter(({ name }) => Object.hasOwn(args, name));
  return Object.fromEntries(
    known.map(({ name }) => [name, Object.hasOwn(directories, name) ? directories[name] : args[name]]),
  );
}

/** Everything about a Run's way that a person would call a difference, in order. */
function deedsOf(events: readonly RunEvent[]): Set<string> {
  const deeds = events.flatMap((event) => {
    if (event.type === 'VisitStarted') return `start ${event.step} (visit ${event.visit})`;
    if (event.type === 'VisitEnded' && event.result.passedOver) return `pass over ${event.step} (visit ${event.visit})`;
    if (event.type !== 'EdgesRouted') return [];
    const followed = event.edges.filter((edge) => edge.fate === 'Followed');
    return followed.map((edge) => `follow ${event.step} → ${edge.to} (after visit ${event.visit})`);
  });
  return new Set(deeds);
}

/** A condition that read a masked value cannot be evaluated from the logs, so one that is unchanged keeps its result. */
function withMaskedResults(events: readonly RunEvent[], sandbox: Sandbox): Sandbox {
  const evaluations = new Map<number, ConditionResult>();
  const known = new Map<string, ConditionOutcome[]>();
  const [first] = events;
  const steps = first?.type === 'RunStarted' ? first.pinned.workflow.steps : [];
  const keyOf = (step: string, visit: number, source = '') => JSON.stringify([step, visit, source]);
  for (const event of events) {
    if (event.type === 'ConditionsEvaluated')
      for (const evaluated of event.verdicts) evaluations.set(evaluated.edge, evaluated);
    if (event.type === 'StepConditionEvaluated') {
      const step = steps.find(({ name }) => name === event.step);
      const key = keyOf(event.step, event.visit, event.field === 'if' ? step?.if : step?.retry?.when);
      known.set(key, [...(known.get(key) ?? []), event]);
    }
    if (event.type !== 'EdgesRouted') continue;
    for (const { edge, condition } of event.edges) {
      const [key, evaluated] = [keyOf(event.step, event.visit, condition), evaluations.get(edge)];
      // A superseded step's edges are read more than once.
      if (evaluated) known.set(key, [...(known.get(key) ?? []), evaluated]);
    }
    evaluations.clear();
  }
  return {
    ...sandbox,
    async condition(source, scope) {
      const evaluated = known.get(keyOf(scope.step_name, scope.visit, source))?.shift();
      if (!evaluated?.masked) return sandbox.condition(source, scope);
      return 'error' in evaluated
        ? { ok: false, error: evaluated.error }
        : { ok: true, value: { result: evaluated.result, values: evaluated.values } };
    },
  };
}

/** Routes an edited workflow through a Run's recorded results. */
export async function replayEdited(
  events: readonly RunEvent[],
  workflow: WorkflowSpec,
  ports: Ports,
): Promise<EditedReplay> {
  const [first] = events;
  if (first?.type !== 'RunStarted') throw new Error('The Run never started, so it has no results to route.');
  const begun = first.concurrency ? events.find(({ type }) => type === 'GroupEntered') : first;
  if (!begun) throw new Error('Its concurrency group never let the Run begin, so it has no results to route.');
  const results = resultsOf(events);
  const assumed = new Set<string>();

  function outcomeOf(task: Task): Played {
    const { step, visit, attempt, stage } = task;
    const definition = workflow.steps.find((it) => it.name === step) ?? { name: step };
    const { gate } = definition;
    const all = (results.get(stageKey(task)) ?? []).filter(({ result }) => Boolean(result.input) === Boolean(gate));
    const own = all.filter((it) => it.visit === visit);
    if (stage === 'checkout' || stage === 'inspect') {
      return own.find((it) => it.attempt === attempt) ?? { result: { exitCode: 0, reason: '' }, ms: 0 };
    }
    if (own.length === 0) assumed.add(step);
    const attempts = own.length > 0 ? own : all.filter((it) => it.visit === all.at(-1)?.visit);
    const played = attempts.find((it) => it.attempt === attempt) ?? attempts.at(-1);
    // How an agent that was stopped would have gone on is not known.
    if (played?.result.reason === 'Spiralling' && spiralUnder(definition, task, played.spiral)?.action !== 'stop') {
      assumed.add(step);
      return { ...played, result: { exitCode: 0, reason: '', worker: played.result.worker } };
    }
    // The recorded time includes the Pod's start, which the watchdog does not count.
    if (played) return gate ? played : { ...played, ms: Math.min(played.ms, limitOf(task)) };
    return { result: { exitCode: 0, reason: '', input: gate && answerOf(step, gate, {}) }, ms: 1000 };
  }

  const origin = { workflowName: first.workflowName, submitter: first.submitter, url: first.url };
  const start = await prepareStart(first.run, workflow, argumentsFor(workflow, first.pinned), ports.sandbox, origin);
  const stop = events.find((event) => event.type === 'StopRequested');
  const edited = await play(start, {
    ...ports,
    sandbox: withMaskedResults(events, ports.sandbox),
    clockStart: begun.at,
    outcomeOf(task) {
      const { result, ...played } = outcomeOf(task);
      const step = task.stage ? undefined : workflow.steps.find(({ name }) => name === task.step);
      return { ...played, result: assumingArtifacts(step, result, true) };
    },
    cancelAt: stop && stop.at - begun.at,
    stop: stop?.reason === 'Superseded' ? { type: stop.type, reason: stop.reason, message: stop.message } : undefined,
  });
  const [before, after] = [deedsOf(events), deedsOf(edited.events)];
  const phase = edited.state.ending?.phase ?? 'Failed';
  const recorded = events.find((event) => event.type === 'RunEnded')?.phase ?? phase;
  return {
    differences: [
      ...[...before.difference(after)].map((deed) => `It would not ${deed}.`),
      ...[...after.difference(before)].map((deed) => `It would ${deed}.`),
      ...(phase === recorded ? [] : [`It would end as ${phase}, not as ${recorded}.`]),
    ],
    assumed: [...assumed],
    phase,
  };
}
