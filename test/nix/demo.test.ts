import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadWorkflow } from '../../src/cli/manifests/load.ts';
import { projectRoot } from '../../src/dev/places.ts';
import { runOnHost, shop } from './host.ts';

async function run(name, place, acts = {}) {
  const { spec } = await loadWorkflow(join(projectRoot, `examples/demo/${name}.yaml`));
  const ended = await runOnHost(spec, place, { repo: 'repo' }, acts);
  expect(ended.phase, ended.story).toBe('Succeeded');
  return ended;
}

async function seeded() {
  const place = shop();
  rmSync(place.repo, { recursive: true });
  await run('seed', place);
  return place;
}

const LATE = 'git switch -q feature; commit late 1; git switch -q main';

test.each([
  ['mended', '', 'check fix recheck approve merge report'],
  ['sound', 'git switch -q feature; commit stock.txt apples; git switch -q main', 'check approve merge report'],
])('the demo merges the %s commit that it asked about, and none that came later', async (_, setup, way) => {
  const place = await seeded();
  place.sh(setup);
  const { route, prompts } = await run('land', place, { approve: [LATE] });
  expect(route).toBe(way);
  const checked = place.sh('git rev-parse feature~');
  expect([prompts.approve, place.sh('git rev-parse main')]).toEqual([`Merge feature (${checked}) into main?`, checked]);
});

test('neither a rejection nor seeding again loses a commit of the branch', async () => {
  const place = await seeded();
  expect((await run('land', place, { approve: ['reject'] })).route).toBe('check fix recheck approve decline report');
  await run('seed', place);
  expect(place.sh('git log --format=%s main..feature').split('\n')).toEqual([
    'Stock apples, crate 3',
    'Sort the stock',
    'Stock apples, crate 2',
  ]);
  expect((await run('land', place)).route).toBe('check fix recheck approve merge report');
});
