import { expect, test } from 'vitest';
import { replay } from '../../../src/simulation/replay.ts';
import { checkWorkflow } from '../../../src/validation/index.ts';
import { explainStep } from '../../../src/views/why/explain.ts';
import { expand } from '../../../src/workflow/step-templates.ts';
import { ofType, play, sandbox, workflow } from './support.ts';

const retrying = (retry, attempts, fields = {}) =>
  play(workflow([], { work: { retry, ...fields } }), { work: [{ attempts }] });
const pauses = ({ events }) =>
  ofType(events, 'AttemptQueued')
    .slice(1)
    .map(({ delaySecs }) => delaySecs);

test.each([
  [{ backoffSecs: 5 }, [5, 5, 5, 5]],
  [{ backoffSecs: 5, factor: 2 }, [5, 10, 20, 40]],
  [{ backoffSecs: 2, factor: 1.5 }, [2, 3, 5, 7]],
  [{ backoffSecs: 5, factor: 3, maxBackoffSecs: '{{ 6 * 5 }}' }, [5, 15, 30, 30]],
  [{ backoffSecs: 86_400, factor: 100 }, [86_400, 8_640_000, 31_536_000, 31_536_000]],
])('%j pauses for %j', async (retry, expected) => {
  expect(pauses(await retrying({ limit: 4, ...retry }, [{ exitCode: 1 }]))).toEqual(expected);
});

const LOST = { exitCode: 125, reason: 'PodLost' };

test.each([
  ['reason == "PodLost"', [LOST, LOST, {}], 2, 'Succeeded'],
  ['reason == "PodLost"', [LOST, { exitCode: 1 }, {}], 1, 'StepFailed'],
  ['stderr.contains("timeout")', [{ exitCode: 1, stderr: 'timeout' }], 3, 'StepFailed'],
  ['attempt < 2 && reason == "NonZeroExit"', [{ exitCode: 1 }], 1, 'StepFailed'],
  ['output.a.b', [{ exitCode: 1 }], 0, 'ConditionError'],
])('`when: %s` over %j retries %d times', async (when, attempts, count, reason) => {
  const run = await retrying({ limit: 3, when }, attempts);
  expect([pauses(run).length, run.reason]).toEqual([count, reason]);
  expect((await replay(run.events, { sandbox, readStream: async () => 'timeout' })).divergence).toBeUndefined();
});

test('it is not asked after a success or the last attempt, and why shows its values', async () => {
  const retry = { limit: 1, when: 'exit_code == 7' };
  const tolerated = await retrying(retry, [{ exitCode: 7 }], { successExitCodes: [7] });
  expect(ofType(tolerated.events, 'StepConditionEvaluated')).toEqual([]);
  const { events } = await retrying(retry, [{ exitCode: 7 }]);
  expect(
    explainStep(events, 'work')
      .causes.map(({ text }) => text)
      .filter((text) => text.includes('when')),
  ).toEqual(['After attempt 1 of work, retry.when, `exit_code == 7`, was true with exit_code = 7.']);
});

test("in a step template it sees the template's arguments", async () => {
  const retry = { limit: 3, when: 'attempt <= args.tries' };
  const spec = {
    stepTemplates: [{ name: 'flaky', arguments: [{ name: 'tries', type: 'int' }], script: 'true', retry }],
    steps: [{ name: 'work', uses: 'flaky', with: { tries: '{{ item }}' }, forEach: { items: [2] } }],
  };
  expect(checkWorkflow(spec, {})).toEqual({ errors: [], warnings: [] });
  expect(pauses(await play(expand(spec), { work: [{ exitCode: 1 }] }))).toHaveLength(2);
});
