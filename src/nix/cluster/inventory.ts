import { isDeepStrictEqual } from 'node:util';
import { objectName } from '../../api/fields.ts';
import type { Inventory } from '../../api/flake.ts';
import { API_VERSION, LABELS } from '../../api/names.ts';
import { quote } from '../../api/problem.ts';
import type { Workflow } from '../../api/workflow.ts';
import { digest } from '../../pods/names.ts';

/** One of the chart's flakes, with its workflows' names. */
export interface Listing extends Inventory {
  names: string[];
}

/** The mark depends on the name, so that someone's copy of such a Workflow is theirs. */
const markOf = (namespace: string, name: string) => digest(namespace, name);

const isOurs = ({ metadata: { namespace, name, labels } }: Workflow) =>
  labels?.[LABELS.inventory] === markOf(namespace, name);

const workflowOf = ({ namespace, url, secretRef }: Inventory, name: string) => ({
  apiVersion: API_VERSION,
  kind: 'Workflow',
  metadata: { name, namespace, labels: { [LABELS.inventory]: markOf(namespace, name) } },
  spec: { flake: { url, name, ...(secretRef && { secretRef }) } },
});
type Wanted = ReturnType<typeof workflowOf>;

export interface Plan {
  create: Wanted[];
  update: Array<{ workflow: Workflow; spec: Wanted['spec'] }>;
  remove: Workflow[];
  /** Why some workflows of the flakes get no Workflow. */
  notes: string[];
}

function wantedOf(listings: Listing[], notes: string[]): Map<string, Wanted> {
  const wanted = new Map<string, Wanted>();
  for (const listing of listings) {
    for (const name of listing.names) {
      const skip = (why: string) => notes.push(`${quote(name)} of ${listing.url} is left out: ${why}.`);
      if (!objectName.safeParse(name).success) skip('it is not a valid name for a Kubernetes object');
      else if (wanted.has(name)) skip('an earlier flake has the same name');
      else wanted.set(name, workflowOf(listing, name));
    }
  }
  return wanted;
}

/** What brings one namespace's Workflows in line with its flakes. */
export function planInventory(listings: Listing[], existing: Workflow[]): Plan {
  const plan: Plan = { create: [], update: [], remove: [], notes: [] };
  const wanted = wantedOf(listings, plan.notes);
  const present = new Map(existing.map((workflow) => [workflow.metadata.name, workflow]));
  for (const [name, object] of wanted) {
    const workflow = present.get(name);
    if (!workflow) plan.create.push(object);
    else if (!isOurs(workflow))
      plan.notes.push(`${quote(name)} is left out: someone else made a Workflow of that name.`);
    else if (!isDeepStrictEqual(workflow.spec, object.spec)) plan.update.push({ workflow, spec: object.spec });
  }
  plan.remove = existing.filter((it) => isOurs(it) && !wanted.has(it.metadata.name));
  return plan;
}
