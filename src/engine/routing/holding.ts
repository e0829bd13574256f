import type { Decision } from '../../protocol/events.ts';
import { type Graph, type Node, namesOf, predecessors, reach, successors, targetsOf } from '../../workflow/graph.ts';
import type { RunState } from '../state.ts';

/** A failed step, with the edges that it followed all the same. */
export interface FailedVisit {
  node: Node;
  followed: ReadonlySet<number>;
}

/** Whether every way from the start to `node` passes `head`. */
function dominates(graph: Graph, head: Node, node: Node): boolean {
  return !reach([...graph.entries, ...graph.finalizers], successors, (it) => it === head).has(node);
}

/**
 * The steps that would have run but for a failure: what its unfollowed edges lead to, less its handlers and
 * their way to a step that can retire it.
 */
export function normalPath(graph: Graph, { node, followed }: FailedVisit, pastLoopHeads = false): Set<Node> {
  const handlers = new Set(targetsOf(node.outgoing.filter((edge) => followed.has(edge.id))));
  const isOutside = (it: Node) => it === node || handlers.has(it);

  // Only a step that leads back to the failed one can dominate it, which spares most steps the costly test.
  const ancestors = reach([node], predecessors);
  const isLoopHead = (it: Node) => !pastLoopHeads && ancestors.has(it) && dominates(graph, it, node);
  const path = reach(successors(node), (it) => (isLoopHead(it) ? [] : successors(it)), isOutside);

  const afterHandlers = reach([...handlers].filter((it) => it !== node).flatMap(successors), successors, isOutside);
  const beforeRetirers = reach([...predecessors(node), ...node.supersededBy], predecessors, isOutside);
  return path.difference(afterHandlers.intersection(beforeRetirers));
}

interface Cause {
  visit: number;
  reason: string;
  message: string;
  followed: number[];
}

export function openFailure(state: RunState, node: Node, { visit, reason, message, followed }: Cause): Decision {
  const holds = namesOf(normalPath(state.graph, { node, followed: new Set(followed) }));
  return { type: 'FailureOpened', step: node.name, visit, reason, message, holds };
}
