import { LIMITS } from '../api/limits.ts';
import type { Draft } from '../api/problem.ts';
import { closest } from '../api/suggest.ts';
import type { WorkflowSpec } from '../api/workflow.ts';
import { buildGraph, type Graph } from '../workflow/graph.ts';
import { isWhole } from './shape.ts';

type Spec = Draft<WorkflowSpec>;

const MOST_GUESSES = 20;

/** Each `next` and each item of a `from` list is an edge. */
export function edgeCount({ steps = [], edges = [] }: Spec): number {
  const counts = [...steps.map((step) => step?.next?.length ?? 0), ...edges.map((edge) => [edge?.from].flat().length)];
  return counts.reduce((sum, count) => sum + count, 0);
}

const pick = <T extends object>(from: T | undefined, ...fields: Array<keyof T>) =>
  from && Object.fromEntries(fields.filter((field) => field in from).map((field) => [field, from[field]]));

/**
 * The graph that the author meant, or undefined if faults hide it. A misspelt step is taken for the likely one,
 * so that one slip does not also make everything after it unreachable. Nodes are in the order of `steps`.
 */
export function graphOf(draft: Spec): Graph | undefined {
  const routing = {
    ...pick(draft, 'entry', 'edges'),
    steps: draft.steps?.map((step) => pick(step, 'name', 'next', 'alwaysRun', 'join', 'successExitCodes')),
  };
  if (!isWhole(routing) || edgeCount(draft) > LIMITS.edges) return undefined;
  const spec = draft as WorkflowSpec;
  const names = new Set(spec.steps.map(({ name }) => name));
  if (names.size < spec.steps.length) return undefined;
  const { entry, edges = [] } = spec;
  const named = [entry ?? [], ...spec.steps.map(({ next = [] }) => next), ...edges.flatMap((it) => [it.from, it.to])];
  const unknown = new Set(named.flat().filter((name) => !names.has(name)));
  if (unknown.size > MOST_GUESSES) return undefined;
  const guesses = new Map([...unknown].map((name) => [name, closest(name, names)]));
  const meant = (written: string[]) => written.flatMap((name) => (names.has(name) ? name : (guesses.get(name) ?? [])));
  if (entry && meant(entry).length === 0) return undefined;
  return buildGraph({
    steps: spec.steps.map((step) => ({ ...step, next: meant(step.next ?? []), supersedes: [] })),
    entry: entry && meant(entry),
    edges: edges.flatMap((edge) => meant([edge.to]).map((to) => ({ ...edge, from: meant([edge.from].flat()), to }))),
  });
}
