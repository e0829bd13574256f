import { z } from 'zod';

export const network = z
  .enum(['none', 'open'])
  .optional()
  .describe('With `none`, the default, the Pod reaches only the operator.');
