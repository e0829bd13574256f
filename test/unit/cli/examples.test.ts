import { existsSync, globSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readManifests } from '../../../src/cli/manifests/index.ts';
import { lintFiles } from '../../../src/cli/manifests/lint.ts';
import { loadWorkflow } from '../../../src/cli/manifests/load.ts';
import { loadScenario } from '../../../src/cli/scenario.ts';
import { simulate } from '../../../src/simulation/simulate.ts';
import { sandbox } from './support.ts';

const examples = join(import.meta.dirname, '../../../examples');
const manifests = globSync(join(examples, '**/*.yaml')).filter((file) => !file.endsWith('.scenario.yaml'));

async function simulated(file) {
  const scenario = file.replace(/\.yaml$/, '.scenario.yaml');
  const { spec } = await loadWorkflow(file);
  return simulate(spec, await loadScenario(existsSync(scenario) ? scenario : undefined), sandbox);
}

test('the examples pass lint, which misses only the Workflow that Nix makes', async () => {
  const { messages, workflows } = await lintFiles(manifests);
  expect(messages).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('"implement-ticket" is in none of these files') },
  ]);
  expect(workflows).toBeGreaterThanOrEqual(3);
});

test('every example Workflow succeeds under its scenario', async () => {
  for (const file of manifests) {
    const holdsWorkflow = (await readManifests(file)).some(
      ({ object }) => object.kind === 'Workflow' && !object.spec.flake,
    );
    if (holdsWorkflow) expect(await simulated(file), file).toMatchObject({ phase: 'Succeeded' });
  }
});

test("the demo's scenario takes the way through the fix", async () => {
  const { started } = await simulated(join(examples, 'demo/land.yaml'));
  expect(Object.keys(started)).toEqual(['check', 'fix', 'recheck', 'approve', 'merge', 'report']);
});
