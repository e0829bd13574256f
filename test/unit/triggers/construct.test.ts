import { Testing } from 'cdk8s';
import { expect, test } from 'vitest';
import { Trigger, Workflow } from '../../../constructs/index.js';
import { triggerSpec } from '../../../src/api/trigger.ts';
import { checkTriggerAlone, checkTriggerName } from '../../../src/validation/trigger.ts';

test('the cdk8s construct writes a valid Trigger, with its templates as they were given', () => {
  const chart = Testing.chart();
  const workflow = new Workflow(chart, 'report', { spec: { steps: [{ name: 'write', script: 'true' }] } });
  const run = { workflowRef: { name: workflow.name }, arguments: { time: '{{ event.time }}' } };
  const spec = { schedule: { cron: '@daily' }, run, keep: { succeeded: 0 } };
  new Trigger(chart, 'every-morning-'.repeat(6), { spec });

  const [, trigger] = Testing.synth(chart);
  expect(trigger).toMatchObject({ apiVersion: 'sluice.dev/v1', kind: 'Trigger' });
  expect(triggerSpec.parse(trigger.spec)).toEqual(spec);
  expect([...checkTriggerName(trigger.metadata.name), ...checkTriggerAlone(trigger.spec)]).toEqual([]);
});
