import { expect, test } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { LABELS, OPERATOR } from '../../../src/api/names.ts';
import { rangesOf } from '../../../src/dev/policies/blocks.ts';
import { firewallOf } from '../../../src/dev/policies/rules.ts';
import { networkPolicies } from '../../../src/pods/index.ts';
import { passes } from './packets.ts';

test.each([
  [{ cidr: '0.0.0.0/0' }, ['0.0.0.0/0']],
  [{ cidr: '10.1.2.3/8' }, ['10.0.0.0/8']],
  [{ cidr: '0.0.0.0/0', except: ['128.0.0.0/2'] }, ['0.0.0.0/1', '192.0.0.0/2']],
  [{ cidr: '10.0.0.0/30', except: ['10.0.0.1/32', '10.0.0.2/31'] }, ['10.0.0.0/32']],
  [{ cidr: 'fd00::/8' }, []],
])('the block %j is %j', (block, ranges) => expect(rangesOf(block)).toEqual(ranges));

const pod = (last, namespace, labels) => ({
  address: `10.88.0.${last}`,
  namespace,
  namespaceLabels: { 'kubernetes.io/metadata.name': namespace },
  labels,
  ports: [],
});
const pods = {
  operator: pod(2, 'system', OPERATOR.podLabels),
  namesake: pod(3, 'team', OPERATOR.podLabels),
  closed: pod(4, 'team', { [LABELS.network]: 'none' }),
  open: pod(5, 'team', { [LABELS.network]: 'open' }),
};
const policies = networkPolicies('team', installation.parse({ namespace: 'system', image: 'sluice' }));
const firewall = firewallOf(policies, Object.values(pods));

test.each([
  ['closed', 'operator', 'TCP', 8443, true],
  ['closed', 'operator', 'UDP', 8443, false],
  ['closed', 'operator', 'TCP', 8444, false],
  ['closed', 'namesake', 'TCP', 8443, false],
  ['open', 'namesake', 'UDP', 53, true],
  ['open', 'closed', 'TCP', 80, false],
  ['operator', 'open', 'TCP', 80, false],
])("under Sluice's policies, from %s to %s by %s %i: %s", (from, to, protocol, port, expected) =>
  expect(passes(firewall, { from: pods[from].address, to: pods[to].address, protocol, port })).toBe(expected),
);

test('the node is closed to a closed step only', () => {
  const reachesNode = ({ address }) => passes(firewall, { from: address, to: '10.88.0.1', port: 53 }, 'INPUT');
  expect([pods.closed, pods.open].map(reachesNode)).toEqual([false, true]);
});
