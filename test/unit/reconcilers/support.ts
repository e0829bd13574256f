import { advance } from '../../../src/engine/decide.ts';
import { begin } from '../../../src/engine/state.ts';

export const run = { name: 'run', namespace: 'team', uid: 'u' };
export const attempt = { step: 'a', visit: 1, attempt: 1 };
export const rendered = (inputs = {}) => ({ type: 'InputsRendered', step: 'a', visit: 1, inputs });
export const podCreated = { type: 'PodCreated', step: 'a', worker: 'pod' };
export const started = { type: 'AttemptStarted', ...attempt, worker: 'pod', process: 'p' };
export const cancel = { type: 'StopRequested', reason: 'Cancelled' };

/** A Run of the one step `a`, after facts that all came at time 0. */
export function stateAfter(facts, { step = {}, start = {}, pinned = {} } = {}) {
  const workflow = { steps: [{ name: 'a', ...(!step.gate && !step.subgraph && { script: 'true' }), ...step }] };
  const state = begin({
    type: 'RunStarted',
    at: 0,
    run,
    pinned: { workflow, args: {}, directories: {}, ...pinned },
    ...start,
  });
  advance(state, [], 0);
  for (const fact of facts) advance(state, [fact], 0);
  return state;
}

export const observationOf = ({ secs = 0, pod = undefined, connection = undefined, child = undefined }) => ({
  now: secs * 1000,
  listeningSince: 0,
  pods: new Map(pod && [['pod', pod]]),
  connections: new Map(connection && [['pod', { requests: new Set(), heardAt: 0, ...connection }]]),
  children: new Map(child && [['child', child]]),
  settings: { startDeadlineSecs: 600, startErrorGraceSecs: 30 },
});

/** Facts in a few words, such as `AttemptEnded 125 PodLost lingers`. */
export const gist = (facts) =>
  facts
    .flatMap(({ type, reason, result, lingers }) => [
      type,
      reason,
      result?.exitCode,
      result?.reason,
      lingers && 'lingers',
    ])
    .filter((word) => word || word === 0)
    .join(' ');
