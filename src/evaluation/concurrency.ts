import type { Concurrency } from '../api/concurrency.ts';
import { LIMITS } from '../api/limits.ts';
import type { Grouping } from '../protocol/concurrency.ts';
import { EvaluationError } from './ports.ts';
import type { Render } from './renderer.ts';

/** A Run's own field takes the place of its Workflow's. The order is for the reconciler to fill in. */
export async function renderGrouping(
  render: Render,
  ofWorkflow: Concurrency | undefined,
  written: Concurrency | undefined,
): Promise<Grouping | undefined> {
  const { group: source, onConflict = 'queue' } = written ?? ofWorkflow ?? {};
  if (source === undefined) return undefined;
  const group = (await render('concurrency.group', source)).trim().toWellFormed();
  if (group === '' || group.length > LIMITS.groupChars) {
    throw new EvaluationError(
      `concurrency.group: a name has 1 to ${LIMITS.groupChars} characters, not ${group.length}.`,
    );
  }
  return { group, onConflict, order: '', ...(written && { written }) };
}
