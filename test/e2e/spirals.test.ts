import { expect, test } from 'vitest';
import { freshNamespace } from './support/cluster.ts';
import { requestsFor, script } from './support/models.ts';
import { sluice, startRun, stepOf } from './support/runs.ts';

test('a spiral is stopped before another call is paid for, and usage sums those that were', async () => {
  const namespace = await freshNamespace();
  const model = script([{ calls: [{ tool: 'post_experience', arguments: { text: 'Again.' } }] }]);
  const spiral = { action: 'stop', repeats: 3 };
  const agent = { harness: 'mini#small', prompt: model.marker, tools: ['post_experience'], spiral };
  const run = await startRun(namespace, 'spiral', { steps: [{ name: 'work', agent, timeoutSecs: 60 }] });

  expect(stepOf(await run.finished(), 'work')).toMatchObject({ phase: 'Failed', reason: 'Spiralling' });
  expect(await run.events('SpiralDetected')).toMatchObject([{ ...spiral, calls: [{ input: '{"text":"Again."}' }] }]);
  expect(await requestsFor(model)).toHaveLength(3);
  const { stdout } = await sluice(namespace, ['usage', '--by', 'model', '--since', '1h']);
  expect(stdout).toMatch(/^small +1 +3 +300 +0 +30 +330 +\$0\.006$/m);
});
