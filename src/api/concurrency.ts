import { z } from 'zod';

export const concurrency = z.strictObject({
  group: z
    .string()
    .describe(
      "The group's name in this namespace; a template over `args` and `run`. One of its Runs is under way at a time.",
    ),
  onConflict: z
    .enum(['queue', 'replace', 'skip'])
    .optional()
    .describe('What a new Run does about earlier ones: waits for them, cancels them, or gives way. Default: queue.'),
});
export type Concurrency = z.infer<typeof concurrency>;
