import { expect, test } from 'vitest';
import { expiryOf } from '../../../src/reconcilers/retention.ts';
import { withConditions } from '../../../src/reconcilers/run/status/conditions.ts';

test.each([
  ['Waiting', { Succeeded: 'Unknown', Finished: 'False', Ready: 'Unknown', Reconciling: 'True' }],
  ['Succeeded', { Succeeded: 'True', Finished: 'True', Ready: 'True' }],
  ['Failed', { Succeeded: 'False', Finished: 'True', Ready: 'False', Stalled: 'True' }],
  ['Cancelled', { Succeeded: 'False', Finished: 'True', Ready: 'False', Stalled: 'True' }],
])('the conditions of a Run that is %s', (phase, expected) => {
  const { conditions, observedGeneration } = withConditions({ metadata: { generation: 2 } }, { phase });
  expect(Object.fromEntries(conditions.map(({ type, status }) => [type, status]))).toEqual(expected);
  expect(observedGeneration).toBe(2);
});

const endedAt = (ms) => ({ status: { finishedAt: new Date(ms).toISOString() } });
const runs = { early: endedAt(1000), late: endedAt(5000), running: { status: {} } };

test.each([
  [['early'], '10', 11_000],
  [['early', 'late'], '0', 5000],
  [['early', 'running'], '10', Infinity],
  [['early', 'unknown'], '10', Infinity],
  [[], '10', Infinity],
  [['early'], 'soon', Infinity],
])('a workspace of %j with %s s to live goes at %s', (owners, ttl, expiry) => {
  const metadata = { labels: { 'sluice.dev/ttl-secs': ttl }, ownerReferences: owners.map((name) => ({ name })) };
  expect(expiryOf(metadata, ({ name }) => runs[name])).toBe(expiry);
});
