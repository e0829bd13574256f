import { messageOf } from '../../controller/errors.ts';
import { decodeDiff } from '../../protocol/diff-blob.ts';
import type { KeptDiff } from '../../protocol/diffs.ts';
import type { ReadDiff } from '../../views/text/diffs.ts';
import { type BlobSource, readBlob } from './blobs.ts';

export async function readDiffs(records: BlobSource, uid: string, diffs: KeptDiff[]): Promise<ReadDiff[]> {
  const read: ReadDiff[] = [];
  try {
    for (const diff of diffs) {
      const blob = 'blob' in diff && diff.blob;
      read.push({ diff, files: blob ? decodeDiff(await readBlob(records, uid, blob)).files : [] });
    }
  } catch (error) {
    throw new Error(`The diff cannot be read. ${messageOf(error)}`);
  }
  return read;
}
