import { expect, test } from 'vitest';
import { lossShownBy } from '../../../src/reconcilers/run/damage/losses.ts';
import { stamped } from '../../../src/reconcilers/run/pods/stamp.ts';
import { observationOf, podCreated, rendered, started, stateAfter } from './support.ts';

const completed = stamped({ metadata: {}, state: 'Ended', reason: 'Completed' }, 5);
const waiting = [rendered(), podCreated];

test.each([
  ['has completed, though the record gave it no command', completed, waiting, ['pod'], 'RecordLost'],
  ['has completed its recorded command', completed, [...waiting, started], ['pod'], undefined],
  ['was made after the record was read', completed, waiting, [], undefined],
  ['is from an earlier release', { ...completed, metadata: {} }, waiting, ['pod'], undefined],
  ['was deleted while it waited', { ...completed, deletedBy: 1 }, waiting, ['pod'], undefined],
  ['was evicted while it waited', { ...completed, reason: 'Evicted' }, waiting, ['pod'], undefined],
])('what a Pod says of the record when it %s', (_, pod, facts, inherited, reason) => {
  expect(lossShownBy(observationOf({ pod }), stateAfter(facts), new Set(inherited))?.reason).toBe(reason);
});
