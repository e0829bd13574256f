import { GROUP } from '../../api/names.ts';
import { error, quote } from '../../api/problem.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import { labelKey, labelValue } from '../labels.ts';
import { checkShape } from '../shape.ts';
import type { Subject } from '../subject.ts';

const isSluices = (key: string) => `.${key}`.includes(`.${GROUP}/`);

/** With these, Multus gives a Pod an interface to which NetworkPolicies do not apply. */
const FURTHER_NETWORKS = ['k8s.v1.cni.cncf.io/networks', 'v1.multus-cni.io/default-network'];

function* entriesOf({ settings }: Subject) {
  for (const { value: own, path } of settings) {
    for (const field of ['podLabels', 'podAnnotations'] as const) {
      for (const [key, value] of Object.entries(own[field] ?? {}))
        yield { field, key, value, path: [...path, field, key] };
    }
  }
}

export function* podLabelsAndAnnotationsAreValid(subject: Subject) {
  for (const { field, key, value, path } of entriesOf(subject)) {
    yield* checkShape(labelKey, key, path).errors;
    if (isSluices(key)) yield error(path, `${quote(key)} is under ${GROUP}, which is reserved. Rename it.`);
    if (value === undefined) continue;
    if (field === 'podLabels' && isTemplate(value))
      yield error(path, 'A label cannot be a template. Write its value out.');
    else if (field === 'podLabels') yield* checkShape(labelValue, value, path).errors;
  }
}

export function* closedStepsGetNoFurtherNetwork({ spec: { defaults = {} }, steps, tools }: Subject) {
  for (const { value, path } of [...steps, ...tools]) {
    const annotations = { ...defaults.podAnnotations, ...value.podAnnotations };
    const key = FURTHER_NETWORKS.find((it) => it in annotations);
    const hasPod = 'script' in value || 'agent' in value;
    if (!key || !hasPod || (value.network ?? defaults.network) === 'open') continue;
    yield error(
      path,
      `The annotation ${quote(key)} adds a network that Sluice cannot close. Remove it, or write "network: open".`,
    );
  }
}
