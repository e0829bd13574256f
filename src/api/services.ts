import { z } from 'zod';
import { env } from './environment.ts';
import { objectName, resources } from './fields.ts';

export const MOST_SERVICES = 8;
export const DEFAULT_READY_SECS = 120;

const words = z.array(z.string()).min(1);

const ready = z.strictObject({
  port: z
    .int()
    .min(1)
    .max(65535)
    .optional()
    .describe('A TCP port that takes connections on localhost once it is ready.'),
  command: words.optional().describe("A program and its arguments, run in the service's container until it exits 0."),
  timeoutSecs: z
    .int()
    .min(1)
    .optional()
    .describe(`How long it may take to get ready once it runs. Default: ${DEFAULT_READY_SECS}.`),
});

const service = z.strictObject({
  name: z
    .string()
    .max(50)
    .regex(
      /^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/,
      'must be lower-case letters, digits and "-", and not begin or end with "-"',
    )
    .describe('Unique within the step.'),
  image: z.string().min(1).describe('The container image; a template.'),
  command: words.optional().describe("In place of the image's entrypoint; each word is a template."),
  args: z.array(z.string()).optional().describe("In place of the image's arguments; each is a template."),
  env,
  resources: resources.optional().describe("Compute resources; each quantity is a template. Default: the installer's."),
  runAsUser: z
    .int()
    .min(1)
    .max(2 ** 31 - 1)
    .optional()
    .describe("The user's ID, for an image whose files belong to one. Default: that of the step."),
  ready: ready.optional().describe('By `port` or by `command`. Without it, the service is ready once it runs.'),
});
export type Service = z.infer<typeof service>;

export const services = z
  .array(service)
  .max(MOST_SERVICES)
  .optional()
  .describe('Containers beside the step, such as a database. They are ready on localhost before its command starts.');

export const serviceAccount = objectName
  .optional()
  .describe("A ServiceAccount of the Run's namespace. The step gets its token, and can reach the API server.");
