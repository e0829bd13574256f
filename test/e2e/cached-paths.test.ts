import { expect, test } from 'vitest';
import { freshNamespace } from './support/cluster.ts';
import { sluice, startRun } from './support/runs.ts';

test("a success saves a closed step's folders, and a Run with other arguments can read them but not change them", async () => {
  const namespace = await freshNamespace();
  const workflow = {
    arguments: [{ name: 'ref', default: 'main' }],
    steps: [
      {
        name: 'build',
        cachedPaths: [
          { path: 'deps', key: 'deps' },
          { path: '~/.tool', key: '{{ run.name }}', keyFiles: ['absent.lock'] },
        ],
        script: 'mkdir -p deps; ls deps; touch deps/{{ run.name }}; [ {{ run.name }} != failing ]',
      },
    ],
  };
  async function found(name, args = undefined) {
    const run = await startRun(namespace, name, workflow, args);
    const { phase } = await run.finished();
    return [phase, (await run.logs('build')).stdout];
  }
  expect(await Promise.all([found('failing'), found('pull', { ref: 'pull' })])).toEqual([
    ['Failed', ''],
    ['Succeeded', ''],
  ]);
  expect(await found('main')).toEqual(['Succeeded', '']);
  expect(await found('branch', { ref: 'branch' })).toEqual(['Succeeded', 'main\n']);
  const { stdout } = await sluice(namespace, ['why', 'branch', 'build']);
  expect(stdout).toContain('The cached path deps was an exact hit, from the Run main.');
  expect(stdout).toContain('There is no key file /workspace/absent.lock.');
});
