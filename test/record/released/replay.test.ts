import { expect, test } from 'vitest';
import { replayLines } from '../../../src/cli/replay-report.ts';
import { replay } from '../../../src/simulation/replay.ts';
import { textOf } from '../../../src/views/line.ts';
import { identities } from '../../support/released.ts';
import { eventsOf, portsOf, releasedRecord } from './support.ts';

const STALE = [
  'start review (visit 2), after build',
  'stop counting the earlier review towards ship, because build has started again',
];

/** What 110ea7e chose to do, and what today's rules would do in its place. Every other record agrees. */
const DEPARTURES = {
  'stale-approval': STALE,
  'stale-approval-waiting': STALE,
  'handled-rejection': ['start ship, after test', 'not start ship, because review was rejected'],
  'fixed-crash': ['run the fix stage of work (attempt 2)', 'run work (attempt 2)'],
  'unrun-check': [
    'follow check → ship (exit_code != 1)',
    'not follow check → ship (exit_code != 1), because that condition cannot tell this failure from a success',
  ],
  'empty-list': [
    'count review as succeeded',
    'count review as failed with exit code 1 (ItemsFailed: 0 of 0 items succeeded; it needs 2)',
  ],
  'lost-clean-up': ['skip clean (UpstreamFailed): test failed', 'run clean despite the failure of test'],
};

test('a replay names each place where a rule has changed, and finds no other', async () => {
  const record = await releasedRecord();
  const found = {};
  for (const name of Object.keys(identities)) {
    const result = await replay(await eventsOf(record, name), portsOf(record, name));
    if (result.divergence) found[name] = replayLines(result).slice(1, 3).map(textOf);
  }
  const told = ([then, now]) => [`  When the Run ran, Sluice chose to ${then}.`, `  This version would ${now}.`];
  expect(found).toEqual(Object.fromEntries(Object.entries(DEPARTURES).map(([name, both]) => [name, told(both)])));
});
