import { quote, warning } from '../../api/problem.ts';
import { type Edge, type Graph, type Node, predecessors, reach, targetsOf } from '../../workflow/graph.ts';
import { type Outcome, outcomesOf, type Reading, readingOf } from '../../workflow/outcomes.ts';
import type { Subject } from '../subject.ts';

/** Each one costs a pass over the graph. */
const MOST_EXAMINED = 20;

/** Where a Run is certain to go after one outcome of a step. */
interface Way {
  /** For each group, at least one of its steps becomes due. */
  groups: Node[][];
  /** After a failure, the `alwaysRun` steps beyond these become due. */
  beyond: Node[];
}

export function* conditionsCannotSkipAlwaysRun({ graph }: Subject) {
  if (!graph) return;
  const starts = [...graph.entries, ...graph.finalizers];
  const reachable = reach(starts, (node) => targetsOf(node.outgoing));
  const certain = reach(starts, (node) => targetsOf(node.outgoing.filter((edge) => !edge.condition)));
  const needsCondition = ({ step, incoming }: Node) => step.join === 'all' && incoming.some((edge) => edge.condition);
  const doubtful = graph.nodes
    .filter((node) => node.step.alwaysRun && reachable.has(node) && (!certain.has(node) || needsCondition(node)))
    .slice(0, MOST_EXAMINED);
  if (doubtful.length === 0) return;
  const ways = new Map(graph.nodes.map((node) => [node, waysOf(node)]));
  for (const node of doubtful) {
    const culprit = needsCondition(node) ? node.incoming.find((edge) => edge.condition)?.from : leak(graph, ways, node);
    if (!culprit) continue;
    const message =
      `Conditions on the edges from ${quote(culprit.name)} can skip ${quote(node.name)}: "alwaysRun" guards only ` +
      'against failures. Cover the other cases with an edge, or remove all edges to it, so that it runs last in every Run.';
    yield warning(['steps', graph.nodes.indexOf(node), 'alwaysRun'], message);
  }
}

/** A step from which a Run may end without having run `target`, unless some start is sure to lead there. */
function leak({ entries, finalizers }: Graph, ways: Map<Node, Way[]>, target: Node): Node | undefined {
  const ancestors = reach([target], predecessors);
  const sure = new Set(ancestors);
  const arrives = ({ groups, beyond }: Way) =>
    groups.some((group) => group.every((node) => sure.has(node))) || beyond.some((node) => ancestors.has(node));
  let first: Node | undefined;
  const toExamine = new Set(ancestors);
  for (const node of toExamine) {
    toExamine.delete(node);
    if (node === target || !sure.has(node) || ways.get(node)?.every(arrives)) continue;
    first ??= node;
    sure.delete(node);
    for (const earlier of predecessors(node)) toExamine.add(earlier);
  }
  return [...entries, ...finalizers].some((start) => sure.has(start)) ? undefined : first;
}

type Exit = { to: Node; reading?: Reading };

function waysOf({ step, outgoing }: Node): Way[] {
  const exits = outgoing.map(({ to, condition }: Edge) => ({ to, reading: condition && readingOf(condition.script) }));
  return outcomesOf(step).map((outcome) => wayAfter(outcome, exits));
}

const DECIDING = { failure: ['exit_code', 'reason'], rejection: ['exit_code', 'reason', 'input'] };

function wayAfter(outcome: Outcome, exits: Exit[]): Way {
  const { kind } = outcome;
  const isEvaluated = ({ reading }: Exit) => kind === 'success' || DECIDING[kind].some((it) => reading?.reads.has(it));
  const truthOf = ({ reading }: Exit) => (reading ? reading.truthIn(outcome) : true);
  const evaluated = exits.filter(isEvaluated);
  const followed = evaluated.filter((exit) => truthOf(exit) === true);
  const groups = [...followed.map(({ to }) => [to]), ...oppositePairs(evaluated)];
  // A rejection that follows an edge is no failure.
  if (kind === 'success' || (kind === 'rejection' && followed.length > 0)) return { groups, beyond: [] };
  const isDeclined = (exit: Exit) => exit.to.step.alwaysRun && isEvaluated(exit) && truthOf(exit) !== true;
  return { groups, beyond: exits.filter((exit) => !isDeclined(exit)).map(({ to }) => to) };
}

function oppositePairs(exits: Exit[]): Node[][] {
  const yes = new Map(exits.flatMap(({ to, reading }) => (reading?.answer ? [[reading.question, to] as const] : [])));
  return exits.flatMap(({ to, reading }) => {
    const opposite = reading?.answer === false && yes.get(reading.question);
    return opposite ? [[to, opposite]] : [];
  });
}
