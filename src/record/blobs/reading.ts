import { hashOf } from '../../protocol/blob-digest.ts';
import { PART_BYTES, partsIn } from '../../protocol/blobs.ts';
import { readAhead } from '../../protocol/read-ahead.ts';
import type { StoredBlob, Tables } from './documents.ts';
import { BlobError } from './errors.ts';

/** `verify` can be left to a reader that checks the hash itself. */
export async function readPart(tables: Tables, blob: StoredBlob, index: number, verify: boolean): Promise<Buffer> {
  const expected = blob.parts[index];
  const data = await tables.storageOf(blob).get(blob, index, expected?.bytes ?? 0);
  if (data && data.length === expected?.bytes && (!verify || hashOf(data) === expected.hash)) return data;
  await (await tables.blobs()).updateOne({ _id: blob._id }, { $set: { isDamaged: true } });
  const where = blob.storage === 's3' ? 'the S3 store' : 'MongoDB';
  throw new BlobError(
    'Damaged',
    `Part ${index} of the blob ${blob.namespace}/${blob._id} ${data ? 'was altered in' : 'is missing from'} ${where}. Run the step that made it again, or restore it from a backup.`,
  );
}

/** The bytes from `from` up to, but without, `to`. It yields none that it has not checked. */
export async function* readRange(tables: Tables, blob: StoredBlob, from = 0, to = blob.bytes): AsyncGenerator<Buffer> {
  const parts = { from: Math.floor(from / PART_BYTES), to: partsIn(Math.min(to, blob.bytes)), ahead: 2 };
  yield* readAhead(parts, async (index) => {
    const start = index * PART_BYTES;
    return (await readPart(tables, blob, index, true)).subarray(Math.max(0, from - start), to - start);
  });
}
