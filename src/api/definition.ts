import { COMMIT_IN_URL } from './flake.ts';
import type { Definition } from './pinned.ts';
import type { Workflow, WorkflowSpec, WorkflowStatus } from './workflow.ts';

/** Why a stored Workflow cannot be run yet. */
export interface Unready {
  unready: string;
}

type Stored = Pick<Workflow, 'spec' | 'status'> & { metadata?: { generation?: number }; isShared?: true };

/** A status from before the last edit describes another pin. */
export const currentStatus = ({ metadata, status }: Stored): WorkflowStatus | undefined =>
  status?.observedGeneration === metadata?.generation ? status : undefined;

/** What a stored Workflow defines. It has yet to be checked. */
export function definitionOf(stored: Stored): (Definition & { isShared?: true }) | Unready {
  const found = ownDefinitionOf(stored);
  if (!stored.isShared || 'unready' in found) return found;
  if (!found.store) return { ...found, isShared: true };
  return {
    unready:
      "Its packages are on a claim in the library namespace, which a Run elsewhere cannot mount. Apply it in the Run's namespace.",
  };
}

function ownDefinitionOf(stored: Stored): Definition | Unready {
  if (!stored.spec?.flake) return { workflow: stored.spec as WorkflowSpec };
  const { flake, conditions } = currentStatus(stored) ?? {};
  if (flake?.definition)
    return { workflow: flake.definition as WorkflowSpec, ...(flake.store && { store: flake.store }) };
  return { unready: conditions?.find(({ type }) => type === 'Ready')?.message ?? 'Its flake has yet to be evaluated.' };
}

/** What a Run's `workflowRef.revision` is compared with. */
export function revisionOf({ spec }: Pick<Workflow, 'spec'>): string | undefined {
  return spec?.revision ?? spec?.flake?.url?.match(COMMIT_IN_URL)?.[0];
}
