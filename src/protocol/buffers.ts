import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';

/**
 * Frees a buffer that nothing will read again, unless it shares its memory. V8 collects the whole heap for each 64 MiB
 * of buffers that are left to it, which would cost more than the rest of a transfer.
 */
export function discard({ buffer, length }: Uint8Array): void {
  if (buffer instanceof ArrayBuffer && buffer.byteLength === length) buffer.transfer(0);
}

/** Reads the body of an HTTP message of Node's into `target`, and shows each piece to `see`. Returns its length. */
export async function readInto(target: Buffer, body: Readable, see?: (piece: Buffer) => void): Promise<number> {
  let filled = 0;
  body.on('data', (piece: Buffer) => {
    filled += piece.copy(target, filled);
    see?.(piece);
    discard(piece);
  });
  await finished(body);
  return filled;
}
