import { createHash, hash } from 'node:crypto';
import { type BlobRef, PART_BYTES } from './blobs.ts';

export const hashOf = (part: Uint8Array): string => hash('sha256', part);

/**
 * A blob's digest is the SHA-256 of its parts' SHA-256 hashes. So parts can be checked one by one, in any order and on
 * any replica, and a reader knows that a part is right before it uses it.
 */
export const digestOf = (hashes: string[]): string => hashOf(Buffer.from(hashes.join(''), 'hex'));

export interface Part {
  data: Buffer;
  hash: string;
}

/** Cuts content into parts. It copies, so the source may use its buffers again. */
export async function* partsOf(
  content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  allocate: () => Buffer = () => Buffer.allocUnsafeSlow(PART_BYTES),
): AsyncGenerator<Part> {
  let [buffer, filled, hasher] = [undefined as Buffer | undefined, 0, createHash('sha256')];
  for await (const chunk of content) {
    for (let at = 0; at < chunk.length; ) {
      const piece = chunk.subarray(at, at + PART_BYTES - filled);
      buffer ??= allocate();
      buffer.set(piece, filled);
      hasher.update(piece);
      at += piece.length;
      filled += piece.length;
      if (filled < PART_BYTES) continue;
      yield { data: buffer, hash: hasher.digest('hex') };
      [buffer, filled, hasher] = [undefined, 0, createHash('sha256')];
    }
  }
  if (buffer) yield { data: buffer.subarray(0, filled), hash: hasher.digest('hex') };
}

/** What the store would call this content. */
export async function refOf(content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<BlobRef> {
  const buffer = Buffer.allocUnsafeSlow(PART_BYTES);
  const hashes: string[] = [];
  let bytes = 0;
  for await (const part of partsOf(content, () => buffer)) {
    hashes.push(part.hash);
    bytes += part.data.length;
  }
  return { digest: digestOf(hashes), bytes };
}
