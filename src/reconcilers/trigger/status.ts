import type { Trigger, TriggerSpec, TriggerStatus } from '../../api/trigger.ts';
import type { Delivery } from '../../protocol/deliveries.ts';
import { type State, stateConditions } from '../status.ts';
import type { Readiness } from './readiness.ts';

const MESSAGE_CHARS = 2000;

/** What the operator has learnt of a Trigger. What it has not, the earlier status tells. */
export interface News {
  nextAt?: number;
  scheduledUntil?: number;
  started?: Delivery;
  failed?: Delivery;
  /** Why its deliveries wait, if the last try to create their Runs failed. */
  holdUp?: string;
  /** Why its webhook accepts nothing, if it does not. */
  hookFault?: State;
}

function sourceOf({ schedule, webhook, runs }: TriggerSpec): string | undefined {
  if (schedule) return [schedule.cron, schedule.timeZone].filter(Boolean).join(' ');
  if (webhook) return `${webhook.provider} webhook`;
  return runs && `${runs.workflow ?? 'any Run'}: ${runs.events.join(',')}`;
}

function stateOf({ spec }: Trigger, readiness: Readiness, { holdUp, hookFault }: News): State {
  if ('reason' in readiness) return { state: 'Stalled', ...readiness };
  if (spec.suspend) return { state: 'Ready', reason: 'Suspended', message: 'It starts nothing while it is suspended.' };
  if (hookFault) return hookFault;
  if (holdUp === undefined) return { state: 'Ready', reason: 'Active', message: 'It starts Runs.' };
  return { state: 'Reconciling', reason: 'Retrying', message: `Its events wait: ${holdUp.slice(0, MESSAGE_CHARS)}` };
}

const iso = (time: number | undefined) => (time === undefined ? undefined : new Date(time).toISOString());

export function triggerStatusOf(trigger: Trigger, readiness: Readiness, news: News, now: number): TriggerStatus {
  const { started, failed } = news;
  const { scheduledUntil, lastRun, lastRunAt, lastError, lastRefusal } = trigger.status ?? {};
  const error = failed?.outcome?.result === 'Started' ? undefined : failed?.outcome;
  return {
    observedGeneration: trigger.metadata.generation,
    source: 'reason' in readiness && readiness.reason === 'Invalid' ? undefined : sourceOf(trigger.spec),
    nextAt: iso(news.nextAt)?.replace('.000Z', 'Z'),
    scheduledUntil: iso(news.scheduledUntil) ?? scheduledUntil,
    lastRun: started?.outcome?.result === 'Started' ? started.outcome.run : lastRun,
    lastRunAt: started?.receivedAt ?? lastRunAt,
    lastError:
      failed && error
        ? { at: failed.receivedAt, reason: error.reason, message: error.message.slice(0, MESSAGE_CHARS).toWellFormed() }
        : lastError,
    lastRefusal,
    conditions: stateConditions(trigger, stateOf(trigger, readiness, news), now),
  };
}
