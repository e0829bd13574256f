import type { Labels } from './definitions.ts';

/** Kubernetes allows no parentheses in a name, so these are nobody's. */
export const OTHER = '(other)';
export const INLINE = '(inline)';

export const LABEL_LIMITS = { namespaces: 200, workflows: 500, triggers: 500 };

function admit(known: Set<string>, key: string, limit: number): boolean {
  if (known.size < limit) known.add(key);
  return known.has(key);
}

/** Bounds the labels that users choose. The first values keep their names, and all later ones share OTHER. */
export function labelCap(limits = LABEL_LIMITS): (labels: Labels) => Labels {
  const namespaces = new Set<string>();
  const workflows = new Set<string>();
  const triggers = new Set<string>();
  return (labels) => {
    const { namespace, workflow, trigger } = labels;
    if (namespace === undefined) return labels;
    const hasRoom = admit(namespaces, namespace, limits.namespaces);
    const isNamed = (name: string | undefined, known: Set<string>, limit: number) =>
      name === undefined || (hasRoom && admit(known, `${namespace}/${name}`, limit));
    return {
      ...labels,
      ...(!hasRoom && { namespace: OTHER }),
      ...(!isNamed(workflow, workflows, limits.workflows) && { workflow: OTHER }),
      ...(!isNamed(trigger, triggers, limits.triggers) && { trigger: OTHER }),
    };
  };
}
