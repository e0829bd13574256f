import { createHash } from 'node:crypto';
import type { Step } from '../api/step.ts';
import type { RunStarted } from '../protocol/events.ts';
import { checkTemplate } from '../templates/index.ts';
import { isFromTemplate } from '../workflow/step-templates.ts';

/** The templates that a checkout's URL depends on. A step template's URL may read whatever the step gives it. */
function urlSourcesOf(step: Step): string[] {
  const given = isFromTemplate(step, 'checkout')
    ? Object.values(step.with ?? {})
        .flat()
        .map(String)
    : [];
  return step.checkout?.url === undefined ? [] : [step.checkout.url, ...given];
}

/** What tells a Run's repositories from others. Where only its steps will tell, it is like no other Run. */
function repositoriesOf({ run, pinned: { workflow, args, directories } }: RunStarted): unknown[] {
  const named = (workflow.arguments ?? []).filter((it) => it.repository).map(({ name }) => name);
  const valuesOf = (names: Iterable<string>) => [...names].sort().map((name) => [name, args[name]]);
  const urls = [...new Set(workflow.steps.flatMap(urlSourcesOf))].sort();
  const checkouts = urls.map((url) => {
    const { problems, reads } = checkTemplate(url, { mode: 'text', variables: ['args'] });
    if (problems.length > 0 && named.length === 0) return run.uid;
    return [url, valuesOf(reads.args === 'all' ? Object.keys(args) : reads.args)];
  });
  const mounted = Object.entries(directories)
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([, { claim, subPath = '' }]) => [claim, subPath]);
  return [valuesOf(named), checkouts, mounted];
}

/**
 * Runs share experiences if their scopes are equal. `starts` are the first events of a Run and of those above it,
 * since a child works on whatever they checked out. Scopes are stored, so what is hashed must not change.
 */
export function experienceScope(starts: RunStarted[]): string {
  const levels = starts.map((start) => [start.workflowName ?? start.pinned.workflow, repositoriesOf(start)]);
  return createHash('sha256').update(JSON.stringify(levels)).digest('hex');
}

/** The scopes that a Run reads. It posts to the first alone, so what an outsider had it write reaches no trusted Run. */
export function experienceScopes(starts: RunStarted[]): string[] {
  const [scope, isolation] = [experienceScope(starts), starts[0]?.startedBy?.isolation];
  return isolation ? [`${scope}/${isolation}`, scope] : [scope];
}
