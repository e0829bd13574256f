import { cpus } from 'node:os';
import { expect, test } from 'vitest';
import { BOOT_MS } from '../../../src/reconcilers/run/scheduling/boots.ts';
import { eventually, freshNamespace, kubectl } from '../support/cluster.ts';
import { operatorIsUp } from '../support/operator.ts';
import { startRun } from '../support/runs.ts';

test('Pods take turns to boot, and then all run at once', async () => {
  await operatorIsUp();
  const limit = 2 * cpus().length;
  const items = Array.from({ length: limit + 2 }, (_, at) => at);
  const script = 'sleep 600';
  // A closed step starts only a while after it has booted, once its network is checked.
  const steps = [{ name: 'meet', forEach: { items, parallelism: items.length }, network: 'open', script }];
  const namespace = await freshNamespace();
  const run = await startRun(namespace, 'ramp', { steps });
  await eventually(async () => (await run.events('AttemptStarted')).length === items.length);

  const events = await run.events();
  const created = events.filter(({ type }) => type === 'PodCreated');
  const started = events.find(({ type }) => type === 'AttemptStarted');
  expect(created[limit].at).toBeGreaterThanOrEqual(Math.min(started.at, created[0].at + BOOT_MS));
  await kubectl(['delete', 'namespace', namespace, '--wait=false']);
});
