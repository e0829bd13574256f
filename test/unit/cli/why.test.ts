import { describe, expect, test } from 'vitest';
import { explanationLines } from '../../../src/views/text/why.ts';
import { explainRun, explainStep } from '../../../src/views/why/explain.ts';
import { eventsOf, plain, script, until, when } from './support.ts';

const why = (events, step) => plain(explanationLines([explainStep(events, step)]));

const mending = {
  steps: [
    script('check'),
    script('fix', { next: ['recheck'] }),
    script('recheck', { supersedes: ['check'] }),
    script('merge', { next: ['report'] }),
    script('report', { alwaysRun: true }),
  ],
  edges: [when('check', 'fix', 'exit_code == 1', 'found a fault'), when('check', 'merge', 'exit_code == 0')],
};
const failing = [{ exitCode: 1 }];

describe('a step that ran', () => {
  test('shows the condition, its description and its values', async () => {
    const events = await eventsOf(mending, { steps: { check: failing } });
    expect(why(events, 'fix')).toEqual([
      'fix: Succeeded',
      '  It ran because:',
      '    check → fix (found a fault) was followed: `exit_code == 1` was true, with exit_code = 1',
      '  It succeeded.',
    ]);
    expect(explainStep(events, 'fix').causes[0].causes[0].edge).toMatchObject({
      from: 'check',
      fate: 'Followed',
      values: [{ expression: 'exit_code', value: '1' }],
    });
  });

  test('names the step that superseded a failure, on both sides', async () => {
    const events = await eventsOf(mending, { steps: { check: failing } });
    expect(why(events, 'check')).toContain('  recheck superseded that failure.');
    expect(why(events, 'merge')[2]).toContain('check → merge was followed on the result of recheck');
  });

  test('gives each visit of a loop its own cause', async () => {
    const loop = {
      entry: ['test'],
      steps: [script('test'), script('fix', { next: ['test'] })],
      edges: [when('test', 'fix', 'exit_code != 0')],
    };
    const events = await eventsOf(loop, { steps: { test: [{ exitCode: 2 }, { exitCode: 3 }, {}] } });
    const lines = why(events, 'fix');
    expect(lines[2]).toMatch(/test → fix .* exit_code = 2$/);
    expect(lines[5]).toMatch(/test \(visit 2\) → fix .* exit_code = 3$/);
    expect(why(events, 'test').at(-1)).toBe('  That retired its failure.');
  });

  test('says what a join waited for', async () => {
    const join = { steps: [script('a', { next: ['c'] }), script('b', { next: ['c'] }), script('c')] };
    const events = await eventsOf(join, { steps: { b: [{ secs: 31 }] } });
    expect(why(events, 'c')).toContain('  It waited 30s, until b had ended.');
    expect(why(until(events, 'VisitEnded', 'a'), 'c').join('\n')).toContain('b → c has not been read: b is Running');
  });

  test('tells of retries, and of the limit on visits', async () => {
    const retried = await eventsOf({ steps: [script('a', { retry: { limit: 1 } })] }, { steps: { a: failing } });
    expect(why(retried, 'a')).toContain('  Attempt 1 failed with exit code 1, and was retried.');
    const endless = await eventsOf({ entry: ['a'], steps: [script('a', { next: ['a'], maxVisits: 2 })] });
    expect(why(endless, 'a').at(-1)).toContain('It counts as failed (MaxVisits)');
  });

  test('says why an alwaysRun step ran', async () => {
    const failed = await eventsOf(mending, { steps: { check: [{ exitCode: 2 }] } });
    expect(why(failed, 'report')[1]).toBe('  It ran because it is an alwaysRun step, and check failed.');
    const cancelled = await eventsOf(mending, { steps: { check: [{ secs: 9 }] } }, 2);
    expect(why(cancelled, 'report')[1]).toBe('  It ran because it is an alwaysRun step, and the Run was stopped.');
  });
});

describe('a step that did not run', () => {
  test('is followed back to the false condition, however far away', async () => {
    const chain = Array.from({ length: 200 }, (_, n) => script(`s${n}`, n < 199 ? { next: [`s${n + 1}`] } : {}));
    const events = await eventsOf({ steps: [script('a'), ...chain], edges: [when('a', 's0', 'visit == 7')] });
    expect(why(events, 's199').slice(2)).toEqual([
      '    s198 → s199 was never read: s198 was skipped',
      '  That goes back to:',
      '    a → s0 was not followed: `visit == 7` was false, with visit = 1',
    ]);
  });

  test('is followed back through a loop that was never entered', async () => {
    const steps = [script('a'), script('b', { next: ['c'] }), script('c', { next: ['b'] })];
    const events = await eventsOf({ steps, edges: [when('a', 'b', 'visit == 7')] });
    expect(why(events, 'c').at(-1)).toContain('a → b was not followed');
  });

  test('names the failure upstream', async () => {
    const events = await eventsOf(mending, { steps: { check: [{ exitCode: 137, reason: 'OOMKilled' }] } });
    expect(why(events, 'recheck').at(-1)).toBe(
      '    check failed with exit code 137 (OOMKilled), and nothing retired that failure',
    );
  });

  test('says that a condition is not evaluated after a failure', async () => {
    const workflow = { steps: [script('a'), script('b')], edges: [when('a', 'b', 'stdout == ""')] };
    const events = await eventsOf(workflow, { steps: { a: failing } });
    expect(why(events, 'b')[2]).toContain('`stdout == ""` was not evaluated, as a failed with exit code 1');
  });

  test('shows both edges of an incomplete join', async () => {
    const steps = [script('a', { next: ['c'] }), script('b'), script('c', { join: 'all' })];
    const lines = why(await eventsOf({ steps, edges: [when('b', 'c', 'visit == 7')] }), 'c');
    expect(lines[0]).toBe('c: Skipped (JoinIncomplete)');
    expect(lines.slice(2)).toEqual([
      expect.stringContaining('a → c was followed'),
      expect.stringContaining('b → c was not'),
    ]);
  });

  test('names the open failure that holds it', async () => {
    const events = until(await eventsOf(mending, { steps: { check: failing } }), 'VisitEnded', 'check');
    expect(why(events, 'merge').at(-1)).toBe('    check failed with exit code 1, and that failure is still open');
  });
});

test('every step has a cause at every moment of a Run', async () => {
  const events = await eventsOf(mending, { steps: { check: failing } });
  for (let length = 1; length <= events.length; length++) {
    const explanations = explainRun(events.slice(0, length));
    expect(explanations.map(({ step, causes }) => causes.length > 0 && step)).toEqual(
      mending.steps.map(({ name }) => name),
    );
    expect(plain(explanationLines(explanations)).join('\n')).not.toMatch(/undefined|NaN|Infinity/);
  }
});

test('a misspelt step gets a suggestion', async () => {
  const events = await eventsOf(mending);
  expect(() => explainStep(events, 'marge')).toThrow('Did you mean "merge"?');
});
