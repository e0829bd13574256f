import { z } from 'zod';
import { name } from './fields.ts';
import { LIMITS } from './limits.ts';

const entry = z.strictObject({
  title: z.string().min(1).max(256).describe('What it is; a template.'),
  text: z.string().optional().describe('A text to show; a template.'),
  diff: name
    .optional()
    .describe("A step whose checkout to show against its starting commit, with later steps' changes."),
  step: name.optional().describe('With `artifact`: the step whose latest visit kept it.'),
  artifact: name.optional().describe("The name of one of that step's artifacts."),
});
export type Shown = z.infer<typeof entry>;

export const show = z
  .array(entry)
  .max(LIMITS.evidence)
  .optional()
  .describe('The evidence for whoever answers: texts, diffs and artifacts, fixed when the gate opens.');

export const evidenceStatus = z.strictObject({
  title: z.string().describe('Its title in `show`.'),
  summary: z.string().describe('How much there is to see, or why there is nothing.'),
  incomplete: z.boolean().optional().describe('Whether some or all of it is missing, cut or in doubt.'),
});
export type EvidenceStatus = z.infer<typeof evidenceStatus>;
