import type { Installation } from '../api/installation.ts';

/** A mesh's proxy could not reach its control plane from a closed step, and would open a way out if it could. */
const LABELS = { 'sidecar.istio.io/inject': 'false', 'istio.io/dataplane-mode': 'none' };

const ANNOTATIONS = {
  'linkerd.io/inject': 'disabled',
  // An evicted step has to start again from its beginning, so autoscalers should wait for it.
  'karpenter.sh/do-not-disrupt': 'true',
  'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false',
};

interface Marks {
  labels: Record<string, string>;
  annotations: Record<string, string>;
}

/** Adds what other controllers read from a step's Pod. The installer may override that, but never Sluice's `own`. */
export function withMarks<T extends Marks>(own: T, { steps }: Installation): T {
  return {
    ...own,
    labels: { ...LABELS, ...steps.podLabels, ...own.labels },
    annotations: { ...ANNOTATIONS, ...steps.podAnnotations, ...own.annotations },
  };
}
