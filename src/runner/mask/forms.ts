/** Shorter values are left alone: they turn up by chance, and masking them would give them away. */
export const SHORTEST_CHARS = 6;

const isLongEnough = (text: string): boolean => [...text].length >= SHORTEST_CHARS;

/**
 * What base64 makes of `bytes` at each of its three alignments: the characters that depend on nothing around it,
 * and the whole rest of a text that ends with it.
 */
function inBase64(bytes: Buffer): string[] {
  return [0, 1, 2].flatMap((shift) => {
    const encoded = Buffer.concat([Buffer.alloc(shift), bytes]).toString('base64');
    const [from, to] = [Math.ceil((shift * 8) / 6), Math.floor(((shift + bytes.length) * 8) / 6)];
    const standard = [encoded.slice(from, to), encoded.slice(from)];
    const forUrls = standard.map((text) => text.replaceAll('+', '-').replaceAll('/', '_'));
    return [...standard, ...forUrls, ...forUrls.map((text) => text.replaceAll('=', ''))];
  });
}

/** The texts that stand for a value. Line breaks and URL encoding are left to the search. */
export function formsOf(value: string): string[] {
  const trimmed = value.trim();
  if (!isLongEnough(trimmed)) return [];
  // A diff, or a logger, puts something before each line.
  const lines = trimmed.split(/[\r\n]+/).map((line) => line.trim());
  const encoded = [value, trimmed, `${trimmed}\n`].flatMap((text) => inBase64(Buffer.from(text)));
  return [...new Set([trimmed, ...lines.filter(isLongEnough), JSON.stringify(trimmed).slice(1, -1), ...encoded])];
}
