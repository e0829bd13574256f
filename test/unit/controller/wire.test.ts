import { once } from 'node:events';
import { PassThrough, Readable } from 'node:stream';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { refusal } from '../../../src/controller/errors.ts';
import { ELECTION_LEASES, PODS, pathOf } from '../../../src/controller/kinds.ts';
import { createLogger } from '../../../src/controller/log.ts';
import { linesOf, warningsIn } from '../../../src/controller/transport.ts';

test.each([
  [PODS, {}, '/api/v1/pods'],
  [PODS, { namespace: 'n', name: '../secrets/a?b' }, '/api/v1/namespaces/n/pods/..%2Fsecrets%2Fa%3Fb'],
  [ELECTION_LEASES, { namespace: 'n' }, '/apis/coordination.k8s.io/v1/namespaces/n/leases'],
])('the path of %j %j', (kind, ref, path) => expect(pathOf(kind, ref)).toBe(path));

test.each(['', '.', '..'])('the name %j cannot stand for a collection or a namespace', (name) => {
  expect(() => pathOf(PODS, { namespace: 'n', name })).toThrow('is not the name of a Kubernetes object');
});

test.each([
  ['{"reason":"Conflict","message":"too late"}', 'Conflict', 'too late'],
  ['Bad gateway\n', '', 'Bad gateway'],
  ['', '', 'HTTP status 502'],
])('the refusal %j', (body, reason, message) => {
  expect(refusal(502, body)).toMatchObject({ code: 502, reason, message });
});

test('warnings are unquoted, whether or not their headers were joined', () => {
  const accented = Buffer.from('299 - "café"').toString('latin1');
  expect(warningsIn(['299 - "no \\"a\\", b", 299 - "c\\\\d"', accented])).toEqual(['no "a", b', 'c\\d', 'café']);
  expect(warningsIn(undefined)).toEqual([]);
});

test('lines arrive whole wherever the bytes are cut, and an unfinished one is dropped', async () => {
  const texts = fc.array(fc.string({ unit: 'binary' }).map((text) => `${text}\u2028`));
  const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 40 }), async (sent, size) => {
    const bytes = Buffer.from(`${sent.map((text) => `${JSON.stringify(text)}\n`).join('')}"cut`);
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
      bytes.subarray(at * size, (at + 1) * size),
    );
    expect(await Array.fromAsync(linesOf(Readable.from(chunks)), (line) => JSON.parse(line))).toEqual(sent);
  });
  await fc.assert(property);
});

test('a log line is JSON, and shows an error among its fields', async () => {
  const stream = new PassThrough();
  const log = createLogger('info', stream);
  log.debug('hidden');
  log.warn('two\nlines', { error: new Error('the cause') });
  const [line] = await once(stream, 'data');
  expect(JSON.parse(line)).toEqual({
    level: 'warn',
    message: 'two\nlines',
    error: expect.stringContaining('the cause'),
    timestamp: expect.any(String),
  });
});
