import type { Trigger } from '../api/trigger.ts';
import type { Delivery, DeliveryOutcome } from '../protocol/deliveries.ts';
import { type Measure, measure, secondsBetween } from './definitions.ts';

/** The deliveries of one Trigger that wait for their Runs. */
export interface Backlog {
  trigger: { namespace: string };
  count: number;
  since: string;
}

type Named = { namespace: string; name: string };

const OUTCOMES = ['started', 'skipped', 'failed', 'missed'];

export const WEBHOOK_SERIES = ['202', '401'].map((code) => measure('webhook_requests_total', { code }));

export const triggerSeries = ({ namespace, name: trigger }: Named): Measure[] => [
  ...OUTCOMES.map((outcome) => measure('trigger_deliveries_total', { namespace, trigger, outcome })),
  measure('trigger_delay_seconds', { namespace }),
];

export const outcomeMeasures = ({ namespace, name: trigger }: Named, { result }: DeliveryOutcome): Measure[] => [
  measure('trigger_deliveries_total', { namespace, trigger, outcome: result.toLowerCase() }, 1),
];

export function deliveryMeasures({ trigger, receivedAt }: Delivery, outcome: DeliveryOutcome, now: number): Measure[] {
  const delay = measure(
    'trigger_delay_seconds',
    { namespace: trigger.namespace },
    secondsBetween(Date.parse(receivedAt), now),
  );
  return [...outcomeMeasures(trigger, outcome), ...(outcome.result === 'Started' ? [delay] : [])];
}

/** Why the Trigger is stalled, or why its latest event that should have started a Run did not. */
function faultOf({ status }: Trigger): string | undefined {
  const stalled = status?.conditions?.find(({ type, status }) => type === 'Stalled' && status === 'True');
  const { lastError, lastRunAt } = status ?? {};
  const isLatest = lastError && Date.parse(lastError.at) > (Date.parse(lastRunAt ?? '') || 0);
  return stalled?.reason ?? (isLatest ? lastError.reason : undefined);
}

/** Only failing Triggers are named, so that thousands of sound ones cannot crowd them out. */
export function triggerGauges(triggers: Trigger[], backlogs: Backlog[], now: number): Measure[] {
  const waiting = (namespace: string, count: number, seconds: number) => [
    measure('trigger_backlog', { namespace }, count),
    measure('trigger_longest_wait_seconds', { namespace }, seconds),
  ];
  const ofTriggers = triggers.flatMap((trigger) => {
    const { namespace, name } = trigger.metadata;
    if (trigger.spec?.suspend) return measure('triggers', { namespace, state: 'suspended' }, 1);
    const reason = faultOf(trigger);
    if (reason === undefined) return measure('triggers', { namespace, state: 'active' }, 1);
    return [
      measure('triggers', { namespace, state: 'failing' }, 1),
      measure('trigger_failing', { namespace, trigger: name, reason }, 1),
    ];
  });
  return [
    ...ofTriggers,
    ...[...new Set(triggers.map(({ metadata }) => metadata.namespace))].flatMap((namespace) =>
      waiting(namespace, 0, 0),
    ),
    ...backlogs.flatMap(({ trigger, count, since }) =>
      waiting(trigger.namespace, count, secondsBetween(Date.parse(since), now)),
    ),
  ];
}
