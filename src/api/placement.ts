import { z } from 'zod';

export const toleration = z.strictObject({
  key: z.string().optional().describe('The taint key; empty with `Exists` matches every taint.'),
  operator: z.enum(['Exists', 'Equal']).optional().describe('How to compare the value. Default: Equal.'),
  value: z.string().optional().describe('The taint value.'),
  effect: z.enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute']).optional().describe('The taint effect; default any.'),
  tolerationSeconds: z.int().optional().describe('How long a NoExecute taint is tolerated.'),
});

const ON_LABELS = ['In', 'NotIn', 'Exists', 'DoesNotExist'] as const;

const requirements = (operators: readonly [string, ...string[]]) =>
  z
    .array(
      z.strictObject({
        key: z.string().min(1).describe('The label or field.'),
        operator: z.enum(operators).describe('How it is compared with `values`.'),
        values: z.array(z.string()).optional().describe('What it is compared with.'),
      }),
    )
    .optional();

const weight = z.int().min(1).max(100).describe('How much this preference counts, from 1 to 100.');

const nodeTerm = z.strictObject({
  matchExpressions: requirements([...ON_LABELS, 'Gt', 'Lt']).describe("Requirements on the node's labels."),
  matchFields: requirements(['In', 'NotIn']).describe("Requirements on the node's `metadata.name`."),
});

const nodeAffinity = z.strictObject({
  requiredDuringSchedulingIgnoredDuringExecution: z
    .strictObject({ nodeSelectorTerms: z.array(nodeTerm).min(1).describe('A node has to match one of these.') })
    .optional()
    .describe('What the node must be like.'),
  preferredDuringSchedulingIgnoredDuringExecution: z
    .array(z.strictObject({ weight, preference: nodeTerm.describe('The nodes that are preferred.') }))
    .optional()
    .describe('What the node should be like.'),
});

const labelSelector = z
  .strictObject({
    matchLabels: z.record(z.string(), z.string()).optional().describe('Labels that have to be there.'),
    matchExpressions: requirements(ON_LABELS).describe('Further requirements on labels.'),
  })
  .optional();

const strings = z.array(z.string()).optional();

const podTerm = z.strictObject({
  labelSelector: labelSelector.describe('The other Pods.'),
  topologyKey: z.string().min(1).describe('The node label that says what counts as the same place.'),
  namespaces: strings.describe("The other Pods' namespaces. Default: the Run's."),
  namespaceSelector: labelSelector.describe("The other Pods' namespaces, by their labels."),
  matchLabelKeys: strings.describe('Labels in which the other Pods must equal this one.'),
  mismatchLabelKeys: strings.describe('Labels in which the other Pods must differ from this one.'),
});

const podRules = z.strictObject({
  requiredDuringSchedulingIgnoredDuringExecution: z.array(podTerm).optional().describe('Terms that must all hold.'),
  preferredDuringSchedulingIgnoredDuringExecution: z
    .array(z.strictObject({ weight, podAffinityTerm: podTerm.describe('The term that is preferred.') }))
    .optional()
    .describe('Terms that should hold.'),
});

export const affinity = z.strictObject({
  nodeAffinity: nodeAffinity.optional().describe('The nodes to run on.'),
  podAffinity: podRules.optional().describe('The Pods to run beside.'),
  podAntiAffinity: podRules.optional().describe('The Pods to keep away from.'),
});
export type Affinity = z.infer<typeof affinity>;
