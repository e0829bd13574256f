import { createHmac } from 'node:crypto';
import { createRequire } from 'node:module';
import { Webhook } from 'standardwebhooks';
import { describe, expect, test } from 'vitest';
import { forkOf } from '../../../src/evaluation/forks.ts';
import { arrivalOf } from '../../../src/server/hooks/arrival.ts';
import { Connections } from '../../../src/server/hooks/connections.ts';
import { isUsable, signatureFault } from '../../../src/server/hooks/signatures.ts';

const published = createRequire(import.meta.url)('@octokit/webhooks-examples');
const example = (type) => structuredClone(published.find(({ name }) => name === type).examples[0]);

const [SECRET, KEY] = ['made-up-secret', `whsec_${btoa('made-up-key-of-some-length')}`];
const NOW = 1_800_000_000_000;
const JSON_TEXT = '{"a": "ä + 100%", "n": 12345678901234567890}';
const FORM = { 'content-type': 'application/x-www-form-urlencoded' };
const form = String(new URLSearchParams({ payload: JSON_TEXT }));
const hex = (signed, secret = SECRET) => createHmac('sha256', secret).update(signed).digest('hex');
const request = (headers, body = JSON_TEXT) => ({ headers, body: Buffer.from(body) });

const standard = (at = NOW) => ({
  'webhook-id': 'one',
  'webhook-timestamp': String(at / 1000),
  'webhook-signature': `v1,b2xk ${new Webhook(KEY).sign('one', new Date(at), JSON_TEXT)}`,
});

describe('signatures', () => {
  const SIGNED = [
    ['github', SECRET, request({ 'x-hub-signature-256': `sha256=${hex(JSON_TEXT)}` })],
    ['github', SECRET, request({ ...FORM, 'x-hub-signature-256': `sha256=${hex(form)}` }, form)],
    ['gitea', SECRET, request({ 'x-gitea-signature': hex(JSON_TEXT) })],
    ['gitea', SECRET, request({ ...FORM, 'x-gitea-signature': hex(JSON_TEXT) }, form)],
    ['gitlab', KEY, request(standard())],
    ['standard', KEY, request(standard(NOW - 299_000))],
    ['standard', KEY.slice(6), request(standard())],
  ];
  const WITH_TOKEN = [
    ['gitlab', SECRET, request({ 'x-gitlab-token': SECRET })],
    ['bearer', SECRET, request({ authorization: `bearer ${SECRET}` })],
  ];

  test.each([...SIGNED, ...WITH_TOKEN])('%s is taken with its secret alone (%#)', (provider, secret, sent) => {
    expect(signatureFault(provider, sent, secret, NOW)).toBeUndefined();
    expect(signatureFault(provider, sent, `${secret.slice(0, 8)}x${secret.slice(9)}`, NOW)).toContain('did not fit');
    expect(signatureFault(provider, { ...sent, headers: {} }, secret, NOW)).toContain('It had no');
    const { eventJson } = arrivalOf(provider, sent, secret);
    expect(eventJson).toContain(`"body":${JSON_TEXT}}`);
    expect(Object.keys(JSON.parse(eventJson).headers).join()).not.toMatch(/signature|token|authorization/);
  });

  test.each(SIGNED)('%s is refused with another body (%#)', (provider, secret, { headers, body }) => {
    expect(signatureFault(provider, request(headers, `${body}&a`), secret, NOW)).toContain('did not fit');
  });

  test.each([
    ['standard', { ...standard(), 'webhook-id': 'two' }, 'did not fit'],
    ['standard', standard(NOW - 301_000), 'Check both clocks'],
    ['standard', standard(NOW + 301_000), 'Check both clocks'],
    ['gitlab', { 'x-gitlab-token': KEY }, 'no webhook-signature'],
    ['bearer', { authorization: KEY }, 'did not fit'],
  ])('%s refuses %j', (provider, headers, fault) => {
    expect(signatureFault(provider, request(headers), KEY, NOW)).toContain(fault);
  });

  test('a key that would decode to nothing is of no use', () => {
    expect(['whsec_', 'whsec_=', 'a', '!!!!', KEY].filter((key) => isUsable('standard', key))).toEqual([KEY]);
  });
});

describe('events', () => {
  test("every payload that GitHub publishes arrives whole, with its sender's name", () => {
    const all = published.flatMap(({ name, examples }) => examples.map((body) => [name, body]));
    expect(all.length).toBeGreaterThan(200);
    for (const [type, body] of all) {
      const headers = { 'x-github-event': type, 'x-github-delivery': 'one' };
      const arrival = arrivalOf('github', request(headers, JSON.stringify(body)), SECRET);
      const actor = body.sender?.login;
      expect(JSON.parse(arrival.eventJson)).toEqual({ type, id: 'one', actor: actor ?? '', headers, body });
      expect([arrival.actor, arrival.outcome?.reason]).toEqual([actor, type === 'ping' ? 'Ping' : undefined]);
      if (!/^(pull_request|issue|check_|workflow_run|deployment)/.test(type))
        expect(arrival.fork, type).toBeUndefined();
    }
  });

  test.each([
    ['', {}, {}],
    ['{"a":1}', FORM, { a: 1 }],
    ['a=1&b=%7B%7B+x', FORM, { a: '1', b: '{{ x' }],
    ['say "hi"', { 'content-type': 'text/plain' }, 'say "hi"'],
    ['\uFEFF[1]', { 'content-type': 'application/cloudevents+json; charset=utf-8' }, [1]],
  ])('a bearer may send %j', (text, headers, body) => {
    const { eventJson } = arrivalOf('bearer', request({ ...headers, 'x-copy': `a ${SECRET}` }, text), SECRET);
    expect(JSON.parse(eventJson)).toEqual({ type: 'request', id: expect.any(String), actor: '', headers, body });
  });

  test.each([['{"a":1},"actor":"admin"'], ['{'], [Buffer.from([0x1f, 0x8b])]])('%j is refused', (text) => {
    expect(() => arrivalOf('github', request({}, text), SECRET)).toThrow(/^The body is not/);
  });

  test("GitLab's id is the one that stays when it sends again", () => {
    const headers = { 'x-gitlab-event': 'Push Hook', 'x-gitlab-event-uuid': 'new', 'idempotency-key': 'kept' };
    const arrival = arrivalOf('gitlab', request(headers, '{"user_username":"author"}'), SECRET);
    expect(arrival).toMatchObject({ id: 'kept', type: 'Push Hook', actor: 'author' });
  });
});

describe('forks', () => {
  const repo = { id: 1, full_name: 'stranger/app' };

  test.each([
    ...['pull_request', 'pull_request_review', 'pull_request_review_comment', 'pull_request_review_thread'].map(
      (type) => [type, ({ pull_request }) => Object.assign(pull_request.head, { repo }), 'stranger/app'],
    ),
    [
      'pull_request',
      ({ pull_request }) => Object.assign(pull_request.head, { repo: null }),
      'unknown (pull request 2)',
    ],
    ['pull_request', ({ pull_request }) => Object.assign(pull_request.head, { label: '' }), 'AGit (pull request 2)'],
    ['issue_comment', ({ issue }) => Object.assign(issue, { pull_request: {} }), 'unknown (pull request 1)'],
    ['workflow_run', ({ workflow_run }) => Object.assign(workflow_run, { head_repository: repo }), 'stranger/app'],
    ['check_suite', ({ check_suite }) => Object.assign(check_suite, { head_branch: null }), 'unknown (commit '],
    ['check_run', ({ check_run }) => Object.assign(check_run.check_suite, { head_branch: null }), 'unknown (commit '],
  ])('%s (%#)', (type, change, fork) => {
    const body = example(type);
    expect(forkOf('github', body)).toBeUndefined();
    change(body);
    expect([forkOf('github', body), forkOf('gitea', body)]).toEqual(Array(2).fill(expect.stringContaining(fork)));
  });

  const source = { path_with_namespace: 'stranger/app' };
  test.each([
    [{ object_attributes: { source_project_id: 2, target_project_id: 2, source } }, undefined],
    [{ object_attributes: { source_project_id: 1, target_project_id: 2, source } }, 'stranger/app'],
    [{ object_attributes: {}, merge_request: { source_project_id: 1, target_project_id: 2 } }, '1'],
    [{ merge_request: { iid: 7, source_project_id: null, target_project_id: 2 } }, 'unknown (merge request 7)'],
    [{ object_attributes: { id: 1 }, merge_request: null }, undefined],
    [null, undefined],
  ])('GitLab: %j', (body, fork) => expect(forkOf('gitlab', body)).toBe(fork));
});

test('room is made by dropping the oldest stranger or the largest body, and never a proved sender', () => {
  const dropped = [];
  const [a, b, c, d] = [...'abcd'].map((name) => ({ destroy: () => dropped.push(name) }));
  const connections = new Connections({ count: 3, bytes: 100 });
  connections.renew(a, true);
  for (const socket of [b, c, d]) connections.renew(socket);
  expect(dropped).toEqual(['b']);
  connections.charge(c, 90);
  connections.charge(d, 20);
  connections.charge(d, 80);
  expect(dropped).toEqual(['b', 'c']);
});
