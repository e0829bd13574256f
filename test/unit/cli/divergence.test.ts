import { expect, test } from 'vitest';
import { replayLines } from '../../../src/cli/replay-report.ts';
import { differencesOf } from '../../../src/protocol/agreement.ts';
import { plain } from './support.ts';

const queued = { type: 'AttemptQueued', step: 'a', visit: 1, attempt: 2, delaySecs: 0 };
const ended = (result) => ({ type: 'VisitEnded', step: 'a', visit: 1, result: { exitCode: 0, reason: '', ...result } });
const evaluated = (verdict) => ({ type: 'ConditionsEvaluated', step: 'a', visit: 2, verdicts: [verdict] });

test.each([
  ['a field that was added since', queued, { ...queued, later: 1 }, []],
  ['one that was added inside another', ended({}), ended({ later: 1 }), []],
  ['a reworded message', ended({ message: 'Old.' }), ended({ message: 'New.' }), []],
  ['a stage in place of the work', queued, { ...queued, stage: 'fix' }, ['stage']],
  ['the work in place of a stage', { ...queued, stage: 'fix' }, queued, ['stage']],
  ['another value', ended({}), ended({ exitCode: 1 }), ['result.exitCode']],
  ['a longer list', { holds: ['a'] }, { holds: ['a', 'b'] }, ['holds']],
  ['no decision', queued, undefined, ['']],
])('the differences for %s', (_, recorded, derived, paths) => {
  expect(differencesOf(recorded, derived).map((path) => path.join('.'))).toEqual(paths);
});

test.each([
  [{ type: 'RunEnded', phase: 'Succeeded' }, undefined, 'end the Run as Succeeded', 'wait'],
  [{ type: 'PodRemoved', step: 'a' }, { type: 'GateOpened', step: 'b' }, 'wait', 'ask for an answer to b'],
  [queued, { ...queued, delaySecs: 5 }, 'run a (attempt 2), with delaySecs 0', 'run a (attempt 2), with delaySecs 5'],
  [
    evaluated({ edge: 0, result: true }),
    evaluated({ edge: 0, error: 'No such key.' }),
    'find the condition of edge 0 true, after a (visit 2)',
    'find an error in the condition of edge 0 (No such key), after a (visit 2)',
  ],
])('%j against %j is told in words', (recorded, derived, then, now) => {
  const lines = plain(replayLines({ decisions: 1, conditions: 0, divergence: { seq: 7, recorded, derived } }));
  expect(lines.slice(0, 3)).toEqual([
    'The replay departs from the record at event 7.',
    `  When the Run ran, Sluice chose to ${then}.`,
    `  This version would ${now}.`,
  ]);
});
