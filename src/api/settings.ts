import { z } from 'zod';
import { env, envFrom, files } from './environment.ts';
import { DEFAULT_GRACE_SECS, duration, objectName, resources } from './fields.ts';
import { LIMITS } from './limits.ts';
import { network } from './network.ts';
import { affinity, toleration } from './placement.ts';
import { serviceAccount, services } from './services.ts';
import { user } from './user.ts';

/**
 * The one list of what shapes a step's Pod. A step sets these for itself, and a Workflow for all of its steps.
 * Cached results are keyed by them in this order, so add new ones without moving the others.
 */
export const stepSettings = {
  image: z
    .string()
    .min(1)
    .optional()
    .describe("The container image; a template. Default: Sluice's own, with sh, bash and git."),
  resources: resources.optional().describe("Compute resources; each quantity is a template. Default: the installer's."),
  env,
  timeoutSecs: duration
    .optional()
    .describe('Seconds, or a template for them, after which an attempt is stopped. Default: 3600; gates have none.'),
  graceSecs: z
    .int()
    .min(0)
    .max(LIMITS.graceSecs)
    .optional()
    .describe(`Seconds between SIGTERM and SIGKILL when an attempt is stopped. Default: ${DEFAULT_GRACE_SECS}.`),
  mask: z
    .boolean()
    .optional()
    .describe("Whether the values of the step's Secrets show as `***` in its logs. Default: true."),
  network,
  runtimeClass: objectName.optional().describe('One of the RuntimeClasses that the installer allows. Default: gvisor.'),
  earlyPod: z
    .boolean()
    .optional()
    .describe(
      'Whether its Pod may start before it is due. Turn it off if an earlier step changes its image or Secret. Default: true.',
    ),
  nodeSelector: z.record(z.string(), z.string()).optional().describe("Labels that the Pod's node must have."),
  tolerations: z.array(toleration).optional().describe('Taints that the Pod tolerates.'),
  affinity: affinity.optional().describe('Where the Pod should run, as for any Pod.'),
  priorityClassName: objectName.optional().describe("The Pod's PriorityClass."),
  imagePullSecrets: z
    .array(z.strictObject({ name: objectName.describe("A Secret in the Run's namespace.") }))
    .optional()
    .describe("Credentials for pulling the step's images, besides the installer's."),
  podLabels: z.record(z.string(), z.string()).optional().describe('Further labels for the Pod.'),
  podAnnotations: z.record(z.string(), z.string()).optional().describe('Further annotations for the Pod.'),
  envFrom,
  files,
  workingDir: z
    .string()
    .optional()
    .describe(
      'Where the command starts; a template. A relative path starts at /workspace. Default: the checkout, or else /workspace.',
    ),
  serviceAccount,
  services,
  user,
};

export const SETTING_NAMES = Object.keys(stepSettings) as Array<keyof typeof stepSettings>;
