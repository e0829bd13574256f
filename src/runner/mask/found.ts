import { piecesOf } from './masker.ts';
import { Secrets } from './secrets.ts';
import { unescaped } from './texts.ts';

const matchesIn = (secrets: Secrets, text: Buffer): Set<string> =>
  new Set(piecesOf(secrets, text).flatMap((piece) => piece.secrets ?? []));

/**
 * What to mask for whoever is given this text, which may be JSON. It tells them nothing that the text does not: a value
 * that is absent is left out, and so is each absent line of one with several.
 */
export function secretsIn(secrets: Secrets, text: Buffer): string[] {
  if (secrets.isEmpty) return [];
  const matches = [...matchesIn(secrets, text).union(matchesIn(secrets, Buffer.from(unescaped(String(text)))))];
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
