import { LIMITS } from '../../api/limits.ts';
import { decodeDiff } from '../../protocol/diff-blob.ts';
import type { DiffPage } from '../../protocol/diffs.ts';
import type { OpenBlob } from '../../record/blobs/index.ts';
import { asHttpError } from '../blobs/replies.ts';
import { HttpError } from '../errors.ts';

/** Room for the largest file's patch and for its entry. */
const PAGE_BYTES = LIMITS.diffFileBytes + 2 ** 20;

function decoded(data: Buffer): ReturnType<typeof decodeDiff> | undefined {
  try {
    return decodeDiff(data);
  } catch {
    return undefined;
  }
}

/** The files of a diff from a byte on. Bytes of a patch that are not UTF-8 come back exactly only from the blob. */
export async function diffPage(blob: OpenBlob, from: number): Promise<DiffPage> {
  const to = Math.min(blob.bytes, from + PAGE_BYTES);
  const page =
    from < to ? decoded(Buffer.concat(await Array.fromAsync(blob.read(from, to)).catch(asHttpError))) : undefined;
  if (!page?.end) throw new HttpError(400, 'The blob is no diff, or "from" is not the "next" of one of its pages.');
  const files = page.files.map(({ file, patch }) => ({ ...file, patch: Buffer.from(patch).toString() }));
  return { files, ...(from + page.end < blob.bytes && { next: from + page.end }) };
}
