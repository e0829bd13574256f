import { taskKey } from '../engine/tasks.ts';
import type { Result } from '../protocol/result.ts';
import { endsByItself } from '../workflow/kinds/index.ts';
import { measure, secondsBetween } from './definitions.ts';
import { type Subject, take } from './readers.ts';

const OUTCOMES = ['succeeded', 'failed', 'cancelled'];

const outcomeOf = ({ reason }: Result) =>
  reason === '' ? 'succeeded' : reason === 'Cancelled' ? 'cancelled' : 'failed';

export const runs: Subject = (owner) => {
  let startedAt = 0;
  const ended = (outcome: string, count?: number) => measure('runs_total', { ...owner, outcome }, count);
  return (event) => {
    switch (event.type) {
      case 'RunStarted':
        startedAt = event.at;
        return [...OUTCOMES.map((outcome) => ended(outcome)), measure('run_duration_seconds', owner)];
      case 'GroupEntered':
        startedAt = event.at;
        return [];
      case 'RunRefused':
        return [ended(event.phase.toLowerCase(), 1)];
      case 'RunEnded':
        return [
          ended(event.phase.toLowerCase(), 1),
          measure('run_duration_seconds', owner, secondsBetween(startedAt, event.at)),
        ];
      default:
        return [];
    }
  };
};

export const steps: Subject = (owner) => {
  const starts = new Map<string, number>();
  /** These last as long as they are told to, which says nothing about speed. */
  const timers = new Set<string>();
  const ended = (outcome: string, count?: number) => measure('steps_total', { ...owner, outcome }, count);
  return (event) => {
    if (event.type === 'RunStarted') {
      for (const { name } of event.pinned.workflow.steps.filter(endsByItself)) timers.add(name);
      return [...[...OUTCOMES, 'skipped'].map((outcome) => ended(outcome)), measure('step_duration_seconds', owner)];
    }
    if (event.type === 'StepSkipped') return [ended('skipped', 1)];
    if (event.type === 'VisitStarted' && !timers.has(event.step)) starts.set(event.step, event.at);
    if (event.type === 'GateOpened') starts.delete(event.step);
    if (event.type !== 'VisitEnded') return [];
    const since = take(starts, event.step);
    if (event.result.passedOver) return [ended('skipped', 1)];
    const count = ended(outcomeOf(event.result), 1);
    if (since === undefined || event.result.reused) return [count];
    return [count, measure('step_duration_seconds', owner, secondsBetween(since, event.at))];
  };
};

export const cache: Subject = (owner) => {
  /** The tasks that may be cached, until it shows whether they were. */
  const undecided = new Set<string>();
  const lookup = (result: string, count?: number) => measure('cache_lookups_total', { ...owner, result }, count);
  return (event) => {
    switch (event.type) {
      case 'RunStarted':
        return event.pinned.workflow.steps.some((step) => step.cache) ? [lookup('hit'), lookup('miss')] : [];
      case 'InputsRendered':
        if (event.inputs.cache) undecided.add(taskKey(event));
        return [];
      case 'ResultReused':
        return undecided.delete(taskKey(event)) && event.result.reused?.kind === 'cache' ? [lookup('hit', 1)] : [];
      case 'LeasesRequested':
      case 'AttemptQueued':
        return undecided.delete(taskKey(event)) ? [lookup('miss', 1)] : [];
      default:
        return [];
    }
  };
};
