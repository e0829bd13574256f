import { z } from 'zod';

const request = z.object({
  uid: z.string(),
  operation: z.enum(['CREATE', 'UPDATE', 'DELETE', 'CONNECT']),
  namespace: z.string().regex(/^[a-z0-9-]{1,63}$/),
  dryRun: z.boolean().default(false),
  userInfo: z.object({
    username: z.string().default(''),
    groups: z.array(z.string()).default([]),
    uid: z.string().optional(),
    extra: z.record(z.string(), z.array(z.string())).optional(),
  }),
  object: z.unknown().optional(),
  oldObject: z.unknown().optional(),
});
export type AdmissionRequest = z.infer<typeof request>;

export const admissionReview = z.object({ request });

/** What a user sends. Nothing has checked its spec yet. */
export const submitted = z.object({
  metadata: z.object({
    name: z.string().optional(),
    generateName: z.string().optional(),
    annotations: z.record(z.string(), z.string()).optional(),
  }),
  spec: z.unknown().optional(),
});
export type Submitted = z.infer<typeof submitted>;

export interface AdmissionResult {
  /** Absent if the request is admitted. */
  refusal?: string;
  warnings?: string[];
  /** All the annotations that the admitted object is to have. */
  annotations?: Record<string, string>;
  /** Whether the admitted Run gets back the `cancel: true` that the request leaves out. */
  staysCancelled?: true;
}

function patchOf({ annotations, staysCancelled }: AdmissionResult) {
  // "add" replaces a member that is already there.
  const patch = [
    ...(annotations ? [{ op: 'add', path: '/metadata/annotations', value: annotations }] : []),
    ...(staysCancelled ? [{ op: 'add', path: '/spec/cancel', value: true }] : []),
  ];
  return patch.length > 0 && { patchType: 'JSONPatch', patch: Buffer.from(JSON.stringify(patch)).toString('base64') };
}

export function responseTo(uid: string, result: AdmissionResult) {
  const { refusal, warnings } = result;
  const outcome =
    refusal === undefined
      ? { allowed: true, ...patchOf(result) }
      : { allowed: false, status: { code: 400, message: refusal } };
  // The API server drops a warning that holds a control character.
  const lines = warnings?.map((warning) => warning.replaceAll(/\p{Cc}+/gu, ' '));
  return { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', response: { uid, warnings: lines, ...outcome } };
}
