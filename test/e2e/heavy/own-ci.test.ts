import { readFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { projectRoot } from '../../../src/dev/places.ts';
import { apply, eventually, freshNamespace, kubectl } from '../support/cluster.ts';
import { startGitServer } from '../support/git-server.ts';
import { startNpm } from '../support/npm.ts';
import { phasesOf, resource, runNamed, sluice, stepOf } from '../support/runs.ts';

/** Serves this checkout as it is, with what is not yet committed. */
async function serveCheckout(namespace: string) {
  const server = await startGitServer(namespace, 'password', 'true');
  const inProject = execa({ cwd: projectRoot });
  await inProject`git ls-files -z --cached --others --exclude-standard`.pipe(
    inProject`tar --create --null --ignore-failed-read --files-from=-`,
  ).pipe`kubectl exec -i -n ${namespace} git -- tar --extract --directory=/tmp/seed`;
  await server.shell(`cd /tmp/seed; git add --all
    git -c user.name=Test -c user.email=test@example.com commit --quiet --message=Sluice
    git push --quiet /tmp/repo.git main`);
  return server;
}

test('examples/ci checks this repository, and a later Run needs no registry', async () => {
  const namespace = await freshNamespace();
  const [git, npm] = await Promise.all([serveCheckout(namespace), startNpm(namespace)]);
  await kubectl(['apply', '-n', namespace, '-f', join(projectRoot, 'examples/ci/ci.yaml')]);
  async function start(name: string) {
    // `npm test` has already run all of the unit tests, so one folder of them is enough.
    const args = { ...npm, repo: git.url, tests: ['test/unit/leases/'] };
    await apply(namespace, resource('Run', name, { workflowRef: { name: 'ci' }, arguments: args }));
    return runNamed(namespace, name);
  }

  // The first Run only has to fill the cache.
  const first = await start('first');
  const exitCode = await eventually(async () => stepOf(await first.status(), 'install').exitCode, 390_000);
  await first.cancel();
  const { stdout, stderr } = await first.logs('install');
  expect({ exitCode, stdout }, stderr).toEqual({ exitCode: 0, stdout: expect.stringMatching(/added \d+ packages/) });
  await kubectl(['delete', '-n', namespace, 'pod/npm', 'service/npm']);

  const second = await start('second');
  const status = await second.finished();
  const failed = status.steps.filter(({ phase }) => phase === 'Failed');
  const said = await Promise.all(failed.map(async ({ name }) => (await second.logs(name, { all: true })).all));
  expect(phasesOf(status), said.join('\n')).toEqual({
    install: 'Succeeded',
    lint: 'Succeeded',
    types: 'Succeeded',
    unit: 'Succeeded',
  });
  expect(status.outputs.commit).toBe(await git.git('rev-parse', 'main'));

  const folder = await mkdtemp(join(tmpdir(), 'sluice-report-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await sluice(namespace, ['artifacts', 'second', 'unit', 'report', '--to', folder]);
  expect(readFileSync(join(folder, 'junit.xml'), 'utf8')).toMatch(
    /<testsuites .*tests="[1-9]\d*" failures="0" errors="0"/,
  );
});
