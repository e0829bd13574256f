// A file's name is any bytes, but a name in an archive is UTF-8 text. So the bytes of a name that is not such text
// are spelt as characters from the private use area, and so are those of a name that has these very characters.
import { isUtf8 } from 'node:buffer';

const OFFSET = 0xef00;
const SPELT = /[\uef80-\uefff]/;

export function nameOf(bytes: Buffer): string {
  const text = bytes.toString();
  if (isUtf8(bytes) && !SPELT.test(text)) return text;
  return String.fromCharCode(...Array.from(bytes, (byte) => (byte < 0x80 ? byte : OFFSET + byte)));
}

export function bytesOf(name: string): Buffer {
  if (!SPELT.test(name)) return Buffer.from(name);
  return Buffer.concat(
    [...name].map((it) => (SPELT.test(it) ? Buffer.of(it.charCodeAt(0) - OFFSET) : Buffer.from(it))),
  );
}

/** Where an archive's name is on disk. */
export const pathOf = (folder: string, name: string): Buffer =>
  Buffer.concat([Buffer.from(`${folder}/`), bytesOf(name)]);
