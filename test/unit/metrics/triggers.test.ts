import { expect, test } from 'vitest';
import { LABEL_LIMITS } from '../../../src/metrics/labels.ts';
import { deliveryMeasures, triggerSeries } from '../../../src/metrics/triggers.ts';
import { replica, scrape } from './support.ts';

const at = (secs) => new Date(secs * 1000).toISOString();
const trigger = (name, status = {}, spec = {}) => ({ metadata: { namespace: 'team', name }, spec, status });
const lastError = { at: at(20), reason: 'RunRefused' };

const ofTriggers = async (metrics) =>
  Object.fromEntries(Object.entries(await scrape(metrics)).filter(([name]) => /^trigger(?!.*_bucket)/.test(name)));

test('a Trigger fails while it is stalled, and from an error until its next Run', async () => {
  const metrics = replica({ now: () => 100_000 });
  metrics.watch({
    triggers: () => [
      trigger('fresh'),
      trigger('recovered', { lastError, lastRunAt: at(30) }),
      trigger('refused', { lastError, lastRunAt: at(10) }),
      trigger('stalled', { conditions: [{ type: 'Stalled', status: 'True', reason: 'Invalid' }] }),
      trigger('paused', { lastError }, { suspend: true }),
    ],
    backlogs: async () => [40, 70].map((secs) => ({ trigger: { namespace: 'team' }, count: 2, since: at(secs) })),
  });
  expect(await ofTriggers(metrics)).toEqual({
    'triggers{namespace=team,state=active}': 2,
    'triggers{namespace=team,state=failing}': 2,
    'triggers{namespace=team,state=suspended}': 1,
    'trigger_failing{namespace=team,trigger=refused,reason=RunRefused}': 1,
    'trigger_failing{namespace=team,trigger=stalled,reason=Invalid}': 1,
    'trigger_backlog{namespace=team}': 4,
    'trigger_longest_wait_seconds{namespace=team}': 60,
  });
});

test('among thousands of Triggers the series stay bounded, and a failing one keeps its name, also without MongoDB', async () => {
  const metrics = replica();
  const all = [...Array.from({ length: 2000 }, (_, index) => trigger(`t${index}`)), trigger('last', { lastError })];
  for (const { metadata } of all) metrics.add(triggerSeries(metadata));
  metrics.watch({ triggers: () => all, backlogs: () => Promise.reject(new Error('away')) });
  const names = Object.keys(await ofTriggers(metrics));
  expect(names.filter((name) => name.includes('outcome=started'))).toHaveLength(LABEL_LIMITS.triggers + 1);
  expect(names).toContain('trigger_failing{namespace=team,trigger=last,reason=RunRefused}');
});

test('every outcome is counted, and only a start has a delay', async () => {
  const metrics = replica();
  const delivery = { trigger: { namespace: 'team', name: 'ci' }, receivedAt: at(1) };
  for (const result of ['Started', 'Skipped', 'Skipped']) metrics.add(deliveryMeasures(delivery, { result }, 1250));
  expect(await ofTriggers(metrics)).toEqual({
    'trigger_deliveries_total{namespace=team,trigger=ci,outcome=started}': 1,
    'trigger_deliveries_total{namespace=team,trigger=ci,outcome=skipped}': 2,
    'trigger_delay_seconds_sum{namespace=team}': 0.25,
    'trigger_delay_seconds_count{namespace=team}': 1,
  });
});
