import { z } from 'zod';
import { name } from '../../api/fields.ts';
import { LIMITS } from '../../api/limits.ts';
import { DIGEST } from '../../protocol/blobs.ts';
import { blobsOfDiffs, DIFF_BOUNDS } from '../../protocol/diffs.ts';
import type { Caller, Ended } from '../../protocol/runner-hub.ts';
import { type BlobStore, ownersFor, recordOf } from '../../record/blobs/index.ts';

const count = z.int().min(0);
const note = z.string().max(DIFF_BOUNDS.noteChars);
const checkout = z.object({ path: z.string().max(4200), base: z.string().max(64), step: name, item: count.optional() });

const changes = checkout.extend({
  files: count,
  added: count,
  removed: count,
  omitted: count,
  masked: count,
  notes: z.array(note).max(DIFF_BOUNDS.notes).optional(),
  blob: z.object({ digest: z.string().regex(DIGEST), bytes: count.max(DIFF_BOUNDS.blobBytes) }).optional(),
});

export const keptDiffs = z.array(z.union([changes, checkout.extend({ missing: note })])).max(LIMITS.diffCheckouts);

/** Has the Run's record refer to a report's diffs before any event names them. Only the Run's own blobs will do. */
export async function keepDiffs(blobs: BlobStore, { run }: Caller, ended: Ended): Promise<Ended> {
  const refs = blobsOfDiffs(ended.diffs);
  if (refs.length === 0 || (await blobs.copy(ownersFor(run), recordOf(run), refs))) return ended;
  const missing = 'The blob store does not have the diff that the step handed in.';
  return { ...ended, diffs: ended.diffs?.map((it) => ({ ...checkout.parse(it), missing })) };
}
