import { z } from 'zod';
import { objectName, variableName } from './fields.ts';

const secretReference = z.strictObject({
  secretKeyRef: z
    .strictObject({
      name: objectName.describe("A Secret in the Run's namespace."),
      key: z.string().min(1).describe('The key within that Secret.'),
      optional: z.boolean().optional().describe('Leave the variable unset if the Secret or key is missing.'),
    })
    .describe('Where the value comes from.'),
});

export const env = z
  .record(variableName, z.union([z.string(), secretReference]))
  .optional()
  .describe('Environment variables by name: each a template, or `{ secretKeyRef: { name, key } }`.');
