import { expect, test } from 'vitest';
import { JournalCache } from '../../../src/reconcilers/run/caches/journal-cache.ts';
import { podCreated, rendered, stateAfter } from './support.ts';

const atGate = stateAfter([rendered({ question: 'Go?' })], { step: { gate: { question: 'Go?' } } });

test.each([
  ['wait at gates', atGate, 200],
  ['wait for a Pod', stateAfter([rendered()]), 1000],
  ['have a Pod', stateAfter([rendered(), podCreated]), 1000],
])('of 1,000 Runs that %s, the latest journals are kept', (_, state, count) => {
  const cache = new JournalCache();
  const keys = Array.from({ length: 1000 }, (_, at) => `run-${at}`);
  for (const key of keys) cache.set(key, { state });
  expect(keys.filter((key) => cache.get(key))).toEqual(keys.slice(-count));
});
