import { isUtf8 } from 'node:buffer';

/** A name for people, from its bytes as latin1. */
export function shownName(path: string): string {
  const bytes = Buffer.from(path, 'latin1');
  if (isUtf8(bytes)) return bytes.toString();
  return `"${path.replace(/[^ -~]|["\\]/g, (char) => `\\${char.charCodeAt(0).toString(8).padStart(3, '0')}`)}"`;
}

export const asBytes = (name: string): string => Buffer.from(name).toString('latin1');

/** For a folder that git is to run in, whose name has to be text. */
export const asText = (path: string): string => Buffer.from(path, 'latin1').toString();
