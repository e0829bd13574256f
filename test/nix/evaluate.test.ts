import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVALUATE } from '../../src/api/flake-url.ts';
import { flakeOf, repository, run, scratch, TOOL } from './support.ts';

const { dir } = await repository('flake', {
  ...flakeOf(`
    tooled = mkWorkflowFixture { steps.a = script { packages = [ (${TOOL}) ./bin ]; } "\${./bin}/hello"; };
    plain = { steps = [ { name = "a"; script = "true"; packages = [ (${TOOL}) ]; } ]; };
    importing = import (${TOOL});
    impure = { description = builtins.readFile "${scratch}/registry.json"; };`),
  'bin/hello': 'echo hello',
});
// The arguments have to do without any settings.
const evaluate = (...names) => run('nix', EVALUATE.args(dir, names), { env: { NIX_CONFIG: '' } });
const inStore = (path) => existsSync(join(scratch, 'store', path));

test.each(['tooled', 'plain'])('the packages of %s come with their derivations, unbuilt', async (name) => {
  const { names, workflows } = EVALUATE.output.parse(JSON.parse((await evaluate(name)).stdout));
  expect(names).toEqual(['importing', 'impure', 'plain', 'tooled']);
  const { spec, packages } = workflows[name];
  const [tool, ...sources] = spec.steps[0].packages;
  expect(packages).toEqual({
    [tool]: [{ drvPath: expect.stringMatching(/^\/nix\/store\/.*-tool\.drv$/), output: 'out' }],
    ...Object.fromEntries(sources.map((path) => [path, []])),
  });
  expect([packages[tool][0].drvPath, ...sources].every(inStore)).toBe(true);
  expect(inStore(tool)).toBe(false);
});

test('a name stays text', async () => {
  const { stdout } = await evaluate('${abort "x"}', 'a"b\\');
  expect(JSON.parse(stdout).workflows).toEqual({});
});

test.each([
  ['importing', 'allow-import-from-derivation'],
  ['impure', 'forbidden in pure eval'],
])('%s is refused', async (name, message) => {
  expect(await evaluate(name)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
});
