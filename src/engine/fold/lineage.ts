import { type Edge, type Node, reach, successors, targetsOf } from '../../workflow/graph.ts';
import { isChoice, outdatedBy } from '../routing/lineage.ts';
import type { Link, RunState, Visit } from '../state.ts';
import { progress } from './handlers.ts';

function outdate(state: RunState, node: Node, last: Visit): void {
  const { visits, links, kept } = outdatedBy(state, node);
  state.hasLooped = true;
  for (const link of links) link.outdatedBy ??= node;
  for (const visit of visits) {
    if (!visit.outdatedBy) state.outdated |= visit.node.bit;
    visit.outdatedBy ??= node;
    visit.links = [];
  }
  // The steps before the loop still lead, through this visit, to the new round.
  if (visits.has(last)) last.links = kept;
}

/** Records what a starting visit follows from, and what its start makes outdated. */
export function beginVisit(state: RunState, node: Node): void {
  const own = progress(state, node);
  const links = [...(state.due.get(node)?.followed.values() ?? [])];
  if (own.visit) outdate(state, node, own.visit);
  const union = (parts: bigint[]) => (parts.reduce((sum, part) => sum | part, 0n) & ~state.outdated) | node.bit;
  const visit: Visit = {
    node,
    seq: state.seq,
    links: [],
    before: union(links.map((link) => link.before)),
    // A choice may begin a new round, whose work the steps before it have yet to see.
    work: union(links.map((link) => (isChoice(link.edge) ? 0n : link.work))),
    handles: [...state.vetoes.values()].filter((veto) => links.some((link) => link.handles.includes(veto))),
    outdatedBy: links.every((link) => link.outdatedBy) ? links[0]?.outdatedBy : undefined,
  };
  for (const link of links) link.to = visit;
  state.outdated = visit.outdatedBy ? state.outdated | node.bit : state.outdated & ~node.bit;
  own.visit = visit;
}

/** A visit that failed or was rejected has a veto on what its unfollowed edges lead to, up to the work before it. */
export function castVeto(state: RunState, visit: Visit, unfollowed: Edge[], isRejection: boolean): void {
  const { node, before } = visit;
  const isBefore = (it: Node) => (before & it.bit) !== 0n;
  const direct = targetsOf(unfollowed).filter((it) => it !== node);
  const further = reach(direct.filter((it) => !isBefore(it)).flatMap(successors), successors, isBefore);
  const veto = { node, isRejection, behind: further.union(new Set(direct)) };
  state.vetoes.set(node, veto);
  visit.handles = [...visit.handles, veto];
}

/** A gate or a superseding step that did not run has overruled nothing, so no veto is handled by way of it. */
export function passOver(visit: Visit): void {
  const { step, supersedes } = visit.node;
  visit.handles = step.gate ? [] : visit.handles.filter((veto) => !supersedes.includes(veto.node));
}

/** `source` is the visit whose result the edge was read against: its own step's, or a superseding one's. */
export function linkOf(state: RunState, edge: Edge, source: Visit): Link {
  const { before, work, handles, outdatedBy } = source;
  const own = progress(state, edge.from).visit;
  const link = { edge, before, work, handles, outdatedBy, isHandler: state.vetoes.has(edge.from) && isChoice(edge) };
  for (const visit of new Set([source, own])) if (visit && !visit.outdatedBy) visit.links.push(link);
  return link;
}
