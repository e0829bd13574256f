import { expect, test } from 'vitest';
import { FairLimiter } from '../../../src/controller/fair-limiter.ts';
import { judgeAnswer } from '../../../src/engine/answers.ts';
import { scopesOf } from '../../../src/engine/cache-scopes.ts';
import { fold } from '../../../src/engine/state.ts';
import { renderCachedPaths } from '../../../src/evaluation/cached-paths.ts';
import { originOf } from '../../../src/evaluation/delivery.ts';
import { startedByText } from '../../../src/views/text/triggers.ts';

const github = { metadata: { name: 'ci' }, spec: { webhook: { provider: 'github' } } };
const pull = (rest) => originOf(github, { type: 'pull_request', actor: 'eve', ...rest });
const task = { step: 'test', inputs: {} };

function stateOf(startedBy) {
  const workflow = { steps: [{ name: 'test', script: 'true', cache: { key: 'k' } }] };
  const pinned = { workflow, args: {}, directories: {} };
  return fold([{ type: 'RunStarted', at: 0, run: { name: 'a' }, workflowName: 'ci', pinned, startedBy }]);
}

test.each([{}, { scope: 'main' }])(
  "outsiders read trusted Runs' cached paths of %j, and save only their own",
  (entry) => {
    const scopes = (startedBy) => scopesOf(stateOf(startedBy), task, entry);
    const trusted = scopes(undefined);
    expect(scopes(originOf(github, { type: 'push', actor: 'ann' }))).toEqual(trusted);
    const outsiders = [
      pull({ fork: 'eve/shop' }),
      pull({ fork: 'mal/shop' }),
      pull({}),
      pull({ type: 'issues' }),
      originOf({ ...github, spec: { webhook: { provider: 'bearer' } } }, { type: 'push' }),
    ].map(scopes);
    for (const own of outsiders) expect(own.slice(1)).toEqual(trusted);
    expect(new Set([trusted, ...outsiders].map(([saved]) => saved)).size).toBe(outsiders.length + 1);
  },
);

test("an outsider's step results have a key of their own, and no other's key changes", async () => {
  const carried = (startedBy) => renderCachedPaths(stateOf(startedBy), task, undefined);
  expect(await carried(undefined)).toEqual({});
  expect(await carried(pull({}))).toEqual({ cacheScopes: [[pull({}).isolation]] });
});

test('a Run that follows from another inherits its actors and its isolation', () => {
  const cause = pull({ fork: 'eve/shop' });
  const next = originOf({ metadata: { name: 'notify' }, spec: { runs: {} } }, { type: 'Failed', actor: 'ann', cause });
  expect(next).toMatchObject({ depth: 2, actors: ['ann', 'eve'], isolation: cause.isolation });
});

test.each([
  ['Ann', true],
  ['oidc:ann', true],
  ['https://id.example.com#ann', true],
  ['oidc:ann@example.com', true],
  ['anna', false],
  ['ann:bob', false],
])('%s is taken for the actor ann: %s', (username, isExcluded) => {
  const gate = { step: 'ship', visit: 1, options: ['approve'], excludedActors: ['ann'] };
  expect('refusal' in judgeAnswer(gate, 'approve', { username, groups: [] })).toBe(isExcluded);
});

test('a namespace with much to evaluate lets another go after one piece, even one that fails', async () => {
  const [limiter, order] = [new FairLimiter({ total: 1, perGroup: 1 }), []];
  const piece = (group) => limiter.run(group, () => Promise.reject(order.push(group)));
  await Promise.allSettled([...'aaaabbc'].map(piece));
  expect(order.join('')).toBe('abcabaa');
});

test('a Run that was fired by hand says so, whatever actor its event names', () => {
  const startedBy = pull({ id: '7', by: 'ann' });
  expect(startedBy.actors).toEqual(['eve', 'ann']);
  expect(startedByText(startedBy)).toBe('the Trigger ci, for the "pull_request" event "7", fired by hand by "ann"');
});
