import { expect, test } from 'vitest';
import { LABELS } from '../../src/api/names.ts';
import { apply, eventually, freshNamespace, getJson } from './support/cluster.ts';
import { resource, startRun } from './support/runs.ts';

test('a Trigger that is applied together with a Run hears all of it, and nothing of the Run before', async () => {
  const namespace = await freshNamespace();
  const instant = { arguments: [{ name: 'of', default: '' }], steps: [{ name: 'pause', wait: { secs: 0 } }] };
  await (await startRun(namespace, 'before', instant)).succeeds();
  const trigger = resource('Trigger', 'tell', {
    runs: { events: ['Started', 'GateOpened', 'Succeeded'] },
    when: 'event.run.arguments.of == ""',
    run: { workflow: instant, arguments: { of: '{{ event.run.name }} {{ event.type }}' } },
  });
  await apply(namespace, trigger);
  const run = await startRun(namespace, 'ask', { ...instant, steps: [{ name: 'ask', gate: { question: 'Go?' } }] });
  await run.answer('ask');
  await eventually(async () => {
    const { items } = await getJson(namespace, 'runs', '-l', `${LABELS.trigger}=tell`);
    expect(items.map(({ spec }) => spec.arguments.of).toSorted()).toEqual([
      'ask GateOpened',
      'ask Started',
      'ask Succeeded',
    ]);
  });
});
