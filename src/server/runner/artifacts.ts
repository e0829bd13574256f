import { z } from 'zod';
import { MOST_ARTIFACTS } from '../../api/artifacts.ts';
import { name } from '../../api/fields.ts';
import { DIGEST } from '../../protocol/blobs.ts';
import type { Caller, Ended } from '../../protocol/runner-hub.ts';
import { type BlobStore, ownersFor, recordOf } from '../../record/blobs/index.ts';

export const keptArtifacts = z
  .array(z.object({ name, digest: z.string().regex(DIGEST), bytes: z.int().min(0), files: z.int().min(0) }))
  .max(MOST_ARTIFACTS);

/** Has the Run's record refer to a report's artifacts before any event names them. Only the Run's own blobs will do. */
export async function keepArtifacts(blobs: BlobStore, { run }: Caller, ended: Ended): Promise<Ended> {
  if (!ended.artifacts || (await blobs.copy(ownersFor(run), recordOf(run), ended.artifacts))) return ended;
  const message = 'The blob store does not have the artifacts that the step handed in.';
  return { ...ended, artifacts: undefined, ...(!ended.interruption && { interruption: 'ArtifactFailed', message }) };
}
