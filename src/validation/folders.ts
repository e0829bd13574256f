import { isWithin } from '../api/text.ts';
import { type Graph, type Node, reach, successors } from '../workflow/graph.ts';
import { areAlternatives, forwardOrder } from './checks/joins.ts';

/** A folder that a step, or a child Run of that step, clones into. */
export interface Cloning {
  node: Node;
  folder: string;
}

/** For each cloning that would replace another step's work, or have its own replaced, the first such other. */
export function* overlapsOf<T extends Cloning>(graph: Graph, clonings: T[]): Generator<[T, T]> {
  if (clonings.length < 2) return;
  const leadsTo = forwardOrder(graph);
  const isLast = (node: Node) => graph.finalizers.some((finalizer) => leadsTo(finalizer, node));
  const precedes = (one: Node, other: Node) => leadsTo(one, other) || (!isLast(one) && isLast(other));
  const mayFollow = (one: Node, other: Node) => reach([other], successors).has(one);
  // Within a loop, both branches can have their turn.
  const excludeEachOther = (one: Node, other: Node) =>
    areAlternatives(one, other) && !mayFollow(one, other) && !mayFollow(other, one);
  const replaces = (outer: T, inner: T) =>
    isWithin(inner.folder, outer.folder) && (inner.folder === outer.folder || !precedes(outer.node, inner.node));
  const overlap = (one: T, other: T) =>
    one.node !== other.node &&
    (replaces(one, other) || replaces(other, one)) &&
    !excludeEachOther(one.node, other.node);
  for (const [index, one] of clonings.entries()) {
    const other = clonings.find((it, at) => at < index && overlap(one, it));
    if (other) yield [one, other];
  }
}
