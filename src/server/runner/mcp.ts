import { z } from 'zod';
import { LIMITS } from '../../api/limits.ts';
import { answerText, grant } from './messages.ts';

const tool = z.object({
  name: z.string(),
  description: z.string(),
  inputSchema: z.record(z.string(), z.unknown()),
});

/** The runner keeps these limits, but the server can take it over, and all of this goes into the record. */
export const mcpMessage = grant.extend({
  tools: z
    .array(tool)
    .max(LIMITS.mcpTools)
    .refine((tools) => Buffer.byteLength(JSON.stringify(tools)) <= LIMITS.mcpListBytes)
    .optional(),
  answer: z
    .object({ call: z.int().min(1), isError: z.boolean(), text: answerText, real: answerText.optional() })
    .optional(),
  after: z.int().min(0).optional(),
});
