import { taskKey } from '../engine/tasks.ts';
import type { RunEvent } from '../protocol/events.ts';
import { isProviderWait } from '../protocol/provider-waits.ts';
import { type Measure, measure, secondsBetween } from './definitions.ts';
import { type Subject, take } from './readers.ts';

type Type = RunEvent['type'];

/** Times a task from one event to the first of some others. */
function wait(name: Measure['name'], begin: Type, ends: Type[]): Subject {
  return (owner) => {
    const starts = new Map<string, number>();
    return (event) => {
      if (!('step' in event)) return [];
      if (event.type === begin) {
        starts.set(taskKey(event), event.at);
        return [measure(name, owner)];
      }
      const since = ends.includes(event.type) ? take(starts, taskKey(event)) : undefined;
      return since === undefined ? [] : [measure(name, owner, secondsBetween(since, event.at))];
    };
  };
}

export const gateWaits = wait('gate_wait_seconds', 'GateOpened', ['VisitEnded']);

export const leaseWaits = wait('lease_wait_seconds', 'LeasesRequested', [
  'LeasesGranted',
  'VisitEnded',
  'ItemEnded',
  'PreludeEnded',
]);

/** One wait lasts until an answer begins or the attempt ends, however its reason changes. */
export const providerWaits: Subject = (owner) => {
  const starts = new Map<string, number>();
  return (event) => {
    if (event.type === 'AttemptWaiting' && isProviderWait(event.reason)) {
      starts.set(taskKey(event), starts.get(taskKey(event)) ?? event.at);
      return [measure('model_wait_seconds', owner)];
    }
    const isEnd = event.type === 'AttemptWaiting' || event.type === 'AttemptEnded';
    const since = isEnd ? take(starts, taskKey(event)) : undefined;
    return since === undefined ? [] : [measure('model_wait_seconds', owner, secondsBetween(since, event.at))];
  };
};
