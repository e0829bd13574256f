import type { Unready } from '../api/definition.ts';
import type { Definition } from '../api/pinned.ts';
import { formatProblem, isMap, type Problem, quote } from '../api/problem.ts';
import { type StepTemplate, stepTemplate } from '../api/step-template.ts';
import { partsOf } from '../api/uses.ts';
import type { WorkflowSpec } from '../api/workflow.ts';
import { expand, type Imports, withStandIns } from '../workflow/step-templates.ts';
import { checkWorkflow } from './index.ts';
import type { Policy } from './policy.ts';
import { checkShape } from './shape.ts';
import { mendFrom } from './wording.ts';

export type Looked = (Definition & { isShared?: true }) | Unready | undefined;

/** With `inLibrary`, for a name that a Workflow of the library namespace has in it. */
export type Lookup = (name: string, inLibrary?: boolean) => Promise<Looked>;

export interface Missing {
  name: string;
  problem: Problem;
}

export const whyMissing = (found: Unready | undefined): string =>
  found ? `is not ready: ${found.unready}` : 'does not exist yet.';

/** The stored Workflow may never have been checked. */
function templateIn(workflow: WorkflowSpec, name: string): StepTemplate | string {
  const all: unknown[] = Array.isArray(workflow?.stepTemplates) ? workflow.stepTemplates : [];
  const names = all.map((it) => (isMap(it) ? String(it.name) : ''));
  const at = names.indexOf(name);
  if (at < 0)
    return `has no step template ${quote(name)}.${mendFrom(name, names) || ' Add it to its "stepTemplates".'}`;
  const [fault] = checkShape(stepTemplate, all[at], ['spec', 'stepTemplates', at]).errors;
  return fault ? `is invalid. Mend it first: ${formatProblem(fault)}` : (all[at] as StepTemplate);
}

/**
 * Fills in a valid Workflow's `uses`, and checks its steps with the templates of other Workflows in them.
 * The result can be run only if nothing is wrong or missing. Paths start at its spec.
 */
export async function importTemplates(
  written: WorkflowSpec,
  lookup: Lookup,
  own: { name?: string; isShared?: true; policy: Policy },
): Promise<{ workflow: WorkflowSpec; errors: Problem[]; missing: Missing[] }> {
  const imports: Imports = new Map();
  const errors: Problem[] = [];
  const missing = new Map<string, Missing>();
  for (const [index, { uses = '' }] of written.steps.entries()) {
    const { workflow: name, template: wanted } = partsOf(uses);
    if (name === undefined || imports.has(uses) || missing.has(name)) continue;
    const about = (message: string) => ({
      path: ['steps', index, 'uses'],
      message: `The Workflow ${quote(name)} ${message}`,
    });
    const found = name === own.name ? { workflow: written, isShared: own.isShared } : await lookup(name, own.isShared);
    if (!found || 'unready' in found) {
      missing.set(name, { name, problem: about(whyMissing(found)) });
      continue;
    }
    const template = templateIn(found.workflow, wanted);
    if (typeof template === 'string') errors.push(about(template));
    else imports.set(uses, { template, isShared: found.isShared });
  }
  const faults = imports.size > 0 ? checkWorkflow(written, own.policy, [], imports).errors : [];
  const workflow = withStandIns(expand(written, faults.length === 0 ? imports : undefined));
  return { workflow, errors: [...errors, ...faults], missing: [...missing.values()] };
}
