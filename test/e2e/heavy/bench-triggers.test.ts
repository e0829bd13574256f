import { expect, test, vi } from 'vitest';
import { openStage } from '../../../bench/stage.ts';
import { clusterNamed } from '../../../src/dev/places.ts';

// Only that they measure something: the figures themselves need a quiet machine.
test('the benchmarks of Triggers run at a small size, and lose or double no delivery', async () => {
  for (const [name, size] of Object.entries({ DELIVERIES: 10, FLOOD_SECS: 1, SCHEDULES: 20, IDLE_SECS: 2 }))
    vi.stubEnv(`BENCH_${name}`, `${size}`);
  const { flood, schedules, webhook } = await import('../../../bench/triggers.ts');
  const stage = await openStage(clusterNamed());
  const rows = [...(await webhook(stage)), ...(await schedules(stage)), ...(await flood(stage))];
  await stage.close();
  console.log(rows);
  expect(rows.map(({ measured }) => measured)).toEqual([
    expect.stringMatching(/^median \d+ ms, 95th percentile \d+ ms$/),
    expect.stringMatching(/% of a core, [1-9]\d* MiB$/),
    expect.stringMatching(/^0 refused, 0 lost, 0 doubled/),
  ]);
});
