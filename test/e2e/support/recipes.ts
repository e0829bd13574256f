import { expect } from 'vitest';
import { recipes, verdict } from '../../nix/recipes.ts';
import { apply, eventually, freshNamespace } from './cluster.ts';
import { startGitServer } from './git-server.ts';
import { requestsFor, script, shellCall } from './models.ts';
import { resource, runNamed, sluice } from './runs.ts';

export const CHECK = `printf '#!/bin/sh\\nsort -c stock\\n' >check; chmod +x check; echo pears >stock`;

export const heard = async (model) => (await requestsFor(model)).map(({ body }) => JSON.stringify(body));
export const visitsOf = ({ steps }) => Object.fromEntries(steps.map(({ name, visits }) => [name, visits]));

export async function startRecipe(namespace, name, args) {
  const run = resource('Run', name, { workflowRef: { name }, arguments: args });
  await apply(namespace, resource('Workflow', name, recipes[name]));
  await apply(namespace, run);
  return runNamed(namespace, name);
}

/** Takes a ticket through the whole of implement-ticket, with one real harness as every agent. */
export async function implementsTicket(pair: string) {
  const namespace = await freshNamespace();
  const password = 'made-up-git-password';
  const server = await startGitServer(namespace, password, `${CHECK}; echo 'Name fruits in the plural.' >AGENTS.md`);
  const stringData = { username: 'user', password, host: server.url };
  await apply(namespace, { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'git-credentials' }, stringData });

  const shell = (command) => shellCall(pair.split('#')[0], command);
  const model = script([
    { text: 'Append a line to stock.' },
    ...[shell('echo figs >>stock; env; cat .git/config'), { text: 'Figs are in stock.' }],
    ...[shell('sort -o stock stock; echo Figs >NEWS'), { text: 'It is sorted.' }],
    { text: JSON.stringify(verdict('ACK', 'The figs are in their place.')) },
  ]);
  const args = { url: server.url, title: 'Stock figs', ticket: model.marker, agent: pair, reviewers: pair };
  const run = await startRecipe(namespace, 'implement-ticket', args);
  const asking = await eventually(async () => {
    const status = await run.status();
    expect(status.gates ?? status.finishedAt).toBeDefined();
    return status;
  }, 390_000);
  expect(asking.gates?.[0].evidence, JSON.stringify(asking)).toEqual([
    { title: 'The plan', summary: '1 line' },
    { title: 'The change', summary: '2 files changed, +2 -0' },
    { title: 'The reviews', summary: expect.any(String) },
  ]);

  const { stderr } = await sluice(namespace, ['answer', run.name, 'approve']);
  expect(stderr).toMatch(/The plan\s+Append a line.*The change.*\+Figs.*\+figs\s+pears.*The reviews.*in their place/s);
  const status = await run.succeeds();
  expect(visitsOf(status)).toMatchObject({ plan: 1, implement: 1, check: 2, fix: 1, review: 1, approve: 1, ship: 1 });
  const { commit } = status.outputs;
  expect(await server.git('rev-parse', 'sluice/implement-ticket')).toBe(commit);
  expect(await server.git('show', 'main:stock', `${commit}:stock`, `${commit}:NEWS`)).toBe('pears\nfigs\npears\nFigs');

  const calls = await heard(model);
  expect(calls).toHaveLength(6);
  expect(calls[0]).toContain('Name fruits in the plural.');
  // The fix has the first prompt, what the shell printed then, and the answer, before the check's output.
  expect(calls[3]).toMatch(/Append a line to stock.*repositoryformatversion.*Figs are in stock.*disorder: figs/);
  expect(calls.join()).not.toContain(password);
}
