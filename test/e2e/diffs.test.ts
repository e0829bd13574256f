import { execa } from 'execa';
import { expect, test } from 'vitest';
import { apply, freshNamespace, kubectl } from './support/cluster.ts';
import { sluice, startRun } from './support/runs.ts';

const SECRET = 'made-up-token-value';

test('a step in an image without git leaves its diff, masked, for a gate and for after the Run is gone', async () => {
  const namespace = await freshNamespace();
  await apply(namespace, { apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' }, stringData: { token: SECRET } });
  const run = await startRun(namespace, 'change', {
    steps: [
      { name: 'seed', script: 'git init -q origin; cd origin; seq 3 >a; git add a; git commit -qm A', next: ['code'] },
      {
        name: 'code',
        image: 'localhost/busybox:1',
        checkout: { url: '/workspace/origin' },
        env: { TOKEN: { secretKeyRef: { name: 's', key: 'token' } } },
        script: String.raw`if command -v git; then exit 9; fi; echo "token=$TOKEN" >env; printf '\033[2J\n' >>a; exit 3`,
      },
      { name: 'tidy', supersedes: ['code'], script: 'echo tidy >repo/b; truncate -s 100M repo/huge', next: ['ask'] },
      { name: 'ask', gate: { question: 'Go?', show: [{ title: 'The change', diff: 'code' }] } },
    ],
    edges: [{ from: 'code', to: 'tidy', condition: { script: 'exit_code == 3' } }],
  });
  const { gates } = await run.reaches('ask', 'Waiting');
  expect(gates[0].evidence).toEqual([
    { title: 'The change', summary: '4 files changed, +3 -0; cut: 1 listed without content', incomplete: true },
  ]);
  const { stdout: details } = await sluice(namespace, ['get', 'change']);
  expect(details).toMatch(
    /Go\?.*A huge \(not shown.*\+\\u001b\[2J.*\+tidy.*\+token=\*\*\*.*is incomplete.*To approve/s,
  );

  await kubectl(['delete', '-n', namespace, 'run', 'change']);
  const command = `${import.meta.dirname}/../../bin/sluice -n ${namespace} diff change ask`;
  const [piped, coloured] = await Promise.all([
    sluice(namespace, ['diff', 'change', 'code']),
    execa('script', ['-qec', command, '/dev/null'], {
      env: { FORCE_COLOR: '1', NO_COLOR: undefined },
      timeout: 120_000,
    }),
  ]);
  expect((await execa('git', ['apply', '--numstat'], { input: piped.stdout, cwd: '/' })).stdout).toBe(
    '1\t0\ta\n1\t0\tenv',
  );
  expect(piped.stdout).toContain('+\u001b[2J\n');
  expect(coloured.stdout).toContain('\u001b[32m+\\u001b[2J');
  expect(details + piped.stdout + coloured.stdout).not.toContain(SECRET);
});
