import { z } from 'zod';
import { asLines, type Format, linesOfNewest } from './format.ts';

/** Entries form a tree, in which each names its parent. */
const link = z.object({
  uuid: z.string(),
  parentUuid: z.string().nullable(),
  timestamp: z.string(),
  isSidechain: z.literal(false).default(false),
});

const flag = z.boolean().optional();

const message = link.extend({
  type: z.enum(['user', 'assistant']),
  message: z.looseObject({ role: z.enum(['user', 'assistant']) }),
  requestId: z.string().optional(),
  sourceToolAssistantUUID: z.string().optional(),
  isMeta: flag,
  isCompactSummary: flag,
  isApiErrorMessage: flag,
});

const compaction = link.extend({
  type: z.literal('system'),
  subtype: z.literal('compact_boundary'),
  content: z.string().default(''),
  logicalParentUuid: z.string().nullish(),
  compactMetadata: z.unknown().optional(),
});

/** Other entries hold the system prompt, hooks' results and goals. Only their place in the tree is kept. */
const blank = link.transform((it) => ({ ...it, type: 'system', subtype: 'informational', content: '', level: 'info' }));

const entry = z.union([message, compaction, blank]);

export const claudeCode: Format<z.infer<typeof entry>> = {
  read: (home) => linesOfNewest(home, 'projects/*/*.jsonl'),
  entry,
  write(entries, { cwd, id }) {
    // Claude Code looks in the folder of this name first, and then in the others.
    const project = cwd.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 200);
    const lines = asLines(entries.map((it) => ({ ...it, sessionId: id, cwd, userType: 'external' })));
    return { resume: id, files: { [`projects/${project}/${id}.jsonl`]: lines } };
  },
};
