import { ACTIONS } from '../engine/recovery/actions.ts';
import { taskKey } from '../engine/tasks.ts';
import { RATE_LIMITED, UNAVAILABLE, waitReasonOf } from '../protocol/provider-waits.ts';
import type { Diagnosis } from '../protocol/recovery.ts';
import type { ModelCall } from '../protocol/usage.ts';
import { type Labels, type Measure, measure } from './definitions.ts';
import { type Subject, take } from './readers.ts';

const KINDS = [
  ['input', 'input'],
  ['cacheRead', 'cache_read'],
  ['cacheWrite', 'cache_write'],
  ['output', 'output'],
] as const;

const RETRY_REASONS = [
  [RATE_LIMITED, 'rate_limited'],
  [UNAVAILABLE, 'unavailable'],
] as const;

function spent(
  owner: Labels,
  pair: string,
  call?: Pick<ModelCall, 'tokens' | 'costUsd' | 'status' | 'wait'>,
): Measure[] {
  const [harness = '', ...model] = pair.split('#');
  const labels = { ...owner, harness, model: model.join('#') };
  return [
    ...KINDS.map(([field, kind]) => measure('model_tokens_total', { ...labels, kind }, call?.tokens[field])),
    measure('model_cost_usd_total', labels, call?.costUsd),
    ...RETRY_REASONS.map(([reason, label]) =>
      measure(
        'model_retries_total',
        { ...labels, reason: label },
        call?.wait && waitReasonOf(call.status) === reason ? 1 : undefined,
      ),
    ),
  ];
}

export const spending: Subject = (owner) => {
  const queued = new Map<string, string | undefined>();
  return (event) => {
    // A child Run counts its own calls.
    if (event.type === 'ModelCalled') return event.byChild ? [] : spent(owner, event.pair, event);
    if (event.type === 'AttemptQueued') queued.set(taskKey(event), event.pair);
    // A template can queue any pair, but only one in the catalogue starts. That bounds these labels.
    const pair = event.type === 'AttemptStarted' && take(queued, taskKey(event));
    return pair ? spent(owner, pair) : [];
  };
};

export const spirals: Subject = (owner) => (event) => {
  if (event.type === 'SpiralDetected') return [measure('spirals_total', { ...owner, action: event.action }, 1)];
  const isAgent = event.type === 'AttemptQueued' && event.pair !== undefined && !event.stage;
  return isAgent ? ['warn', 'stop'].map((action) => measure('spirals_total', { ...owner, action })) : [];
};

const verdict = (action: string, source: Diagnosis['source'], outcome: string, count?: number) =>
  measure('recovery_verdicts_total', { action, source, outcome }, count);

export const VERDICT_SERIES = [
  ...Object.keys(ACTIONS).flatMap((action) => ['succeeded', 'failed'].map((it) => verdict(action, 'model', it))),
  verdict('abandon-human', 'synthetic', 'failed'),
];

/** A verdict is counted when its visit or item ends, since only then is it known whether it helped. */
export const verdicts: Subject = () => {
  const given = new Map<string, Diagnosis[]>();
  return (event) => {
    if (event.type === 'Diagnosed') given.set(taskKey(event), [...(given.get(taskKey(event)) ?? []), event.diagnosis]);
    if (event.type !== 'VisitEnded' && event.type !== 'ItemEnded') return [];
    const outcome = event.result.reason ? 'failed' : 'succeeded';
    return (take(given, taskKey(event)) ?? []).map(({ action, source }) => verdict(action, source, outcome, 1));
  };
};
