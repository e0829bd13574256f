import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Masker } from '../../../src/runner/mask/masker.ts';
import { Secrets } from '../../../src/runner/mask/secrets.ts';
import { maskJson, maskMessage, maskText } from '../../../src/runner/mask/texts.ts';

function secretsOf(...values) {
  const secrets = new Secrets();
  for (const value of values) secrets.add(value);
  return secrets;
}

/** Writes `text` in pieces of these sizes, over and over. */
function stream(values, text, sizes = [Infinity], { pauses = false } = {}) {
  const [masker, bytes, pieces] = [new Masker(secretsOf(...values)), Buffer.from(text), []];
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const size = sizes[turn % sizes.length];
    pieces.push(masker.write(bytes.subarray(at, at + size)));
    if (pauses) pieces.push(masker.pause());
    at += size;
  }
  pieces.push(masker.end());
  const all = (key) => Buffer.concat(pieces.map((piece) => piece[key]));
  return { shown: all('shown'), real: all('real') };
}

const base64 = (text) => Buffer.from(text).toString('base64');
const wrapped = (text, width, end = '\n') => text.replace(new RegExp(`(.{${width}})(?=.)`, 'gu'), `$1${end}`);
const SECRET = 'p@ss/w0rd +é&x';
const KEY = '-----BEGIN KEY-----\nMIIEvQIBADANBg\nkqhkiG9w0BAQEF\nAA==\n-----END KEY-----\n';

test.each([
  ['as it is', SECRET, `a ${SECRET} b`, 'a *** b'],
  ['twice in a row', 'hunter2', 'hunter2hunter2', '******'],
  ['overlapping itself', 'abcabc', 'abcabcabc!', '***!'],
  ['after a false start', 'aaaaab', 'aaaaaaab', 'aa***'],
  ['without the newline that it ends in', 'hunter2\n', 'x=hunter2;\nhunter2\n', 'x=***;\n***\n'],
  ['over two lines', 'hunter2', 'hunt\r\ner2\n', '***\n'],
  ['of several lines', KEY, `key: ${KEY}`, 'key: ***\n'],
  ['of several lines, in a diff', KEY, '+MIIEvQIBADANBg\n+kqhkiG9w0BAQEF\n', '+***\n+***\n'],
  ['of several lines, in JSON', KEY, JSON.stringify(KEY.trim()), '"***"'],
  ['in base64', SECRET, `${base64(SECRET)}\n`, '***\n'],
  ['in base64, from echo', SECRET, `${base64(`${SECRET}\n`)}\n`, '***\n'],
  ['in base64, wrapped', KEY, `${wrapped(base64(KEY), 76)}\n`, '***\n'],
  ['in a Basic header', 'hunter2', `Basic ${base64('me:hunter2')}`, 'Basic bWU6***'],
  ['in a URL', SECRET, `https://me:${encodeURIComponent(SECRET)}@host`, 'https://me:***@host'],
  ['in a form', SECRET, `${new URLSearchParams({ a: SECRET })}`, 'a=***'],
  ['with lower-case escapes and a bare slash', SECRET, 'p%40ss/w0rd%20%2b%c3%a9%26x', '***'],
  ['after a percent sign', '25secret', '100%25secret', '100%***'],
  ['with an escape of its own', 'a%41bcdef', 'a%41bcdef a%2541bcdef', '*** ***'],
  ['of six characters', 'éééééé', 'éééééé', '***'],
  ['not if it has five', 'ééééé\n', `ééééé ${base64('ééééé')}`, `ééééé ${base64('ééééé')}`],
  ['not if the stream ends before it does', 'hunter2', '50% hunt', '50% hunt'],
])('a value is masked %s', (_, secret, text, shown) => {
  for (const size of [Infinity, 1, 3]) expect(`${stream([secret], text, [size]).shown}`).toBe(shown);
});

describe('whatever the secret, and however the stream is cut', () => {
  const options = { numRuns: 400 };
  const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 6 });
  const unit = fc.constantFrom(...'abcAB019%+/=&?"\\é😀');
  const secret = fc.string({ unit, minLength: 6, maxLength: 90, size: 'max' });
  const ENCODINGS = [
    (text) => text,
    encodeURIComponent,
    encodeURI,
    (text) => `${new URLSearchParams({ '': text })}`.slice(1),
    (text) => JSON.stringify(text).slice(1, -1),
    base64,
    (text) => Buffer.from(text).toString('base64url'),
    (text) => encodeURIComponent(base64(text)),
  ];

  test('each encoding of it, wrapped or not, becomes one mask and nothing else changes', () => {
    const around = fc.string({ unit: fc.constantFrom(...'<>|\n') });
    const width = fc.integer({ min: 1, max: 200 });
    const property = fc.property(secret, fc.constantFrom(...ENCODINGS), width, around, around, sizes, (...given) => {
      const [value, encode, columns, before, after, cuts] = given;
      const text = before + wrapped(encode(value), columns, '\r\n') + after;
      expect(`${stream([value], text, cuts).shown}`).toBe(`${before}***${after}`);
    });
    fc.assert(property, options);
  });

  test('base64 of a longer text gives none of its whole bytes away', () => {
    const padding = fc.nat(7).map((length) => '\0'.repeat(length));
    const property = fc.property(secret, padding, padding, sizes, (value, before, after, cuts) => {
      const shown = `${stream([value], base64(before + value + after), cuts).shown}`;
      // Zero bytes encode as `A`. One character on each side shares bits with them.
      expect(shown).toMatch(/^A*.?\*\*\*.?A*=*$/);
    });
    fc.assert(property, options);
  });

  test('no value is left, the cuts change nothing, and the real pieces add up to what was written', () => {
    const dense = (minLength, maxLength) =>
      fc.string({ unit: fc.constantFrom(...'aab\n'), minLength, maxLength, size: 'max' });
    const values = fc.array(dense(6, 9), { minLength: 1, maxLength: 3 });
    const property = fc.property(values, dense(0, 300), sizes, (given, text, cuts) => {
      const [whole, cut, paused] = [
        stream(given, text),
        stream(given, text, cuts),
        stream(given, text, cuts, { pauses: true }),
      ];
      expect(`${cut.shown}`).toBe(`${whole.shown}`);
      for (const { shown, real } of [cut, paused]) {
        expect(`${real}`).toBe(text);
        for (const value of given.filter((it) => it.trim().length >= 6)) expect(`${shown}`).not.toContain(value.trim());
      }
    });
    fc.assert(property, options);
  });

  test('bytes without a secret pass as they are', () => {
    const property = fc.property(fc.uint8Array({ maxLength: 500, size: 'max' }), sizes, (bytes, cuts) => {
      expect(stream([SECRET, KEY], bytes, cuts).shown).toEqual(Buffer.from(bytes));
    });
    fc.assert(property, options);
  });
});

test('without secrets, a write is passed on and not even copied', () => {
  const data = Buffer.from('50%');
  expect(new Masker(secretsOf('short')).write(data).shown).toBe(data);
});

test('a pause shows the end of a line that only happens to begin a secret, but no more than that', () => {
  const masker = new Masker(secretsOf('yellow-submarine'));
  const said = (text) => `${masker.write(Buffer.from(text)).shown}|${masker.pause().shown}`;
  expect(['ready\n', 'go yel', 'low\n', '-submarine!\n'].map(said)).toEqual(['read|y\n', 'go |', '|', '***!\n|']);
});

test('endless empty lines are not held back', () => {
  const masker = new Masker(secretsOf('hunter2'));
  expect(masker.write(Buffer.from(`hunt${'\n'.repeat(100)}`)).shown).toHaveLength(104);
});

test('a message loses even the part of a secret that it quotes', () => {
  const secrets = secretsOf('correct-horse-battery');
  expect(maskText(secrets, 'near "correct-ho"...')).toBe('near "correct-ho"...');
  expect(maskMessage(secrets, 'near "correct-ho"... and …e-battery')).toBe('near "***"... and …***');
});

test.each([
  ['{"a": "x hunter\\u0032", "n": 9007199254740993}', '{"a": "x ***", "n": 9007199254740993}'],
  ['{"pin": 12345678}', '{"pin": "***"}'],
  ['[{"k":"v"}]', '"[***]"'],
])('the JSON %s stays JSON', (json, masked) => {
  expect(maskJson(secretsOf('hunter2', '12345678', '{"k":"v"}'), json, 1000)).toBe(masked);
});
