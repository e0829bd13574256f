import { expect, test } from 'vitest';
import { apply, freshNamespace } from './support/cluster.ts';
import { resource, sluice } from './support/runs.ts';
import { tokenUser } from './support/users.ts';

test('a submitter tries a Trigger out, fires it and backfills it, and its deliveries tell of each', async () => {
  const namespace = await freshNamespace();
  const workflow = { arguments: [{ name: 'time' }], steps: [{ name: 'pause', wait: { secs: 0 } }] };
  const spec = {
    schedule: { cron: '0 0 29 2 *' },
    when: 'event.time != "2004-02-29T00:00:00Z"',
    run: { workflow, arguments: { time: '{{ event.time }}' } },
  };
  const [submitter, viewer] = await Promise.all([
    tokenUser(namespace, 'submitter', 'sluice-submitter'),
    tokenUser(namespace, 'viewer', 'sluice-viewer'),
    apply(namespace, resource('Trigger', 'leap', spec)),
  ]);
  const as = ({ kubeconfig }, args, input = undefined) =>
    sluice(namespace, ['trigger', ...args.split(' '), '--kubeconfig', kubeconfig], { input, reject: false });

  const [tried, refused, filled] = await Promise.all([
    as(submitter, 'fire leap --dry-run --event -', '{"time": "then"}'),
    as(viewer, 'fire leap'),
    as(submitter, 'backfill leap --from 2000-01-01 --to 2005-01-01'),
  ]);
  expect(tried).toMatchObject({ exitCode: 0, stderr: '', stdout: expect.stringContaining('time: then') });
  expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('may not create Runs') });
  expect(filled.stdout, filled.stderr).toBe('2000-02-29T00:00:00Z   queued\n2004-02-29T00:00:00Z   queued\n');

  const fired = await as(submitter, 'fire leap');
  expect(fired.stdout, fired.stderr).toMatch(/^leap-\w{12}\n$/);
  const { stdout } = await as(viewer, 'deliveries leap');
  expect(stdout.trimEnd().split('\n').slice(1)).toEqual([
    expect.stringMatching(`manual-.*:submitter \\(by hand\\) +Started +${fired.stdout.trim()}`),
    expect.stringMatching(/2004-.*Skipped +ConditionFalse.*event.time = "2004-02-29T00:00:00Z"/),
    expect.stringMatching(/2000-.*Started +leap-/),
  ]);
});
