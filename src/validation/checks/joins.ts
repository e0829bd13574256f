import { error, quote } from '../../api/problem.ts';
import { type Edge, type Graph, type Node, successors } from '../../workflow/graph.ts';
import { outcomesOf, readingOf } from '../../workflow/outcomes.ts';
import type { Subject } from '../subject.ts';

/** Enough to find a parallel pair in any real workflow, and it bounds the work. */
const MOST_EDGES = 32;

/** Whether an edge is followed after every success of its step, after none, or after some, as a review's is. */
function afterSuccess({ from, condition }: Edge): 'always' | 'never' | 'some' {
  const reading = condition && readingOf(condition.script);
  const successes = outcomesOf(from.step).filter(({ kind }) => kind === 'success');
  const truths = successes.map((outcome) => (reading ? reading.truthIn(outcome) : true));
  return truths.every((it) => it === true) ? 'always' : truths.every((it) => it === false) ? 'never' : 'some';
}

export function* parallelConditionsSayHowTheyJoin({ graph }: Subject) {
  if (!graph) return;
  const leadsTo = forwardOrder(graph);
  const areParallel = ({ from: one }: Edge, { from: other }: Edge) =>
    !leadsTo(one, other) && !leadsTo(other, one) && !areAlternatives(one, other);
  for (const [index, node] of graph.nodes.entries()) {
    if (node.step.join || node.incoming.length < 2) continue;
    // An edge that closes a loop does not meet the others.
    const edges = node.incoming.filter((edge) => !leadsTo(node, edge.from));
    const conditional = edges.filter((edge) => edge.condition).slice(0, MOST_EDGES);
    // One edge without a condition would start the step whatever the others say. A clean-up is meant to start so.
    const plain = node.step.alwaysRun ? [] : edges.filter((edge) => !edge.condition).slice(0, MOST_EDGES);
    // A handler that several failures or rejections share is plainly meant for any of them.
    const passing = conditional.filter((edge) => afterSuccess(edge) !== 'never');
    const pair = passing
      .flatMap((one) =>
        [...conditional, ...(afterSuccess(one) === 'some' ? plain : [])].map((other) => [one, other] as const),
      )
      .find(([one, other]) => areParallel(one, other));
    if (!pair) continue;
    const message =
      `Edges from the parallel steps ${quote(pair[0].from.name)} and ${quote(pair[1].from.name)} meet at ` +
      `${quote(node.name)}, which would run although a condition on one is false. Write "join: all" to need every edge, or "join: any" if one is enough.`;
    yield error(['steps', index], message);
  }
}

/** Whether one step leads to another without going round a loop, by which parallel steps would also meet. */
export function forwardOrder({ nodes, entries, finalizers }: Graph): (from: Node, to: Node) => boolean {
  const bits = new Map(nodes.map((node, index) => [node, 1n << BigInt(index)]));
  const ahead = new Map<Node, bigint>();
  const visit = (node: Node): bigint => {
    const known = ahead.get(node);
    if (known !== undefined) return known;
    // An edge back to a step that is still being visited adds nothing.
    ahead.set(node, 0n);
    const all = successors(node).reduce((sum, next) => sum | visit(next), bits.get(node) ?? 0n);
    ahead.set(node, all);
    return all;
  };
  for (const start of [...entries, ...finalizers, ...nodes]) visit(start);
  return (from, to) => (visit(from) & (bits.get(to) ?? 0n)) !== 0n;
}

/** Whether the two lie on branches of one step that plainly exclude each other. */
export function areAlternatives(one: Node, other: Node): boolean {
  const [first, second] = [branchTo(one), branchTo(other)];
  if (!first?.condition || !second?.condition || first.from !== second.from) return false;
  const [a, b] = [readingOf(first.condition.script), readingOf(second.condition.script)];
  if (a.question === b.question) return a.answer !== b.answer;
  return outcomesOf(first.from.step).every((outcome) => a.truthIn(outcome) === false || b.truthIn(outcome) === false);
}

/** The conditional edge at the head of the plain chain that ends in `node`. */
function branchTo(node: Node) {
  const seen = new Set([node]);
  for (const { incoming } of seen) {
    const [edge] = incoming;
    if (!edge || incoming.length > 1) return undefined;
    if (edge.condition) return edge;
    seen.add(edge.from);
  }
  return undefined;
}
