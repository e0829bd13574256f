import { afterAll, expect, test } from 'vitest';
import { judgeDelivery } from '../../../src/evaluation/delivery.ts';
import { createSandbox } from '../../../src/sandbox/index.ts';

const sandbox = createSandbox();
afterAll(() => sandbox.close());

// A rejection would be tried again for ever, and hold up the Trigger's later deliveries.
test.each([4000, 6000])('a payload that is nested %i deep gets an outcome', async (depth) => {
  const eventJson = `{"body":${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}}`;
  const spec = { run: { arguments: { a: '{{ event.body }}' } } };
  expect(await judgeDelivery(spec, { eventJson }, sandbox)).toMatchObject({ reason: 'TemplateError' });
});
