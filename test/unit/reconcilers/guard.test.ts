import { expect, onTestFinished, test, vi } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { LABELS, MOUNT_CHECK } from '../../../src/api/names.ts';
import { NETWORK_POLICIES } from '../../../src/controller/kinds.ts';
import { createLogger } from '../../../src/controller/log.ts';
import { networkPolicies } from '../../../src/pods/index.ts';
import { Dismissed } from '../../../src/protocol/runner-hub.ts';
import { keyOf } from '../../../src/reconcilers/run/caches/keys.ts';
import { GuardedHub } from '../../../src/reconcilers/run/network/guard.ts';
import { PolicyWatcher } from '../../../src/reconcilers/run/network/watcher.ts';
import { Objects } from '../../record/objects.ts';

const installed = installation.parse({ namespace: 'system', image: 'sluice' });
const [closed] = networkPolicies('team', installed);
const caller = { run: { namespace: 'team', name: 'run', uid: 'u' }, worker: 'pod' };
const blocked = { outcome: 'blocked', thorough: true, ageMs: 0 };
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

async function guarded(labels = { [LABELS.network]: 'none' }) {
  const [client, clock, over] = [new Objects(), { now: 0 }, new AbortController()];
  const now = () => clock.now;
  for (const policy of networkPolicies('team', installed)) await client.create(NETWORK_POLICIES, policy);
  const context = { client, installation: installed, log: createLogger('error'), now, isLeader: () => true };
  const policies = new PolicyWatcher(context, () => [labels]);
  onTestFinished(() => {
    over.abort();
    policies.stop();
  });
  await policies.start();
  clock.now = 60_000;
  const podOf = () => ({ metadata: { labels }, spec: { nodeName: 'node' } });
  const hub = new GuardedHub({ policies, podOf }, vi.fn(), vi.fn(), now);
  hub.assign(keyOf(caller.run), { workers: new Map([['pod', { kind: 'idle' }]]), isOver: false });
  const connection = () => hub.connectionsOf(keyOf(caller.run)).get('pod');
  return {
    client,
    connection,
    poll: (probed?) => hub.poll(caller, { process: 'p', started: false, mayOffer: true, probed }, over.signal),
    isOffered: () =>
      connection()
        .requests.values()
        .some(({ offer }) => offer),
  };
}

test.each([
  ['a closed Pod whose probe was blocked', { [LABELS.network]: 'none' }, blocked, true],
  ['a closed Pod whose probe got through', { [LABELS.network]: 'none' }, { ...blocked, outcome: 'reached' }, false],
  ['an open Pod', { [LABELS.network]: 'open' }, undefined, true],
  ['the check of mounts', { [LABELS.network]: 'none', [LABELS.step]: MOUNT_CHECK }, undefined, true],
  ['a Pod that has lost its label', {}, blocked, false],
])('%s is offered a command or not', async (_, labels, probed, expected) => {
  const { poll, isOffered } = await guarded(labels);
  void poll(probed);
  expect(isOffered()).toBe(expected);
});

test('a closed runner from before an upgrade is dismissed', async () => {
  await expect((await guarded()).poll()).rejects.toThrow(Dismissed);
});

test('a quick probe counts between a thorough one that was blocked and one that got through', async () => {
  const { poll, connection } = await guarded();
  const quick = { ...blocked, thorough: false };
  const again = { kind: 'probe', thorough: true };
  expect(await poll(quick)).toEqual(again);
  void poll(blocked);
  void poll(quick);
  expect([...connection().requests]).toEqual([{ offer: 'p' }, { offer: 'p' }]);
  expect(await poll({ ...quick, outcome: 'reached' })).toEqual(again);
  expect(connection().held.message).toContain('does not enforce');
  expect(await poll(quick)).toEqual(again);
});

test('a change of the policy withdraws a waiting offer, and only a later probe renews it', async () => {
  const { client, poll, isOffered } = await guarded();
  const waiting = poll(blocked);
  client.update(NETWORK_POLICIES, closed.metadata, ({ spec }) => spec.egress.push({}));
  expect(await waiting).toEqual({ kind: 'wait' });
  expect(isOffered()).toBe(false);
  await eventually(() => expect(client.peek(NETWORK_POLICIES, closed.metadata).spec).toEqual(closed.spec));
  expect(await poll({ ...blocked, ageMs: 1 })).toMatchObject({ kind: 'probe' });
  void poll(blocked);
  expect(isOffered()).toBe(true);
});
