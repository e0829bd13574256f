import { expect, test } from 'vitest';
import { MASK_BYTES } from '../../../src/protocol/transcripts.ts';
import { withNote } from '../../../src/runner/agent/note.ts';
import { Secrets } from '../../../src/runner/mask/secrets.ts';
import { maskTexts } from '../../../src/server/transcripts/mask.ts';

const SECRET = 'pä/ss"word\\<42>';
const masked = (text, areUnfinished = false) => maskTexts({ values: [SECRET], texts: [text], areUnfinished })[0];
const quoted = (text) => JSON.stringify(text);
const inAscii = (text) =>
  text.replace(/[^ -~]|[<>]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

test.each([
  ['as it is', SECRET, '***'],
  ['in base64', Buffer.from(SECRET).toString('base64'), '***'],
  ['in a URL', encodeURIComponent(SECRET), '***'],
  ['in JSON', quoted(SECRET), '"***"'],
  ["in Python's or Go's JSON", inAscii(quoted(SECRET)), '"***"'],
  ["in PHP's JSON", quoted(SECRET).replace('/', '\\/'), '"***"'],
  ['in JSON within JSON', quoted(quoted(quoted(SECRET))), expect.stringMatching(/^["\\]+\*\*\*["\\]+$/)],
  ['across two slices', `${'.'.repeat(2 ** 18 - 2)}${SECRET}`, expect.stringMatching(/^\.+\*\*\*$/)],
])('a secret is masked %s', (_, text, shown) => expect(masked(text)).toEqual(shown));

test('a text without a secret keeps its escapes', () => {
  const text = String.raw`{"text":"a\nb \u00e4 \\"} C:\users`;
  expect(masked(text)).toBe(text);
});

test('an answer that broke off loses what may be the start of a secret', () => {
  expect(masked(`It is ${SECRET.slice(0, 9)}`, true)).toBe('It is ');
});

function hostWith(...values) {
  const secrets = new Secrets();
  for (const value of values) secrets.add(value);
  return { secrets: () => secrets };
}
const noted = (body, host) => JSON.parse(withNote(Buffer.from(body), host, false).toString());

test("the runner's note outranks one from the harness", () => {
  expect(noted('{"model":"m","sluice":{"mask":[]}}\n', hostWith(SECRET))).toEqual({
    model: 'm',
    sluice: { mask: [SECRET], continues: false },
  });
  expect(noted('{ }', hostWith(SECRET))).toEqual({});
});

test('the note names no values if the runner cannot tell them all', () => {
  const blind = {
    secrets() {
      throw new Error('unreadable');
    },
  };
  const full = { secrets: () => ({ values: () => [SECRET, 'x'.repeat(MASK_BYTES)] }) };
  for (const host of [blind, full]) expect(noted('{"model":"m"}', host).sluice).toEqual({ continues: false });
});
