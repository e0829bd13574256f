import { expect, test } from 'vitest';
import { DEFAULT_NAMESPACE } from '../../src/api/names.ts';
import { connect } from '../../src/cli/cluster/index.ts';
import { apply, freshNamespace } from './support/cluster.ts';
import { runNamed, sluice, startRun } from './support/runs.ts';
import { tokenUser } from './support/users.ts';

test("a submitter gets a recorded shell with a step's variables, files, inputs and a copy of its workspace", async () => {
  const namespace = await freshNamespace();
  await apply(namespace, {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'ci' },
    stringData: { token: 'made-up-token' },
  });
  const run = await startRun(namespace, 'ci', {
    workspace: {},
    steps: [
      {
        name: 'build',
        script: 'mkdir app; echo kept >app/state; echo built >/tmp/out',
        artifacts: [{ name: 'out', path: '/tmp/out' }],
        next: ['test'],
      },
      {
        name: 'test',
        env: { RUN: '{{ run.name }}', TOKEN: { secretKeyRef: { name: 'ci', key: 'token' } } },
        files: [{ path: '/etc/note', text: 'of {{ run.name }}\n' }],
        inputs: [{ step: 'build', artifact: 'out', path: '/tmp/in' }],
        workingDir: 'app',
        script: 'exit 1',
      },
    ],
  });
  const [user] = await Promise.all([tokenUser(namespace, 'developer', 'sluice-submitter'), run.finished()]);
  const debug = (args, input = '') =>
    sluice(namespace, ['debug', 'ci', ...args], { input, reject: false, env: { KUBECONFIG: user.kubeconfig } });

  const typed = 'echo "$RUN $TOKEN"; cat state /etc/note /tmp/in/out\necho changed >state; exit 7\n';
  const shell = await debug(['test'], typed);
  expect([shell.stdout, shell.exitCode], shell.stderr).toEqual(['ci ***\nkept\nof ci\nbuilt\n', 7]);
  const session = runNamed(namespace, /the Run "(.+)"/.exec(shell.stderr)[1]);
  expect((await session.logs('test')).stderr).toBe(typed);
  const [start] = await session.events('RunStarted');
  expect(start).toMatchObject({ submitter: user.name, debug: { run: { name: 'ci' } } });
  const { records } = connect({ namespace, sluiceNamespace: DEFAULT_NAMESPACE });
  await expect(records.sendInput(start.run.uid, 9, Buffer.from('id\n'))).rejects.toThrow('Only the user who started');

  const [command, unknown] = await Promise.all([debug(['test', '--', 'cat', '-n', 'state']), debug(['tset'])]);
  expect([command.stdout.trim(), command.exitCode], command.stderr).toEqual(['1\tkept', 0]);
  expect([unknown.stderr, unknown.exitCode]).toEqual([expect.stringContaining('Did you mean "test"?'), 1]);
});
