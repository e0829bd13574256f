import { z } from 'zod';
import { name } from './fields.ts';

export const MOST_ARTIFACTS = 20;
const MOST_INPUTS = 50;

const path = z.string().min(1).max(4096);

const artifact = z.strictObject({
  name: name.describe('Unique within the step.'),
  path: path.describe('A file, folder or glob; a template. A relative one starts at /workspace.'),
  when: z
    .enum(['success', 'always'])
    .optional()
    .describe('With `always`, it is also kept after a failure or a timeout. Default: success.'),
  optional: z.boolean().optional().describe('Whether the step may succeed without it.'),
});
export type Artifact = z.infer<typeof artifact>;

const input = z.strictObject({
  step: name.describe('The step whose latest visit kept the artifact.'),
  artifact: name.describe("The name of one of that step's artifacts."),
  path: path.describe('The folder to unpack it into; a template. A relative one starts at /workspace.'),
  optional: z.boolean().optional().describe('Whether this step may start without it.'),
});

export const artifactFields = {
  artifacts: z
    .array(artifact)
    .max(MOST_ARTIFACTS)
    .optional()
    .describe('Files that are kept when the command ends, for later steps and for people.'),
  inputs: z
    .array(input)
    .max(MOST_INPUTS)
    .optional()
    .describe("Other steps' artifacts, unpacked before the command starts. They need no shared workspace."),
};
