import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { apply, freshNamespace, kubectl } from './support/cluster.ts';
import { resource, runNamed, sluice, startRun } from './support/runs.ts';
import { terminal } from './support/tmux.ts';

let namespace = '';
beforeAll(async () => {
  namespace = await freshNamespace();
});
afterAll(() => kubectl(['delete', 'namespace', namespace, '--wait=false']));

const watch = (context, args = '', before = '') => terminal(context, `${before} sluice -n ${namespace} watch ${args}`);
const gate = (name, question, more = {}) => ({ name, gate: { question, ...more } });
const COLOUR = /\[3\dm/;

describe.concurrent('sluice watch', () => {
  test("follows a step's log and usage, lets no escape sequence through, and shows a deleted Run", async (context) => {
    const script = String.raw`
      printf 'before \033]0;taken\007\033[2J after\n'
      held=$(head -c 20000000 /dev/zero | tr '\0' x)
      while :; do
        n=0; while [ $n -lt 20000 ]; do n=$((n + 1)); done
        i=$((i + 1)); echo "round $i"; sleep 1
      done`;
    const run = await startRun(namespace, 'busy', { steps: [{ name: 'work', script }] });
    const ui = await watch(context, 'busy');
    await ui.shows('┏ ● work', /CPU .* [1-9]\d*% +Memory .* [1-9]\d+ MiB/);
    const last = Number([...(await ui.shows(/round \d/)).matchAll(/round (\d+)/g)].at(-1)[1]);
    await ui.shows(`round ${last + 1}`);
    expect(await ui.screen('-e')).toMatch(COLOUR);
    await ui.keys('Enter', 'Home');
    await ui.shows(String.raw`before \u001b]0;taken\u0007\u001b[2J after`);
    expect(await ui.tmux('display-message', '-p', '#{pane_title}')).not.toContain('taken');

    await ui.keys('Enter', 'f');
    await ui.tmux('resize-window', '-x', '150', '-y', '30');
    await ui.shows(/┏ ● work .*│/, /\n(.*\n){28}.*q quit/);
    await run.cancel();
    await ui.shows('■ work', 'Cancelled');
    await ui.keys('q');
    await ui.shows('exited 0');
    expect(await ui.tmux('display-message', '-p', '#{alternate_on} #{cursor_flag} #{wrap_flag}')).toBe('0 1 1');

    await kubectl(['delete', 'run', 'busy', '-n', namespace]);
    const later = await watch(context, 'run/busy', 'NO_COLOR=1');
    await later.shows('┏ ■ work');
    await later.keys('3');
    await later.shows(/peak [1-9]\d+ MiB/);
    expect(await later.screen('-e')).not.toMatch(COLOUR);
  });

  test("lists your gate first, opens a subgraph, answers in place and names a lease's holder", async (context) => {
    const leases = [{ resource: 'stage', mode: 'exclusive' }];
    await apply(
      namespace,
      resource('Workflow', 'inner', {
        steps: [gate('ask', 'Ship it?', { options: [{ name: 'later', rejects: false }] })],
      }),
    );
    const steps = [{ name: 'deploy', subgraph: { workflow: 'inner' } }];
    const holder = await startRun(namespace, 'holder', { leases, steps });
    await holder.reaches('deploy', 'Waiting');
    const queued = await startRun(namespace, 'queued', {
      leases,
      steps: [gate('own', 'Mine?', { allowSubmitter: false })],
    });
    await (await watch(context, 'queued')).shows('lease "stage", held by Run holder');

    const ui = await watch(context);
    await ui.shows(/MESSAGE\n> holder.*\? ask: Ship it\?\n {2}holder .*\? deploy\/ask/, 'queued');
    await ui.keys('Down', 'Enter');
    await ui.shows('┏ ? deploy', '→ inner', 'Press a to answer deploy/ask');
    await ui.keys('Enter');
    await ui.shows('holder › ', '┏ ? ask');
    await ui.keys('Escape');
    await ui.shows('┏ ? deploy');
    await ui.keys('a', 'Enter');
    await ui.shows('Choose an answer');
    await ui.keys('Left', 'quite ');
    await ui.tmux('set-buffer', 'so\n漢字', ';', 'paste-buffer', '-p');
    await ui.shows('(●) later', 'quite so 漢字');
    await ui.keys('Enter');
    await ui.shows('┏ ✓ deploy');
    const [{ child }] = await holder.events('ChildStarted');
    const [{ input }] = await runNamed(namespace, child.name).events('GateAnswered');
    expect(input).toMatchObject({ option: 'later', comment: 'quite so 漢字' });

    await queued.reaches('own', 'Waiting');
    const refused = await watch(context, 'queued');
    await refused.shows('┏ ? own');
    await refused.keys('a', 'Right', 'kept', 'Enter');
    await refused.shows('submitted this Run', 'Comment  kept');
    await refused.keys('C-c');
    await refused.shows('exited 0');
  });

  test('says what is wrong without taking the screen', async (context) => {
    await (await watch(context, 'nothing')).shows('There is no Run "nothing"', 'exited 1');
    await expect(sluice(namespace, ['watch'])).rejects.toThrow('draws on a terminal');
  });
});

test('sluice graph draws a Workflow of the cluster, and a Run by what happened', async () => {
  const edges = [{ from: 'first', to: 'second', condition: { script: '!input.acknowledged', description: 'refused' } }];
  await apply(
    namespace,
    resource('Workflow', 'pair', { steps: [gate('first', 'One?'), gate('second', 'Two?')], edges }),
  );
  await apply(namespace, resource('Run', 'drawn', { workflowRef: { name: 'pair' } }));
  const run = runNamed(namespace, 'drawn');
  await run.answer('first');
  await run.succeeds();
  const graph = async (...args) => (await sluice(namespace, ['graph', ...args])).stdout;
  expect(await graph('pair')).toContain('s0 -->|"refused"| s1');
  expect(await graph('run/drawn', '--format', 'dot')).toContain('label="✗ refused"');
  expect(await graph('--run', 'drawn', '--format', 'svg')).toMatch(/class="step succeeded"[\s\S]*class="step skipped"/);
  await expect(graph('drawn')).rejects.toThrow('For the Run, write run/drawn.');
});
