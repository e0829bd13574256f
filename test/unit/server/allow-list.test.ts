import { expect, test } from 'vitest';
import { addressRules } from '../../../src/api/allow-list.ts';
import { network } from '../../../src/api/network.ts';
import { proxyPass, readProxyPass } from '../../../src/identity/proxy-pass.ts';
import { signerOf } from '../../../src/identity/signer.ts';
import { MOST_TARGETS } from '../../../src/protocol/connections.ts';
import { tallied } from '../../../src/record/connections.ts';
import { addressCheck, isListed, rangesAround } from '../../../src/server/allow/rules.ts';
import { targetOf } from '../../../src/server/outbound/target.ts';
import { checkShape } from '../../../src/validation/shape.ts';

test.each([
  ['a.example:443', 'a.example', true],
  ['a.example:80', 'A.Example', true],
  ['A.EXAMPLE.:443', 'a.example', true],
  ['a.example:22', 'a.example', false],
  ['a.example:22', 'a.example:22', true],
  ['a.example:443', 'a.example:22', false],
  ['b.a.example:443', 'a.example', false],
  ['c.b.a.example:443', '*.a.example', true],
  ['a.example:443', '*.a.example', false],
  ['ba.example:443', '*.a.example', false],
  ['a.example.b.example:443', 'a.example', false],
  ['a.example@b.example:443', 'a.example', false],
  ['192.0.2.1:443', '192.0.2.1', true],
  ['192.0.2.1:443', '*.2.1', false],
])('a request for %s is within the list [%s]: %s', (text, entry, expected) => {
  expect(isListed(targetOf('CONNECT', text), [entry])).toBe(expected);
});

test.each([
  ['GET', '/path'],
  ['GET', 'ftp://a.example/'],
  ['TRACE', 'http://a.example/'],
  ['CONNECT', 'a.example:0'],
  ['CONNECT', '*:443'],
])('%s %s is no request for a proxy', (method, text) => {
  expect(() => targetOf(method, text)).toThrow(/takes CONNECT|no host and port/);
});

const mayDial = (rules, address) => addressCheck(addressRules.parse(rules))('git.corp.example', address);
const BY_NAME = { privateTargets: ['*.corp.example'] };

test.each([
  ...['192.0.2.1', '172.32.0.1', '2001:db8::1', '::ffff:192.0.2.1', '64:ff9b::192.0.2.1'].map((it) => [it, true, true]),
  ...['10.0.0.1', '172.31.0.1', '192.168.0.1', '100.64.0.1', '224.0.0.1', '34.118.224.1'].map((it) => [
    it,
    false,
    true,
  ]),
  ...['fd12::1', '::ffff:10.0.0.1', '::ffff:a00:1', '64:ff9b::a00:1', '2002:a00:1::'].map((it) => [it, false, true]),
  ...['0.0.0.0', '127.0.0.1', '169.254.1.1', '::', '::1', 'fe80::1', '::ffff:127.0.0.1'].map((it) => [
    it,
    false,
    false,
  ]),
  ...['fd00:ec2::1', '64:ff9b::169.254.1.1', 'no address'].map((it) => [it, false, false]),
])('%s may be dialled: %s, and if the installer lists its name: %s', (address, byDefault, byName) => {
  expect([mayDial({}, address), mayDial(BY_NAME, address)]).toEqual([byDefault, byName]);
});

test.each([
  [{ privateTargets: ['10.1.0.0/16'] }, '10.1.2.3', true],
  [{ privateTargets: ['10.1.0.0/16'] }, '10.2.2.3', false],
  [{ privateTargets: ['127.0.0.1/32'] }, '127.0.0.1', true],
  [{ privateTargets: ['other.corp.example'] }, '10.1.2.3', false],
  [{ clusterRanges: ['192.0.2.0/24'] }, '192.0.2.1', false],
  [{ clusterRanges: rangesAround(['', '2001:db8:0:1::5']) }, '2001:db8:0:2::9', false],
])('with %j, %s may be dialled: %s', (rules, address, expected) => {
  expect(mayDial(rules, address)).toBe(expected);
});

test.each([
  [{ allow: ['https://a.example'] }, 'Write a host name'],
  [{ allow: ['10.0.0.0/8'] }, 'Write a host name'],
  [{ allow: ['*'] }, 'Write a host name'],
  [{ allow: ['a.example:70000'] }, 'Write a host name'],
  [{ allow: ['{{ args.host }}'] }, 'template'],
  [{ allow: [] }, /\S/],
  [{ alow: ['a.example'] }, 'allow'],
  [['a.example'], /map/],
  ['closed', /none/],
])('network: %j is refused', (value, message) => {
  expect(
    checkShape(network, value, ['network'])
      .errors.map((it) => it.message)
      .join(),
  ).toMatch(message);
});

test('a pass holds only as it was signed', () => {
  const [signer, holder] = [signerOf(() => 'key'), { run: { uid: 'u' }, worker: 'pod', allow: ['a.example'] }];
  const [pass, wider] = [holder, { ...holder, allow: ['b.example'] }].map((it) => proxyPass(it, signer));
  expect(readProxyPass(pass, signer)).toEqual(holder);
  expect(readProxyPass(`${wider.split('.')[0]}.${pass.split('.')[1]}`, signer)).toBeUndefined();
});

test('every connection is counted, in a list of bounded length', () => {
  const many = (refusal) => Array.from({ length: 250 }, (_, at) => ({ host: `h${at}`, port: 443, refusal, count: 1 }));
  const all = tallied(tallied([], many('NotListed')), [...many(), ...many()]);
  expect(all).toHaveLength(MOST_TARGETS.allowed + MOST_TARGETS.refused + 1);
  expect(all.filter(({ refusal }) => !refusal).map(({ count }) => count)).toEqual(Array(MOST_TARGETS.allowed).fill(2));
  expect(all.find(({ host }) => host === '*')).toEqual({ host: '*', port: 0, refusal: 'TooMany', count: 250 });
});
