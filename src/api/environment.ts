import { z } from 'zod';
import { objectName, variableName } from './fields.ts';
import { LIMITS } from './limits.ts';

export const keyOf = (kind: string) =>
  z.strictObject({
    name: objectName.describe(`A ${kind} in the Run's namespace.`),
    key: z
      .string()
      .regex(/^[\w.-]{1,253}$/, 'must be letters, digits, "-", "_" and "."')
      .describe(`The key within that ${kind}.`),
  });

const variableIn = (kind: string) =>
  keyOf(kind)
    .extend({ optional: z.boolean().optional().describe(`Leave the variable unset if the ${kind} or key is missing.`) })
    .optional()
    .describe(`Takes the value from a ${kind}.`);

const reference = z.strictObject({ secretKeyRef: variableIn('Secret'), configMapKeyRef: variableIn('ConfigMap') });

export const env = z
  .record(variableName, z.union([z.string(), reference]))
  .optional()
  .describe(
    'Environment variables by name: each a template, or `{ name, key }` under `secretKeyRef` or `configMapKeyRef`.',
  );

const whole = (kind: string) =>
  z
    .strictObject({
      name: objectName.describe(`A ${kind} in the Run's namespace.`),
      optional: z.boolean().optional().describe(`Go on if the ${kind} is missing.`),
    })
    .optional()
    .describe(`Makes a variable of each key of a ${kind}.`);

export const envFrom = z
  .array(
    z.strictObject({
      secretRef: whole('Secret'),
      configMapRef: whole('ConfigMap'),
      prefix: variableName.optional().describe('Goes before each name.'),
    }),
  )
  .max(LIMITS.files)
  .optional()
  .describe('Whole Secrets and ConfigMaps as variables. A later one wins over an earlier one, and `env` over all.');

const file = z.strictObject({
  path: z.string().describe('Where the step finds it. A relative path starts at /workspace.'),
  secretKeyRef: keyOf('Secret').optional().describe('Takes the content from a Secret.'),
  configMapKeyRef: keyOf('ConfigMap').optional().describe('Takes the content from a ConfigMap.'),
  text: z.string().optional().describe("The content; a template. It shows in the Pod's annotations."),
});
export type StepFile = z.infer<typeof file>;

export const files = z.array(file).max(LIMITS.files).optional().describe('Read-only files that the step is given.');

/** The Secret's key that a variable comes from, if it does. */
export const secretOf = (value: string | z.infer<typeof reference> | undefined) =>
  typeof value === 'object' ? value.secretKeyRef : undefined;
