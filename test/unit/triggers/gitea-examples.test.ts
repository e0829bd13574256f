import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { judgeDelivery } from '../../../src/evaluation/delivery.ts';
import { createSandbox } from '../../../src/sandbox/index.ts';

const sandbox = createSandbox();
afterAll(() => sandbox.close());

function judge(file, type, body) {
  const text = readFileSync(new URL(`../../../examples/gitea/${file}.yaml`, import.meta.url), 'utf8');
  const { spec } = parseAllDocuments(text).at(-1).toJS();
  const repository = { clone_url: 'https://git.example/team/shop.git', default_branch: 'main' };
  return judgeDelivery(spec, { eventJson: JSON.stringify({ type, body: { ...body, repository } }) }, sandbox);
}

test.each([
  ['refs/heads/main', 'main'],
  ['refs/heads/fix/refs/heads/x', 'fix/refs/heads/x'],
  ['refs/tags/v1', 'Skipped'],
])('a push to %s gives %s', async (ref, expected) => {
  const { spec, result } = await judge('ci', 'push', { ref, after: 'abc' });
  expect(spec?.arguments.branch ?? result).toBe(expected);
});

test.each([
  ['Run', 'label_updated', 'open', [{ name: 'bug' }, { id: 2, name: 'agent' }]],
  ['Skipped', 'label_updated', 'open', []],
  ['Skipped', 'label_updated', 'open', [{ name: 'agents' }, { name: 'no agent', description: '"name": "agent"' }]],
  ['Skipped', 'label_updated', 'closed', [{ name: 'agent' }]],
  // When all labels are removed at once, Gitea sends those that the ticket had.
  ['Skipped', 'label_cleared', 'open', [{ name: 'agent' }]],
])('it is %s for %s on a ticket that is %s and has %j', async (expected, action, state, labels) => {
  const issue = { number: 7, title: 'Stock figs', body: '', state, labels };
  expect((await judge('tickets', 'issues', { action, issue })).result).toBe(expected);
});
