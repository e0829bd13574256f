import { expect, test } from 'vitest';
import { checkWorkflow, formatProblem } from '../../../src/validation/index.ts';

function errorsOf(entry, gate = {}) {
  const steps = [
    { name: 'lone', script: 'true', next: ['ask'] },
    { name: 'code', script: 'true', checkout: { url: 'u' }, next: ['test', 'aside', 'child'] },
    { name: 'test', script: 'true', artifacts: [{ name: 'report', path: 'r' }], next: ['ask'] },
    { name: 'aside', script: 'true' },
    { name: 'child', subgraph: { workflow: 'w' }, next: ['ask'] },
    { name: 'ask', gate: { question: 'Go?', show: [{ title: 'It', ...entry }], ...gate }, next: ['ship'] },
    { name: 'ship', script: 'true' },
  ];
  return checkWorkflow({ steps }, {}).errors.map(formatProblem);
}

test.each([
  { text: '{{ steps.test.stdout }}' },
  { diff: 'code' },
  { diff: 'test' },
  { step: 'test', artifact: 'report' },
])('a gate may show %j', (entry) => expect(errorsOf(entry)).toEqual([]));

test.each([
  [{}, 'nothing to show'],
  [{ text: 'a', diff: 'code' }, 'several things'],
  [{ step: 'test' }, 'go together'],
  [{ artifact: 'report' }, 'go together'],
  [{ diff: 'coed' }, 'Did you mean "code"'],
  [{ diff: 'lone' }, 'follows no step with one'],
  [{ diff: 'ask' }, 'runs no command'],
  [{ diff: 'child' }, 'child Run'],
  [{ diff: 'ship' }, 'never ends before'],
  [{ diff: 'aside' }, 'Add "next: [ask]" to "aside"'],
  [{ step: 'test', artifact: 'repor' }, 'Did you mean "report"'],
  [{ text: '{{ steps.ship.stdout }}' }, 'show[0].text'],
  [{ title: '{{ args.nope }}', text: 'a' }, 'show[0].title'],
])('%j is refused', (entry, text) => expect(errorsOf(entry)).toEqual([expect.stringContaining(text)]));

test('another name for "show" gets the mend', () =>
  expect(errorsOf({ text: 'a' }, { evidence: [] })).toEqual([expect.stringContaining('Write "show:')]));
