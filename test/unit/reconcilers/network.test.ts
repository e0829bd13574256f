import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { LABELS, OPERATOR } from '../../../src/api/names.ts';
import { firewallOf } from '../../../src/dev/policies/rules.ts';
import { networkPolicies } from '../../../src/pods/index.ts';
import { faultOf } from '../../../src/reconcilers/run/network/faults.ts';
import { progressOfHeld } from '../../../src/reconcilers/run/network/held.ts';
import { verdictOn } from '../../../src/reconcilers/run/network/verdict.ts';
import { passes } from '../dev/packets.ts';

const installed = installation.parse({ namespace: 'system', image: 'sluice' });
const own = networkPolicies('team', installed);
const step = { namespace: 'team', labels: { [LABELS.network]: 'none' } };
const [toOperator] = own[0].spec.egress;
const policy = (namespace, type, rules, podSelector = {}) => ({
  metadata: { name: 'other', namespace },
  spec: { podSelector, policyTypes: [type], [type.toLowerCase()]: rules },
});
const egress = (rules, podSelector?) => policy('team', 'Egress', rules, podSelector);
const guarding = (...rules) => policy('system', 'Ingress', rules);
const ports = (...all) => all.map((port) => ({ protocol: 'TCP', port }));
const team = [{ namespaceSelector: { matchLabels: { team: 'a' } } }];
const [WIDER, HIDDEN] = [/other would let this closed step out/, /system\/other blocks the operator's probe port/];

describe('the policies as they are written', () => {
  const notClosed = { matchExpressions: [{ key: LABELS.network, operator: 'NotIn', values: ['none'] }] };

  test.each([
    ['denies all egress', egress(undefined)],
    ['allows the operator too', egress([toOperator])],
    ['follows the mend', egress([{}], notClosed)],
    ['is for other Pods', egress([{}], { matchLabels: { app: 'web' } })],
    ['is in another namespace', policy('elsewhere', 'Egress', [{}])],
    ['is about ingress', policy('team', 'Ingress', [{}])],
    ['opens all ports of the operator to some', guarding({ from: team })],
    ['follows the mend for the probe port', guarding({ from: team, ports: ports(8443, 8444) })],
    ['names the ports', guarding({ ports: ports('api', 'probe') })],
    ['has a range of ports', guarding({ ports: [{ port: 8000, endPort: 9000 }] })],
    ['opens the probe port to all', guarding({ from: team, ports: ports(8443) }, { ports: ports(8444) })],
  ])('are sound beside one that %s', (_, other) => expect(faultOf([...own, other], step, installed)).toBeUndefined());

  test.each([
    ['allows all egress', egress([{}]), WIDER],
    ['allows DNS', egress([{ ports: [{ protocol: 'UDP', port: 53 }] }]), WIDER],
    ["allows the operator's port anywhere", egress([{ ports: toOperator.ports }]), WIDER],
    ['allows every port of the operator', egress([{ to: toOperator.to }]), WIDER],
    [
      "allows the operator's namesakes",
      egress([{ ...toOperator, to: [{ podSelector: toOperator.to[0].podSelector }] }]),
      WIDER,
    ],
    ["opens only the runners' port", guarding({ ports: ports(8443) }), HIDDEN],
    ['opens the probe port to fewer', guarding({ ports: ports('api') }, { from: team, ports: ports(8444) }), HIDDEN],
  ])('are refused at once beside one that %s', (_, other, message) =>
    expect(faultOf([...own, other], step, installed)).toEqual({
      isFinal: true,
      message: expect.stringMatching(message),
    }),
  );

  test.each([
    ['deleted', []],
    ['widened', [{ ...own[0], spec: { ...own[0].spec, egress: [{}] } }]],
  ])("are waited for when Sluice's own was %s", (_, policies) =>
    expect(faultOf(policies, step, installed)).toEqual({ isFinal: false, message: expect.stringContaining('restore') }),
  );

  test('do not hold for a Pod that has lost its label', () =>
    expect(faultOf(own, { ...step, labels: {} }, installed)?.message).toContain(`label ${LABELS.network}`));

  test("let a step reach nothing but the operator's one port whenever they count as sound", () => {
    const [{ namespaceSelector, podSelector }] = toOperator.to;
    const peer = fc.oneof(
      fc.constant({ ipBlock: { cidr: '0.0.0.0/0' } }),
      fc.record(
        { namespaceSelector: fc.constantFrom({}, namespaceSelector), podSelector: fc.constantFrom({}, podSelector) },
        { requiredKeys: [] },
      ),
    );
    const port = fc.record({ protocol: fc.constantFrom('TCP', 'UDP'), port: fc.constantFrom(8443, 8444) });
    const rule = fc.record({ to: fc.array(peer, { maxLength: 2 }), ports: fc.array(port, { maxLength: 2 }) });
    const places = ['system', 'team'].flatMap((namespace) =>
      [OPERATOR.podLabels, {}].map((labels) => ({ namespace, labels })),
    );
    const pods = [...places, step].map((it, at) => ({
      ...it,
      address: `10.0.0.${at}`,
      namespaceLabels: { 'kubernetes.io/metadata.name': it.namespace },
      ports: [],
    }));
    const packets = ['10.0.0.0', '10.0.0.1', '10.0.0.2', '10.0.0.3', '192.0.2.1'].flatMap((to) =>
      ['TCP', 'UDP'].flatMap((protocol) => [8443, 8444].map((port) => ({ from: '10.0.0.4', to, protocol, port }))),
    );
    fc.assert(
      fc.property(rule, (extra) => {
        const policies = [...own, egress([extra])];
        const firewall = firewallOf(policies, pods);
        const passing = packets.filter((packet) => passes(firewall, packet));
        expect(faultOf(policies, step, installed) === undefined).toBe(passing.length === 1);
      }),
      { numRuns: 200 },
    );
  });
});

describe('the verdict on a probe', () => {
  const verdict = ({ outcome = 'blocked', thorough = false, ageMs = 5, ...rest }) =>
    verdictOn({ probed: { outcome, thorough, ageMs }, unchangedMs: Infinity, isNodeProven: true, ...rest });
  const held = (text) => ({
    kind: 'probe',
    thorough: true,
    hold: { isFinal: false, message: expect.stringContaining(text) },
  });

  test.each([
    [{}, { kind: 'closed' }],
    [{ isNodeProven: false }, { kind: 'probe', thorough: true }],
    [{ isNodeProven: false, thorough: true }, { kind: 'closed' }],
    [{ ageMs: 40_000 }, { kind: 'probe', thorough: false }],
    [{ unchangedMs: 4 }, { kind: 'probe', thorough: false }],
    [{ outcome: 'reached' }, held('Install a network plugin')],
    [{ outcome: 'unknown' }, held('8443 and 8444')],
    [{ fault: { isFinal: false, message: 'Gone.' } }, held('Gone.')],
  ])('%j', (evidence, expected) => expect(verdict(evidence)).toEqual(expected));
});

test.each([
  ['is not held', undefined, 0, 60, undefined],
  ['was held just now', { since: 59 }, 0, 60, undefined],
  ['has been held for a while', { since: 50 }, 0, 60, 'AttemptWaiting'],
  ['has been held for the whole grace', { since: 30 }, 0, 60, 'AttemptEnded'],
  ['was held long before its step was due', { since: 0 }, 55, 60, 'AttemptWaiting'],
  ['is held for good', { since: 60, isFinal: true }, 0, 60, 'AttemptEnded'],
])('an attempt whose Pod %s', (_, hold, dueAt, now, type) => {
  const connections = new Map([['pod', { held: hold && { ...hold, since: hold.since * 1000, message: 'Why.' } }]]);
  const observation = { connections, now: now * 1000, settings: { startErrorGraceSecs: 30 } };
  const task = { step: 'a', visit: 1, attempt: 1, since: dueAt * 1000 };
  expect(progressOfHeld(task, 'pod', observation)?.[0].type).toBe(type);
});
