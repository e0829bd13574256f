import { expect, test } from 'vitest';
import { ListPage } from '../../../src/cli/watch/list-page.ts';
import { textOf } from '../../../src/views/line.ts';

const sum = {
  runs: 1,
  calls: 2,
  tokens: { input: 30, cacheRead: 0, cacheWrite: 0, output: 4 },
  costUsd: 1,
  unpricedTokens: 0,
};

test('the usage page scrolls between its headings and its total, and changes its grouping and period', async () => {
  const asked = [];
  async function usage(query) {
    asked.push(query);
    const rows = Array.from({ length: 9 }, (_, at) => ({ name: `${query.by}-${at}`, ...sum }));
    return { ...query, rows, total: sum, unpricedModels: [] };
  }
  const { show: page } = new ListPage({ cluster: { namespace: 'team' }, records: { usage } }).press('u');
  async function after(...keys) {
    for (const key of keys) page.press(key);
    await page.refresh();
    return page.draw({ width: 80, height: 5 }).lines.map((line) => textOf(line).split('  ')[0]);
  }

  const title = 'Usage in team by workflow, in all recorded Runs';
  expect(await after()).toEqual([title, 'WORKFLOW', 'workflow-0', 'workflow-1', 'TOTAL']);
  expect(await after('end')).toEqual([title, 'WORKFLOW', 'workflow-7', 'workflow-8', 'TOTAL']);
  expect((await after('tab', 'p')).slice(0, 3)).toEqual([
    'Usage in team by model, in the last 30d',
    'MODEL',
    'model-0',
  ]);
  expect([asked[0], asked.at(-1)]).toEqual([{ by: 'workflow' }, { by: 'model', since: expect.stringMatching(/Z$/) }]);
  expect(page.press('escape')).toBe('back');
});
