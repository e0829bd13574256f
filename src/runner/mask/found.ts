import { Masker } from './masker.ts';
import { Secrets } from './secrets.ts';

/** A search takes many times the memory of its text. */
const SLICE_BYTES = 256 * 1024;
const JSON_ESCAPE = /\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])/g;

function* matchesIn(secrets: Secrets, text: Buffer): Generator<string> {
  const masker = new Masker(secrets);
  for (let at = 0; at < text.length; at += SLICE_BYTES)
    yield* masker.write(text.subarray(at, at + SLICE_BYTES)).secrets ?? [];
  yield* masker.end().secrets ?? [];
}

/**
 * What to mask for whoever is given this text, which may be JSON. It tells them nothing that the text does not: a value
 * that is absent is left out, and so is each absent line of one with several.
 */
export function secretsIn(secrets: Secrets, text: Buffer): string[] {
  if (secrets.isEmpty) return [];
  const unescaped = Buffer.from(String(text).replace(JSON_ESCAPE, (sequence) => JSON.parse(`"${sequence}"`)));
  const matches = [...new Set(matchesIn(secrets, text)).union(new Set(matchesIn(secrets, unescaped)))];
  // A value that occurs only in an encoding could still be decoded.
  const all = Buffer.from(matches.join('\0'));
  const occurs = (value: string) => {
    const alone = new Secrets();
    alone.add(value);
    return alone.find(all).ranges.length > 0;
  };
  const lines = secrets.values().flatMap((value) => value.split(/[\r\n]+/));
  return [...new Set([...matches, ...lines.filter(occurs)])];
}
