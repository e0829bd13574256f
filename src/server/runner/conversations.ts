import { z } from 'zod';
import { DIGEST } from '../../protocol/blobs.ts';
import type { Caller, Ended } from '../../protocol/runner-hub.ts';
import { type BlobStore, conversationsOf, ownersFor } from '../../record/blobs/index.ts';

export const storedConversation = z.union([
  z.object({ digest: z.string().regex(DIGEST), bytes: z.int().min(0) }),
  z.object({ lost: z.string().transform((text) => text.slice(0, 500)) }),
]);

/** Holds a report's conversation before any event names it, under an owner whose blobs no reader of the record gets. */
export async function keepConversation(blobs: BlobStore, { run }: Caller, ended: Ended): Promise<Ended> {
  const { conversation } = ended;
  if (!conversation || 'lost' in conversation) return ended;
  if (await blobs.copy(ownersFor(run), conversationsOf(run), [conversation])) return ended;
  return { ...ended, conversation: { lost: 'The blob store does not have what the step handed in.' } };
}
