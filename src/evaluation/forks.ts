import type { Provider } from '../api/trigger.ts';

/** The value at a path of fields in a payload, of whatever shape that is. */
export const valueAt = (body: unknown, path: string): unknown =>
  path.split('.').reduce((it, field) => (it as Record<string, unknown> | null | undefined)?.[field], body);

/** The fork between two repositories, if they differ. One that was deleted is null. */
function forkBetween(head: unknown, base: unknown, what: string): string | undefined {
  const [from, to] = [head, base].map((it) => valueAt(it, 'full_name') ?? valueAt(it, 'id'));
  if (from === undefined) return `unknown (${what})`;
  return from === to ? undefined : String(from);
}

/** Gitea's payloads follow GitHub's. */
function ofGitHub(body: unknown): string | undefined {
  const at = (path: string) => valueAt(body, path);
  if (at('pull_request.head')) {
    const what = `pull request ${at('pull_request.number') ?? at('number')}`;
    // With AGit, anyone who may read a repository on Gitea opens a pull request without a fork or a branch.
    if (at('pull_request.head.label') === '') return `AGit (${what})`;
    return forkBetween(at('pull_request.head.repo'), at('pull_request.base.repo') ?? at('repository'), what);
  }
  // A comment does not say where its pull request comes from.
  if (at('issue.pull_request')) return `unknown (pull request ${at('issue.number')})`;
  if (at('workflow_run.head_repository') !== undefined)
    return forkBetween(
      at('workflow_run.head_repository'),
      at('workflow_run.repository') ?? at('repository'),
      `workflow run ${at('workflow_run.id')}`,
    );
  // GitHub names no branch for a check of a fork's commit.
  const suite = at('check_suite') ?? at('check_run.check_suite');
  return valueAt(suite, 'head_branch') === null ? `unknown (commit ${valueAt(suite, 'head_sha')})` : undefined;
}

function ofGitLab(body: unknown): string | undefined {
  const request = valueAt(body, 'merge_request') ?? valueAt(body, 'object_attributes');
  const source = valueAt(request, 'source_project_id');
  if (source === valueAt(request, 'target_project_id')) return undefined;
  return String(
    valueAt(request, 'source.path_with_namespace') ?? source ?? `unknown (merge request ${valueAt(request, 'iid')})`,
  );
}

/**
 * The fork whose code an event is about, or may be about. Only the body counts, since no signature covers the header
 * with the event's type.
 */
export function forkOf(provider: Provider, body: unknown): string | undefined {
  if (provider === 'gitlab') return ofGitLab(body);
  return provider === 'github' || provider === 'gitea' ? ofGitHub(body) : undefined;
}
