import { z } from 'zod';

export const SPIRAL_DEFAULTS = { action: 'warn', repeats: 5 } as const;

export const spiral = z.strictObject({
  action: z
    .enum(['warn', 'stop', 'ignore'])
    .optional()
    .describe(
      '`warn` records SpiralDetected, `stop` also fails the attempt as Spiralling, `ignore` does nothing. Default: warn.',
    ),
  repeats: z
    .int()
    .min(2)
    .max(100)
    .optional()
    .describe(`How often in a row the same tool calls must get the same results. Default: ${SPIRAL_DEFAULTS.repeats}.`),
});
