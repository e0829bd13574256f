import { expect, test } from 'vitest';
import { verdict } from '../../nix/recipes.ts';
import { apply, freshNamespace } from '../support/cluster.ts';
import { script } from '../support/models.ts';
import { CHECK, heard, implementsTicket, startRecipe, visitsOf } from '../support/recipes.ts';
import { claim, sluice, startRun } from '../support/runs.ts';

const bash = (command) => ({ calls: [{ tool: 'Bash', arguments: { command } }] });
const DONE = { text: 'Done.' };
const says = (answer) => ({ text: JSON.stringify(answer) });
const ACK = says(verdict('ACK'));
const markers = (...scripts) => scripts.map(({ marker }) => marker).join(' ');

const SHOP = `git init -q -b main; ${CHECK}; git add .; git commit -qm First`;

/** Runs a script in the repository on the claim, and gives what it prints. */
async function inRepository(namespace, name, script) {
  const repo = { name: 'repo', type: 'directory', mount: { access: 'rw' } };
  const steps = [{ name: 'git', script: `cd /mnt/repo\n${script}` }];
  const run = await startRun(namespace, name, { arguments: [repo], steps }, { repo: 'repo' });
  await run.succeeds();
  return (await run.logs('git')).stdout;
}

test('land-feature gets two branches past a conflict, a failing check, a crashed reviewer and a NACK', async () => {
  const namespace = await freshNamespace();
  await apply(namespace, claim('repo'));
  const branch = (fruit) => `git switch -qc feat/${fruit} main; echo ${fruit} >>stock; git commit -qam ${fruit}`;
  await inRepository(namespace, 'seed', [SHOP, branch('plums'), branch('quinces'), 'git switch -q main'].join('\n'));

  const resolve = [bash(String.raw`printf 'pears\nquinces\nplums\n' >/workspace/repo/stock`), DONE];
  const fixup = [bash('cd /workspace/repo && sort -o stock stock'), { calls: [{ tool: 'run_check' }] }, DONE];
  const revise = [bash('echo Two more fruits >/workspace/repo/NEWS'), DONE];
  const mender = script([...resolve, ...fixup, ...revise], { model: 'small' });
  const crasher = script([{ error: { status: 400 } }, ACK], { model: 'large' });
  const critic = script([says(verdict('NACK', 'NEWS says nothing of it.')), ACK], { model: 'chatter' });
  const run = await startRecipe(namespace, 'land-feature', {
    'source-repo': { claim: 'repo', path: '/srv/repos' },
    'feature-branch': ['feat/plums', 'feat/quinces'],
    intent: markers(mender, crasher, critic),
    agent: 'claude-code#small',
    reviewers: ['mini#large', 'mini#chatter'],
  });
  await run.reaches('tally', '1', 'visits');
  await run.reaches('approve', 'Waiting');
  expect((await sluice(namespace, ['get', run.name])).stdout).toMatch(
    /The change.*\+Two more fruits.*The reviews.*2 ACK/s,
  );
  await run.answer('approve');
  const status = await run.succeeds();

  expect(visitsOf(status)).toMatchObject({ resolve: 1, fixup: 1, verify: 3, review: 2, revise: 1, merge: 1 });
  expect(await heard(crasher)).toHaveLength(3);
  expect((await heard(mender)).join()).toMatch(/CONFLICT.*disorder: plums.*exited with 0.*NEWS says nothing of it/);
  expect((await run.logs('report')).stdout).toContain('Landed feat/plums, feat/quinces on main.');
  expect(await inRepository(namespace, 'look', 'git rev-parse main; git status --short; cat stock NEWS')).toBe(
    `${status.outputs.commit}\npears\nplums\nquinces\nTwo more fruits\n`,
  );
});

// The other harnesses are in test/e2e/heavy/recipes.test.ts.
test('implement-ticket plans, codes, fixes a failed check and shows its diff at the gate, with Claude Code', () =>
  implementsTicket('claude-code#claude-opus-5-6'));

test("committee delivers the implementer's work, and leaves its experiences", async () => {
  const namespace = await freshNamespace();
  await apply(namespace, claim('repo'));
  await inRepository(namespace, 'seed', SHOP);

  const implementer = script([bash('echo plums >>stock'), DONE], { model: 'small' });
  const trainee = script([{ error: { status: 400 } }], { model: 'chatter' });
  const lesson = { calls: [{ tool: 'post_experience', arguments: { text: 'The stock is kept sorted.' } }] };
  const reviewer = script([lesson, ACK], { model: 'large' });
  const run = await startRecipe(namespace, 'committee', {
    repo: 'repo',
    title: 'Stock plums',
    task: markers(implementer, trainee, reviewer),
    implementer: 'claude-code#small',
    trainee: 'mini#chatter',
    reviewers: 'mini#large',
  });
  await run.succeeds();

  expect((await heard(reviewer))[0]).toMatch(/\+plums.*The trainee did not finish/);
  expect(await inRepository(namespace, 'later', 'git show committee/committee:stock')).toBe('pears\nplums\n');
  expect((await sluice(namespace, ['experiences'])).stdout).toContain('The stock is kept sorted.');
});
