import type { Step } from '../api/step.ts';
import type { WorkflowSpec } from '../api/workflow.ts';

export interface EdgeSpec {
  from: string;
  to: string;
  condition?: { script: string; description?: string };
  /** Where it is written, from the Workflow's spec. */
  path: Array<string | number>;
}

export interface Node {
  name: string;
  step: Step;
  /** Its place in a set of steps that is kept as a number, of which each visit has two. */
  bit: bigint;
  incoming: Edge[];
  outgoing: Edge[];
  /** The other ends of those edges, kept because searches need them all the time. */
  predecessors: Node[];
  successors: Node[];
  supersedes: Node[];
  supersededBy: Node[];
}

export interface Edge {
  /** The index in `edgesOf`, by which events name it. */
  id: number;
  from: Node;
  to: Node;
  condition?: EdgeSpec['condition'];
}

export interface Graph {
  /** In the file's order. */
  nodes: Node[];
  edges: Edge[];
  entries: Node[];
  /** The `alwaysRun` steps with no incoming edge, which run after everything else. */
  finalizers: Node[];
  node(name: string): Node;
}

export function edgesOf(spec: WorkflowSpec): EdgeSpec[] {
  const next = spec.steps.flatMap((step, index) =>
    (step.next ?? []).map((to, at) => ({ from: step.name, to, path: ['steps', index, 'next', at] })),
  );
  const listed = (spec.edges ?? []).flatMap(({ from, to, condition }, index) =>
    [from].flat().map((source) => ({ from: source, to, condition, path: ['edges', index] })),
  );
  return [...next, ...listed];
}

/** For a spec in which every named step exists. */
export function buildGraph(spec: WorkflowSpec): Graph {
  const nodes = spec.steps.map(
    (step, index): Node => ({
      name: step.name,
      step,
      bit: 1n << BigInt(index),
      incoming: [],
      outgoing: [],
      predecessors: [],
      successors: [],
      supersedes: [],
      supersededBy: [],
    }),
  );
  const byName = new Map(nodes.map((it) => [it.name, it]));
  const node = (name: string): Node => {
    const found = byName.get(name);
    if (!found) throw new Error(`The workflow has no step ${JSON.stringify(name)}.`);
    return found;
  };

  const edges = edgesOf(spec).map(({ from, to, condition }, id) => ({ id, from: node(from), to: node(to), condition }));
  for (const edge of edges) {
    edge.from.outgoing.push(edge);
    edge.to.incoming.push(edge);
    edge.from.successors.push(edge.to);
    edge.to.predecessors.push(edge.from);
  }
  for (const it of nodes) {
    it.supersedes = [...new Set(it.step.supersedes)].map(node);
    for (const superseded of it.supersedes) superseded.supersededBy.push(it);
  }

  const sources = nodes.filter((it) => it.incoming.length === 0);
  const entries = spec.entry ? [...new Set(spec.entry)].map(node) : sources.filter((it) => !it.step.alwaysRun);
  const finalizers = sources.filter((it) => it.step.alwaysRun && !entries.includes(it));
  return { nodes, edges, entries, finalizers, node };
}

export const targetsOf = (edges: Edge[]): Node[] => edges.map((edge) => edge.to);
export const sourcesOf = (edges: Edge[]): Node[] => edges.map((edge) => edge.from);
export const successors = (node: Node): Node[] => node.successors;
export const predecessors = (node: Node): Node[] => node.predecessors;
export const namesOf = (nodes: Iterable<Node>): string[] => Array.from(nodes, (node) => node.name);

/** The starts and all that `next` leads to from them, leaving out, and not passing through, what is `closed`. */
export function reach<T>(starts: Iterable<T>, next: (from: T) => Iterable<T>, closed?: (it: T) => boolean): Set<T> {
  const found = new Set<T>();
  for (const start of starts) if (!closed?.(start)) found.add(start);
  // A Set's iterator also visits what is added on the way.
  for (const current of found) {
    for (const it of next(current)) if (!found.has(it) && !closed?.(it)) found.add(it);
  }
  return found;
}
