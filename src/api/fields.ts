import { z } from 'zod';
import { LIMITS } from './limits.ts';

export const DEFAULT_GRACE_SECS = 30;

/** A step's name ends an annotation key and is a label value, so it follows their rules. */
export const name = z
  .string()
  .max(63)
  .regex(
    /^[A-Za-z0-9]([A-Za-z0-9_-]*[A-Za-z0-9])?$/,
    'must be letters, digits, "-" and "_", and begin and end with a letter or digit',
  );

export const objectName = z
  .string()
  .max(253)
  .regex(
    /^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/,
    'must be the name of a Kubernetes object: lower-case letters, digits, "-" and "."',
  );

export const variableName = z
  .string()
  .regex(/^[A-Za-z_][A-Za-z0-9_]*$/, 'must be letters, digits and "_", and not begin with a digit');

export const duration = z.union([z.int().min(0).max(LIMITS.durationSecs), z.string()]);
export type Duration = z.infer<typeof duration>;

const quantities = z.record(z.string(), z.union([z.string(), z.number()]));

export const resources = z.strictObject({
  requests: quantities.optional().describe('What the Pod needs to be scheduled, such as `cpu: 500m`.'),
  limits: quantities.optional().describe('The most that the Pod may use, such as `memory: 1Gi`.'),
});
export type Resources = z.infer<typeof resources>;

const secretReference = z.strictObject({
  secretKeyRef: z
    .strictObject({
      name: objectName.describe("A Secret in the Run's namespace."),
      key: z.string().min(1).describe('The key within that Secret.'),
      optional: z.boolean().optional().describe('Leave the variable unset if the Secret or key is missing.'),
    })
    .describe('Where the value comes from.'),
});
export type SecretReference = z.infer<typeof secretReference>;

const toleration = z.strictObject({
  key: z.string().optional().describe('The taint key; empty with `Exists` matches every taint.'),
  operator: z.enum(['Exists', 'Equal']).optional().describe('How to compare the value. Default: Equal.'),
  value: z.string().optional().describe('The taint value.'),
  effect: z.enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute']).optional().describe('The taint effect; default any.'),
  tolerationSeconds: z.int().optional().describe('How long a NoExecute taint is tolerated.'),
});

/**
 * The one list of what shapes a step's Pod. A step sets these for itself, and a Workflow for all of its steps.
 * Cached results are keyed by them in this order, so add new ones without moving the others.
 */
export const stepSettings = {
  image: z.string().min(1).optional().describe("The container image. Default: Sluice's own, with sh, bash and git."),
  resources: resources.optional().describe("Compute resources. Default: the installer's."),
  env: z
    .record(variableName, z.union([z.string(), secretReference]))
    .optional()
    .describe('Environment variables by name: each a template, or `{ secretKeyRef: { name, key } }`.'),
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
  network: z.enum(['none', 'open']).optional().describe('With `none`, the default, the Pod reaches only the operator.'),
  runtimeClass: objectName.optional().describe('One of the RuntimeClasses that the installer allows. Default: gvisor.'),
  earlyPod: z
    .boolean()
    .optional()
    .describe(
      'Whether its Pod may start before it is due. Turn it off if an earlier step changes its image or Secret. Default: true.',
    ),
  nodeSelector: z.record(z.string(), z.string()).optional().describe("Labels that the Pod's node must have."),
  tolerations: z.array(toleration).optional().describe('Taints that the Pod tolerates.'),
};

export const SETTING_NAMES = Object.keys(stepSettings) as Array<keyof typeof stepSettings>;

export const condition = z.strictObject({
  type: z.string().describe('What the condition is about.'),
  status: z.enum(['True', 'False', 'Unknown']).describe('Whether it holds.'),
  reason: z.string().describe('Why, in one word.'),
  message: z.string().describe('Why, for people.'),
  lastTransitionTime: z.string().describe('When `status` last changed.'),
  observedGeneration: z.int().optional().describe('The generation that it was computed from.'),
});
export type Condition = z.infer<typeof condition>;

export const observedGeneration = z
  .int()
  .optional()
  .meta({ default: -1, description: 'The generation that this status describes; -1 until the operator has seen one.' });

export interface OwnerReference {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
  controller?: boolean;
}

/** The metadata of an object that the API server has stored. */
export interface Metadata {
  name: string;
  namespace: string;
  uid: string;
  resourceVersion: string;
  creationTimestamp: string;
  generation?: number;
  generateName?: string;
  deletionTimestamp?: string;
  finalizers?: string[];
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  ownerReferences?: OwnerReference[];
}
