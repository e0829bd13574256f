import { expect, test } from 'vitest';
import { afterRecoveryStage } from '../../../src/engine/recovery/flow.ts';
import { NOT_CLOSED } from '../../../src/protocol/network.ts';
import { imposed } from '../../../src/protocol/result.ts';
import { ofType, play, workflow } from './support.ts';

test('a step whose network was not closed is neither retried nor diagnosed', async () => {
  const spec = workflow([], { a: { retry: { limit: 2 }, recover: true } }, { recovery: { harness: 'h#doctor' } });
  const { events } = await play(spec, { a: [{ attempts: [{ exitCode: 125, reason: NOT_CLOSED }] }] });
  expect(ofType(events, 'AttemptQueued')).toHaveLength(1);
  expect(ofType(events, 'VisitEnded')).toMatchObject([{ result: { reason: NOT_CLOSED } }]);
});

test.each(['inspect', 'diagnose'])('recovery ends at once if its Pod to %s cannot be closed', (stage) => {
  const task = { step: 'a', visit: 1, attempt: 1, stage };
  expect(afterRecoveryStage({}, task, imposed(NOT_CLOSED, 'The mend.'))).toMatchObject({
    type: 'Diagnosed',
    diagnosis: { action: 'abandon-human', cause: NOT_CLOSED, reasoning: expect.stringContaining('The mend.') },
  });
});
