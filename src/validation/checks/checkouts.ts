import { CHECKOUT_FIELDS, checkoutFault, checkoutPath } from '../../api/checkout.ts';
import { error, quote, warning } from '../../api/problem.ts';
import { isTemplate } from '../../templates/portable/tags.ts';
import { overlapsOf } from '../folders.ts';
import { isFaulty, type Subject } from '../subject.ts';

export function* checkoutsCanBeCloned({ steps }: Subject) {
  for (const { value: step, path } of steps) {
    for (const field of CHECKOUT_FIELDS) {
      const value = step.checkout?.[field];
      const fault = value !== undefined && !isTemplate(value) && checkoutFault(field, value);
      if (fault) yield error([...path, 'checkout', field], fault);
    }
    if (/^\s*\w+:\/\/[^/:]*:[^/]*@/.test(step.checkout?.url?.slice(0, 4096) ?? '')) {
      const message = 'The URL holds a password, which the step and all who read the Run can see.';
      yield warning([...path, 'checkout', 'url'], `${message} Put it in a Secret, and name that in "secretRef".`);
    }
  }
}

const variesByItem = (path = ''): boolean => isTemplate(path) && /\bitem\b/.test(path);

export function* itemsHaveOwnCheckouts({ steps }: Subject) {
  for (const { value: step, path } of steps) {
    if (!step.forEach || !step.checkout || isFaulty(step.checkout, 'path') || variesByItem(step.checkout.path))
      continue;
    const message = "All items clone into one folder, each over the others' work.";
    yield error([...path, 'checkout'], `${message} Write "path: 'repo-{{ item | slugify }}'".`);
  }
}

export function* stepsHaveOwnCheckouts({ graph, steps }: Subject) {
  if (!graph) return;
  const clonings = steps.flatMap(({ value: { name, checkout, forEach }, path }) => {
    if (!name || !checkout || isFaulty(checkout, 'path')) return [];
    // One template gives the same folders only for the same items.
    const items = variesByItem(checkout.path) ? ` ${JSON.stringify(forEach?.items ?? forEach?.matrix)}` : '';
    const written = checkoutPath(checkout.path);
    return [{ node: graph.node(name), folder: written + items, written, items, path }];
  });
  for (const [{ node, written, items, path }, other] of overlapsOf(graph, clonings)) {
    const message = `${quote(node.name)} clones into ${quote(written)} and ${quote(other.node.name)} into ${quote(other.written)}, so one would replace the other's work.`;
    const own = `${node.name}${items && '-{{ item | slugify }}'}`;
    const mend = `For a clone of its own, write "path: '${own}'". To go on with the other's work, remove this "checkout" and "cd" to that folder.`;
    yield error([...path, 'checkout'], `${message} ${mend}`);
  }
}
