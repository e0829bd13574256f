import { z } from 'zod';
import { objectName } from '../../api/fields.ts';
import { API_VERSION, GROUP } from '../../api/names.ts';
import { isMap, type Problem, quote } from '../../api/problem.ts';
import { closest } from '../../api/suggest.ts';
import { labelKey, labelValue } from '../../validation/labels.ts';
import { checkShape } from '../../validation/shape.ts';
import { notOneOf } from '../../validation/wording.ts';

const KINDS = ['Workflow', 'Run', 'Lease', 'Trigger'] as const;
export type Kind = (typeof KINDS)[number];

const unchecked = z.unknown().optional();
const SERVER_FIELDS = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'ownerReferences',
  'finalizers',
  'managedFields',
  'selfLink',
];

const metadata = z.strictObject({
  name: objectName.regex(/^(?!.*(\.[.-]|-\.))/, 'must have a letter or digit on both sides of each "."').optional(),
  generateName: z
    .string()
    .max(253)
    .regex(/^[a-z0-9][a-z0-9.-]*$/, 'must be lower-case letters, digits, "-" and "."')
    .optional(),
  namespace: z
    .string()
    .max(63)
    .regex(/^([a-z0-9]([a-z0-9-]*[a-z0-9])?)?$/, 'must be lower-case letters, digits and "-"')
    .optional(),
  labels: z.record(labelKey, labelValue).optional(),
  annotations: z.record(z.string(), z.string()).optional(),
  ...Object.fromEntries(SERVER_FIELDS.map((field) => [field, unchecked])),
});

const envelope = z.strictObject({
  apiVersion: z.string(),
  kind: z.string(),
  metadata,
  spec: z.unknown(),
  status: unchecked,
});

export interface Envelope {
  /** The kind that was meant, if one can tell. */
  kind?: Kind;
  name?: string;
  namespace?: string;
  errors: Problem[];
}

/** What the API server checks around the spec. Undefined for an object that is not Sluice's. */
export function checkEnvelope(object: Record<string, unknown>): Envelope | undefined {
  if (isForeign(object) || isScenario(object)) return undefined;
  if (!Object.keys(envelope.shape).some((field) => field in object)) {
    const message = `It is no manifest. Give it "apiVersion: ${API_VERSION}", "kind", "metadata" and "spec".`;
    return { errors: [{ path: [], message }] };
  }
  const { draft = {}, errors } = checkShape(envelope, object, []);
  const { apiVersion, kind: written, metadata: meta } = draft;
  const kind = KINDS.find((it) => it === closest(written ?? '', KINDS));
  if (apiVersion !== undefined && apiVersion !== API_VERSION) {
    errors.push({ path: ['apiVersion'], message: `${quote(apiVersion)} is not served. Write "${API_VERSION}".` });
  }
  if (written !== undefined && written !== kind) errors.push({ path: ['kind'], message: notOneOf(written, KINDS) });
  if (meta && !('name' in meta) && !('generateName' in meta)) {
    errors.push({ path: ['metadata'], message: 'It needs a "name" or a "generateName".' });
  }
  return { kind, name: meta?.name, namespace: meta?.namespace || undefined, errors };
}

/** Scenarios lie beside their Workflows, so `sluice lint *.yaml` meets them. */
const isScenario = (object: Record<string, unknown>) =>
  Object.entries(object).every(([field, value]) => (field === 'arguments' || field === 'steps') && isMap(value));

/** Other projects have Workflows, Runs and Triggers too, but always in a group of their own. */
function isForeign({ apiVersion, kind }: Record<string, unknown>): boolean {
  if (typeof apiVersion !== 'string' || typeof kind !== 'string') return false;
  const [group = ''] = apiVersion.toLowerCase().split('/');
  if (group === GROUP) return false;
  const isOurKind = KINDS.some((it) => it === kind);
  return !isOurKind || (group.includes('.') && !group.startsWith('sluice.') && !closest(group, [GROUP]));
}
