import { type Edge, type Node, predecessors, reach, sourcesOf } from '../../workflow/graph.ts';
import { canBeSuperseded, isRunning, pendingFinalizers, runningSteps, unheldSteps } from '../queries.ts';
import type { Link, RunState } from '../state.ts';

type Waits = Map<Node, Node[]>;

/** Whether a due step waits for an edge's source. A handler does not: another try there would withdraw its edge. */
const awaitsSource = (state: RunState, edge: Edge, active: Set<Node>): boolean =>
  active.has(edge.from) && edge.from !== edge.to && !state.due.get(edge.to)?.followed.get(edge)?.isHandler;

/** The active steps further up that can still follow an edge into a due step, without repeating what made it due. */
function activeUpstream(state: RunState, node: Node, active: Set<Node>): Node[] {
  const followed = state.due.get(node)?.followed ?? new Map<Edge, Link>();
  const others = sourcesOf(node.incoming.filter((edge) => !followed.has(edge)));
  if (others.length === 0) return [];
  const workOf = (link: Link) => link.edge.from.bit | (link.isHandler ? link.before : link.work);
  const work = followed.values().reduce((sum, link) => sum | workOf(link), node.bit);
  const upstreamOf = (nodes: Node[]) => reach(nodes, predecessors, (it) => (work & it.bit) !== 0n);
  const mayFollow = upstreamOf(others);
  // A step that will supersede another can still follow that one's edges.
  const revivable = [...mayFollow].filter((it) => it.supersededBy.length > 0 && canBeSuperseded(state, it));
  const mayRevive = upstreamOf(revivable.flatMap((it) => it.supersededBy));
  return [...active].filter((it) => mayFollow.has(it) || mayRevive.has(it));
}

function waitersIn(waits: Waits): (node: Node) => Node[] {
  const waiters = new Map<Node, Node[]>();
  for (const [node, awaited] of waits) {
    for (const it of awaited) if (!waiters.get(it)?.push(node)) waiters.set(it, [node]);
  }
  return (node) => waiters.get(node) ?? [];
}

/** The steps whose waits lead to nothing that moves. */
function stuckIn(waits: Waits, active: Set<Node>): Node[] {
  const relieved = reach(active.difference(waits), waitersIn(waits));
  return [...waits.keys()].filter((node) => !relieved.has(node));
}

/** The first step of a group that waits for nothing but itself. */
function firstOfDeadlock(state: RunState, known: Waits, active: Set<Node>): Node[] {
  const direct = (node: Node) => sourcesOf(node.incoming.filter((edge) => awaitsSource(state, edge, active)));
  const whole = (node: Node) => [...direct(node), ...activeUpstream(state, node, active)];
  const waits = new Map(stuckIn(known, active).map((node) => [node, whole(node)]));
  const waitersOf = waitersIn(waits);
  const isAmongItself = (node: Node) => reach([node], (it) => waits.get(it) ?? []).isSubsetOf(reach([node], waitersOf));
  const first = stuckIn(waits, active).find(isAmongItself);
  return first ? [first] : [];
}

/** The due steps that wait no longer, in the file's order. */
export function readySteps(state: RunState): Node[] {
  const due = unheldSteps(state);
  if (due.length === 0) return [];
  // What follows a step that runs last has to wait for it, or it would run twice.
  const active = new Set([...runningSteps(state), ...due, ...pendingFinalizers(state)]);
  const idle = due.filter((node) => !isRunning(state, node));
  if (active.size === 1) return idle;

  // One cause to wait is enough to know, and a direct one spares the search.
  const someWaits = (node: Node) => {
    const direct = node.incoming.find((edge) => awaitsSource(state, edge, active));
    return direct ? [direct.from] : activeUpstream(state, node, active);
  };
  const waits = new Map(idle.map((node) => [node, someWaits(node)]));
  const ready = idle.filter((node) => waits.get(node)?.length === 0);
  return ready.length > 0 ? ready : firstOfDeadlock(state, waits, active);
}
