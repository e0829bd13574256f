import { SHORTEST_CHARS } from './forms.ts';
import { MASK, piecesOf } from './masker.ts';
import type { Secrets } from './secrets.ts';

/** A string or a number, in valid JSON. */
const JSON_SCALAR = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const JSON_ESCAPE = /\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])/g;

/** Undoes one level of JSON's escapes, in a text that need not be JSON. */
export const unescaped = (text: string): string =>
  text.replace(JSON_ESCAPE, (sequence) => JSON.parse(`"${sequence}"`)).toWellFormed();

export function maskText(secrets: Secrets, text: string, isUnfinished = false): string {
  if (secrets.isEmpty) return text;
  return Buffer.concat(Array.from(piecesOf(secrets, Buffer.from(text), isUnfinished), ({ shown }) => shown)).toString();
}

/** A message quotes its cause cut short, so here even a part of a secret is masked. */
export function maskMessage(secrets: Secrets, message: string): string {
  if (secrets.isEmpty) return message;
  const text = maskText(secrets, message);
  let [shown, given] = ['', 0];
  for (let at = 0; at + SHORTEST_CHARS <= text.length; at++) {
    if (!secrets.contain(text.slice(at, at + SHORTEST_CHARS))) continue;
    if (at >= given) shown += text.slice(given, at) + MASK;
    given = at + SHORTEST_CHARS;
  }
  return shown + text.slice(given);
}

/** The result is JSON too, and no longer than `maxBytes` if `json` was not. */
export function maskJson(secrets: Secrets, json: string, maxBytes: number): string {
  if (secrets.isEmpty) return json;
  const byValue = json.replace(JSON_SCALAR, (token) => {
    const value: string = token.startsWith('"') ? JSON.parse(token).toWellFormed() : token;
    const masked = maskText(secrets, value);
    return masked === value ? token : JSON.stringify(masked);
  });
  // A secret may itself be JSON, and span several values.
  const whole = maskText(secrets, byValue);
  if (whole === byValue && Buffer.byteLength(whole) <= maxBytes) return whole;
  return JSON.stringify(whole.slice(0, maxBytes / 8));
}
