import { expect, test } from 'vitest';
import { eventually, World } from '../world.ts';
import { startRun, stepOf } from './support.ts';

const price = { input: 10, output: 100 };
const agents = {
  providers: [{ name: 'unused', api: 'anthropic-messages', baseUrl: 'http://127.0.0.1', keySecret: { name: 'key' } }],
  models: [
    { name: 'small', price, namespaces: ['*'] },
    { name: 'unpriced', namespaces: ['*'] },
    { name: 'private', price, namespaces: ['elsewhere'] },
  ].map((model) => ({ provider: 'unused', harnesses: ['mini'], ...model })),
  harnesses: [{ name: 'mini', command: ['mini'] }],
};

function startWith(world, pair, budget) {
  const steps = [{ name: 'work', agent: { harness: '{{ args.pair }}', prompt: 'Work.' } }];
  return startRun(world, 'run', { arguments: [{ name: 'pair', type: 'str' }], budget, steps }, { arguments: { pair } });
}

test('a templated pair that is in the catalogue gets its command', async () => {
  const world = new World({ agents });
  await startWith(world, 'mini#small', { costUsd: 1 });
  await eventually(() => expect(world.executions).toEqual(['run/work']));
});

test.each([
  ['outside', 'mini#smal', undefined, 'not in the catalogue'],
  ['private', 'mini#private', undefined, 'not in the catalogue for this namespace'],
  ['unpriced', 'mini#unpriced', { costUsd: 1 }, 'has no price'],
])('a templated pair that is %s fails at dispatch, with no Pod', async (_, pair, budget, message) => {
  const run = await startWith(new World({ agents }), pair, budget);
  const status = await run.finished();
  expect(status.phase).toBe('Failed');
  expect(stepOf(status, 'work').message).toContain(message);
  expect(await run.events('PodCreated')).toEqual([]);
});
