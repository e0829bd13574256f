import { expect, test } from 'vitest';
import { catalogue, pairsOf } from '../../../src/api/catalogue.ts';
import { budgetsFor } from '../../../src/reconcilers/run/runners/models.ts';
import { budgetsOf, isLimited, spentBudget } from '../../../src/server/gateway/budgets.ts';
import { CATALOGUE } from '../../e2e/support/models.ts';

const withModel = (namespaces) => ({ ...CATALOGUE, models: [{ ...CATALOGUE.models[0], namespaces }] });

test.each([
  [['*'], true],
  [['lab', 'team'], true],
  [['lab'], false],
  [[], false],
])('whether a model for %j serves the namespace "team"', (namespaces, serves) => {
  expect(pairsOf(catalogue.parse(withModel(namespaces)), 'team').has('mini#small')).toBe(serves);
});

test.each([
  [undefined, `Add "namespaces: [team-a, team-b]" to it, or "namespaces: ['*']" for every namespace.`],
  [['team-*'], 'must be the name of a namespace, or "*" for all'],
])('a model for %j is refused', (namespaces, message) => {
  const { issues } = catalogue.safeParse(withModel(namespaces)).error;
  expect(issues.map((issue) => issue.message)).toEqual([expect.stringContaining(message)]);
});

test.each([
  [undefined, undefined, {}, { defaultBudget: { tokens: 50_000_000, costUsd: 50 } }],
  [undefined, undefined, { tokens: 5, costUsd: 0 }, { defaultBudget: { tokens: 5 } }],
  [undefined, undefined, { tokens: 0, costUsd: 0 }, {}],
  [{ costUsd: 900 }, undefined, {}, { budget: { costUsd: 900 } }],
  [undefined, { tokens: 1e9 }, {}, { budget: { tokens: 1e9 } }],
  [{ tokens: 7 }, { tokens: 9, costUsd: 1 }, {}, { budget: { tokens: 7, costUsd: 1 } }],
])("a Workflow's %j and a Run's %j, with the default %j", (ofWorkflow, ofRun, defaultBudget, expected) => {
  expect(budgetsFor(ofWorkflow, ofRun, catalogue.parse({ defaultBudget }))).toEqual(expected);
});

test("the gateway holds a child's agent to its root's default budget, which asks for no price", async () => {
  const accounts = [
    { run: { name: 'root', uid: 'root' }, step: 'below', defaultBudget: { tokens: 1000, costUsd: 2 } },
    { run: { name: 'child', uid: 'child' }, step: 'work' },
  ];
  const after = (tokens, costUsd) => spentBudget(accounts, { used: async () => ({ run: { tokens, costUsd } }) });
  expect([isLimited(accounts), budgetsOf(accounts)]).toEqual([true, []]);
  expect(await after(999, 1.9)).toBeUndefined();
  expect(await after(1000, 0)).toBe('The default budget of the Run "root" is spent: 1000 of 1000 tokens.');
  expect(await after(1, 2)).toBe('The default budget of the Run "root" is spent: $2 of $2.');
});
