import { z } from 'zod';
import { MOST_CACHED_PATHS } from '../../api/cached-paths.ts';
import { DIGEST } from '../../protocol/blobs.ts';
import { FAULT_CHARS } from '../../protocol/cached-paths.ts';

export const cacheRequest = z.object({ index: z.int().min(0), files: z.string().regex(DIGEST) });

/** In a report. */
export const cacheUses = z
  .array(
    z.object({
      path: z.string().max(4096),
      hit: z.enum(['exact', 'older']).optional(),
      savedBy: z.string().max(253).optional(),
      saved: z.literal(true).optional(),
      faults: z.array(z.string().max(FAULT_CHARS)).max(2).optional(),
    }),
  )
  .max(MOST_CACHED_PATHS);
