// Code that a Run executes can write anything into a cached path. So Runs share a scope only if the same people chose
// that code: they have the same Workflow and arguments, and check out the same things.

import { createHash } from 'node:crypto';
import type { CachedPath } from '../api/cached-paths.ts';
import type { Step } from '../api/step.ts';
import type { CacheOrigin } from '../protocol/cached-paths.ts';
import type { RunStarted } from '../protocol/events.ts';
import { isTemplate } from '../templates/portable/tags.ts';
import { resolveArguments } from '../validation/arguments.ts';
import { originOf as templateOf } from '../workflow/step-templates.ts';
import type { RunState, Task } from './state.ts';
import { stepOf } from './tasks.ts';

const hash = (...parts: unknown[]) => createHash('sha256').update(JSON.stringify(parts)).digest('hex');

/** The variables of templates besides `args`. Mistaking another word for one only costs a hit. */
const BEYOND_ARGUMENTS = /\b(run|from|steps|item|experiences)\b/;

/** Whether the Workflow and the arguments do not determine what these templates give. */
function isOpen(value: unknown): boolean {
  if (typeof value === 'string') return isTemplate(value) && BEYOND_ARGUMENTS.test(value);
  return typeof value === 'object' && value !== null && Object.values(value).some(isOpen);
}

/** A step template's fields also read what the step gives it. */
const isOpenIn = (step: Step, fields: unknown): boolean => isOpen([fields, step.with, templateOf(step)?.arguments]);

const sorted = (values: object) => Object.entries(values).sort(([one], [other]) => (one < other ? -1 : 1));

const roots = new WeakMap<RunStarted, CacheOrigin>();

function rootOrigin({ workflowName, pinned, parent }: RunStarted): CacheOrigin {
  // Anyone who may create a Run can write any spec, so an inline one shares nothing with another.
  const workflow = hash(workflowName ?? { inline: pinned.workflow }, parent?.run.uid);
  const withArguments = (args: object) => hash(workflow, sorted(args), sorted(pinned.directories));
  const unavoidable = (pinned.workflow.arguments ?? [])
    .filter(({ required, defaultTemplate, type }) => required || defaultTemplate !== undefined || type === 'directory')
    .flatMap(({ name }) => (Object.hasOwn(pinned.args, name) ? [[name, pinned.args[name]]] : []));
  const unchosen = { ...Object.fromEntries(unavoidable), ...resolveArguments(pinned.workflow, {}).args };
  return { workflow, own: withArguments(pinned.args), base: withArguments(unchosen) };
}

/** Any step's checkout counts, since the workspace and artifacts carry its code to the others. */
function originOf(state: RunState, task: Task): CacheOrigin {
  const { start, checkouts, graph } = state;
  const origin = start.cacheOrigin ?? roots.get(start) ?? rootOrigin(start);
  roots.set(start, origin);
  const isChosen = (name: string) => {
    const { step } = graph.node(name);
    const { url = '', ref = '' } = step.checkout ?? {};
    return [url, ref].some(isTemplate) && isOpenIn(step, [url, ref]);
  };
  const chosen = [...checkouts.sources].flatMap(([step, sources]) => (isChosen(step) ? [...sources] : []));
  if (chosen.length === 0) return origin;
  // Items that check out different things must not share entries either.
  const own = isChosen(task.step) && [task.inputs.checkout?.url, task.inputs.checkout?.ref];
  return { ...origin, own: hash(origin.own, chosen.sort(), own) };
}

/** What a subgraph step hands to its child, if any Workflow below this Run has a cached path. */
export function originOfChild(state: RunState, task: Task): CacheOrigin | undefined {
  const below = Object.values(state.start.pinned.subgraphs ?? {});
  if (!below.some(({ workflow }) => workflow.steps.some((step) => step.cachedPaths))) return undefined;
  const [{ workflow, own, base }, step] = [originOf(state, task), stepOf(state, task)];
  const { subgraph } = step;
  const given = isOpenIn(step, subgraph?.arguments) ? [task.inputs.arguments] : [subgraph?.arguments, step.with];
  const call = [subgraph?.workflow, given];
  return { workflow: hash(workflow, subgraph?.workflow), own: hash(own, call), base: hash(base, call) };
}

/** The scopes in which a task looks for one of its rendered cached paths. It saves to the first alone. */
export function scopesOf(state: RunState, task: Task, { scope, fallbackScopes = [] }: CachedPath): string[] {
  const { workflow, own, base } = originOf(state, task);
  const named = (name: string) => hash(workflow, 'named', name);
  // A name that came out empty vouches for nothing.
  const first = scope ? [named(scope)] : [own, base];
  const scopes = [...new Set([...first, ...fallbackScopes.filter(Boolean).map(named)])];
  // An outsider can choose the names too, such as that of a fork's branch.
  const isolation = state.start.startedBy?.isolation;
  return isolation ? [hash(scopes[0], isolation), ...scopes] : scopes;
}
