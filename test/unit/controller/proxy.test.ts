import { expect, test } from 'vitest';
import { outbound } from '../../../src/api/outbound.ts';
import { isDirect, proxyFromEnvironment } from '../../../src/controller/proxy.ts';

test.each([
  ['https://localhost', '', true],
  ['https://127.8.0.1', '', true],
  ['https://[::1]:6443', '', true],
  ['https://a.example', '', false],
  ['https://a.example', '*', true],
  ['https://a.example', ' A.Example ', true],
  ['https://b.a.example', 'a.example', true],
  ['https://ba.example', 'a.example', false],
  ['https://a.example', '.a.example', false],
  ['https://b.a.example', '*.a.example', true],
  ['https://a.example', 'a.example:443', true],
  ['https://a.example:6443', 'a.example:443', false],
  ['https://10.1.2.3', '10.0.0.0/8', true],
  ['https://11.1.2.3', '10.0.0.0/8', false],
  ['https://10.1.2.3', '10.0.0.0/99', false],
  ['https://10.1.2.3', '2.3', false],
  ['https://10.1.2.3:6443', '10.1.2.3:6443', true],
  ['https://[fd00::5]', 'fd00::/8', true],
  ['https://[fd00::5]:6443', '[fd00:0::5]:6443', true],
  ['https://[fd00::5]', '10.0.0.0/8', false],
])('%s with the entry "%s" is direct: %s', (url, entry, expected) => {
  expect(isDirect(new URL(url), [entry])).toBe(expected);
});

test.each([
  [{ HTTPS_PROXY: 'http://upper', https_proxy: 'http://lower' }, 'http://upper'],
  [{ HTTPS_PROXY: '', https_proxy: 'lower:3128' }, 'http://lower:3128'],
  [{ HTTP_PROXY: 'http://plain' }, undefined],
  [{ HTTPS_PROXY: 'http://upper', no_proxy: 'b.example,a.example' }, undefined],
])('%j gives an HTTPS server the proxy %s', (env, expected) => {
  expect(proxyFromEnvironment(new URL('https://a.example'), env)).toBe(expected);
});

const block = (kind) => `-----BEGIN ${kind}-----\nAAAA\n-----END ${kind}-----\n`;

test.each([
  [{ proxy: 'http://proxy:3128/', certificateAuthorities: `# Our-own\n${block('CERTIFICATE')}`.repeat(2) }, true],
  [{ proxy: 'http://ann:password@proxy:3128' }, false],
  [{ proxy: 'proxy:3128' }, false],
  [{ noProxy: ['a,b'] }, false],
  [{ certificateAuthorities: block('PRIVATE KEY') + block('CERTIFICATE') }, false],
  [{ certificateAuthorities: 'ca.pem' }, false],
])('the values %j are taken: %s', (values, expected) => {
  expect(outbound.safeParse(values).success).toBe(expected);
});
