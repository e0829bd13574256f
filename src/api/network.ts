import { z } from 'zod';
import { allowedHost } from './allow-list.ts';

const MOST_HOSTS = 100;

const allowList = z.strictObject({
  allow: z
    .array(allowedHost)
    .min(1)
    .max(MOST_HOSTS)
    .describe('The hosts that it may reach, each with an optional leading `*.` and port. Default ports: 443 and 80.'),
});

export const network = z
  .union([z.enum(['none', 'open']), allowList])
  .optional()
  .describe('With `none`, the default, the Pod reaches only the operator. With `open`, all that its namespace allows.');
