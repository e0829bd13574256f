import { expect, test } from 'vitest';
import { recipes, verdict } from '../../nix/recipes.ts';
import { apply, freshNamespace } from '../support/cluster.ts';
import { startGitServer } from '../support/git-server.ts';
import { requestsFor, script } from '../support/models.ts';
import { claim, resource, runNamed, sluice, startRun } from '../support/runs.ts';

const bash = (command) => ({ calls: [{ tool: 'Bash', arguments: { command } }] });
const DONE = { text: 'Done.' };
const says = (answer) => ({ text: JSON.stringify(answer) });
const ACK = says(verdict('ACK'));
const markers = (...scripts) => scripts.map(({ marker }) => marker).join(' ');
const heard = async (model) => (await requestsFor(model)).map(({ body }) => JSON.stringify(body));
const visitsOf = ({ steps }) => Object.fromEntries(steps.map(({ name, visits }) => [name, visits]));

const CHECK = `printf '#!/bin/sh\\nsort -c stock\\n' >check; chmod +x check; echo pears >stock`;
const SHOP = `git init -q -b main; ${CHECK}; git add .; git commit -qm First`;

async function start(namespace, name, args) {
  const run = resource('Run', name, { workflowRef: { name }, arguments: args });
  await apply(namespace, resource('Workflow', name, recipes[name]));
  await apply(namespace, run);
  return runNamed(namespace, name);
}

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
  const run = await start(namespace, 'land-feature', {
    'source-repo': { claim: 'repo', path: '/srv/repos' },
    'feature-branch': ['feat/plums', 'feat/quinces'],
    intent: markers(mender, crasher, critic),
    agent: 'claude-code#small',
    reviewers: ['mini#large', 'mini#chatter'],
  });
  await run.reaches('tally', '1', 'visits');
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

test('implement-ticket recovers from a failed lint, and pushes with a credential that no model sees', async () => {
  const namespace = await freshNamespace();
  const password = 'made-up-git-password';
  const server = await startGitServer(namespace, password, CHECK);
  const stringData = { username: 'user', password, host: server.url };
  await apply(namespace, { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'git-credentials' }, stringData });

  const author = script([bash('echo figs >>stock; env; cat .git/config'), DONE], { model: 'small' });
  const plan = { action: 'mechanical-fix', reasoning: 'It is unsorted.', repair_plan: ['sort -o stock stock'] };
  const doctor = script([says(plan)], { model: 'doctor' });
  const run = await start(namespace, 'implement-ticket', {
    url: server.url,
    title: 'Stock figs',
    ticket: markers(author, doctor, script([ACK], { model: 'large' })),
    agent: 'claude-code#small',
    doctor: 'mini#doctor',
    reviewers: 'mini#large',
  });
  const { outputs } = await run.succeeds();

  expect(await server.git('rev-parse', 'sluice/implement-ticket')).toBe(outputs.commit);
  expect(await server.git('show', 'main:stock', `${outputs.commit}:stock`)).toBe('pears\nfigs\npears');
  const conversation = (await heard(author)).join();
  expect(conversation).toContain('repositoryformatversion');
  expect(conversation).not.toContain(password);
});

test("committee delivers the implementer's work, and leaves its experiences", async () => {
  const namespace = await freshNamespace();
  await apply(namespace, claim('repo'));
  await inRepository(namespace, 'seed', SHOP);

  const implementer = script([bash('echo plums >>stock'), DONE], { model: 'small' });
  const trainee = script([{ error: { status: 400 } }], { model: 'chatter' });
  const lesson = { calls: [{ tool: 'post_experience', arguments: { text: 'The stock is kept sorted.' } }] };
  const reviewer = script([lesson, ACK], { model: 'large' });
  const run = await start(namespace, 'committee', {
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
