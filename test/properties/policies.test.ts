import { BlockList } from 'node:net';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { firewallOf } from '../../src/dev/policies/rules.ts';
import { passes } from '../unit/dev/packets.ts';

const NAMESPACES = { a: { team: 'x' }, b: { team: 'y' }, c: {} };
const namespace = fc.constantFrom(...Object.keys(NAMESPACES));
const value = fc.constantFrom('x', 'y');
const some = (item, maxLength = 2) => fc.array(item, { maxLength });
const partial = (fields) => fc.record(fields, { requiredKeys: [] });
const selector = (key) =>
  partial({
    matchLabels: partial({ [key]: value }),
    matchExpressions: some(
      fc.oneof(
        fc.record({ key: fc.constant(key), operator: fc.constantFrom('In', 'NotIn'), values: fc.tuple(value) }),
        fc.record({ key: fc.constant(key), operator: fc.constantFrom('Exists', 'DoesNotExist') }),
      ),
      1,
    ),
  });
const address = fc.integer({ min: 0, max: 7 }).map((last) => `200.0.0.${last}`);
const cidr = (...lengths) => fc.tuple(address, fc.constantFrom(...lengths)).map((parts) => parts.join('/'));
const peer = fc.oneof(
  fc.record({ podSelector: selector('app') }),
  fc.record(
    { namespaceSelector: selector('team'), podSelector: selector('app') },
    { requiredKeys: ['namespaceSelector'] },
  ),
  fc.record({ ipBlock: fc.record({ cidr: cidr(0, 29, 30), except: some(cidr(31, 32)) }) }),
);
const [protocol, number] = [fc.constantFrom('TCP', 'UDP'), fc.integer({ min: 1, max: 3 })];
const port = fc.oneof(
  partial({ protocol, port: fc.oneof(number, fc.constant('web')) }),
  fc.record({ protocol, port: fc.constantFrom(1, 2), endPort: fc.constantFrom(2, 3) }),
);
const policy = fc.record({
  metadata: fc.record({ namespace }),
  spec: fc.record({
    podSelector: selector('app'),
    policyTypes: fc.subarray(['Ingress', 'Egress'], { minLength: 1 }),
    ingress: some(partial({ from: some(peer), ports: some(port) })),
    egress: some(partial({ to: some(peer), ports: some(port) })),
  }),
});
const ports = some(fc.record({ name: fc.constant('web'), protocol, containerPort: number }), 1);
const pods = fc
  .uniqueArray(fc.record({ address, namespace, labels: partial({ app: value }), ports }), {
    minLength: 3,
    selector: (it) => it.address,
  })
  .map((all) => all.map((it) => ({ ...it, namespaceLabels: NAMESPACES[it.namespace] })));

// What follows reads the API's documentation for one packet at a time, and shares no code with the translation.
function isIn(ip, range) {
  const [list, [network, length]] = [new BlockList(), range.split('/')];
  list.addSubnet(network, Number(length));
  return list.check(ip);
}
const OPERATORS = {
  In: (found, values) => values.includes(found),
  NotIn: (found, values) => !values.includes(found),
  Exists: (found) => found !== undefined,
  DoesNotExist: (found) => found === undefined,
};
const fits = (labels, { matchLabels = {}, matchExpressions = [] } = {}) =>
  Object.keys(matchLabels).every((key) => labels[key] === matchLabels[key]) &&
  matchExpressions.every(({ key, operator, values }) => OPERATORS[operator](labels[key], values));
const emptyOrSome = (list, check) => !list?.length || list.some(check);

function isAllowed(policies, all, packet) {
  const podAt = (ip) => all.find((it) => it.address === ip);
  const isPort = ({ protocol = 'TCP', port, endPort = port }) =>
    protocol === packet.protocol &&
    (port === 'web'
      ? podAt(packet.to)?.ports.some((it) => it.protocol === protocol && it.containerPort === packet.port)
      : port === undefined || (port <= packet.port && packet.port <= endPort));
  function side(type, own, other) {
    const [pod, ip] = [podAt(packet[own]), packet[other]];
    const isPeer = ({ ipBlock, namespaceSelector, podSelector }) => {
      if (ipBlock) return isIn(ip, ipBlock.cidr) && !ipBlock.except.some((range) => isIn(ip, range));
      const it = podAt(ip);
      if (!it || !fits(it.labels, podSelector)) return false;
      return namespaceSelector ? fits(it.namespaceLabels, namespaceSelector) : it.namespace === pod.namespace;
    };
    const applying = policies.filter(
      ({ metadata, spec }) =>
        metadata.namespace === pod?.namespace && spec.policyTypes.includes(type) && fits(pod.labels, spec.podSelector),
    );
    return emptyOrSome(applying, ({ spec }) =>
      spec[type.toLowerCase()].some((rule) => emptyOrSome(rule[other], isPeer) && emptyOrSome(rule.ports, isPort)),
    );
  }
  return side('Egress', 'from', 'to') && side('Ingress', 'to', 'from');
}

test('the firewall passes exactly the packets that the policies allow', () => {
  const packets = fc.array(fc.record({ from: address, to: address, protocol, port: number }), {
    minLength: 30,
    maxLength: 30,
  });
  const seen = new Set();
  fc.assert(
    fc.property(fc.array(policy, { minLength: 1, maxLength: 6 }), pods, packets, (policies, all, sent) => {
      const firewall = firewallOf(policies, all);
      for (const packet of sent) {
        const expected = isAllowed(policies, all, packet);
        seen.add(expected);
        expect(passes(firewall, packet), JSON.stringify(packet)).toBe(expected);
      }
    }),
    { numRuns: 300 },
  );
  expect(seen.size).toBe(2);
});
