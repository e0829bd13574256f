import type { Decision } from '../../protocol/events.ts';
import { namesOf } from '../../workflow/graph.ts';
import type { RunState } from '../state.ts';

type Withdrawal = Extract<Decision, { type: 'EdgesWithdrawn' }>;

export function withdrawalText({ from, by }: Withdrawal): string {
  const edges = from.length === 1 ? `The edge from ${from[0]} was` : `The edges from ${from.join(', ')} were`;
  return `${edges} withdrawn, because ${by} started again.`;
}

/** Takes back the followed edges that come from outdated work. */
export function withdrawEdges(state: RunState): Decision[] {
  if (!state.hasLooped) return [];
  return [...state.due].flatMap(([node, { followed, cause }]): Withdrawal[] => {
    const links = [...followed.values()].filter((link) => link.outdatedBy);
    const by = links[0]?.outdatedBy;
    // What the outdated work left behind still has to be cleaned up.
    const isOwed = node.step.alwaysRun && !cause && links.length === followed.size;
    if (!by || isOwed) return [];
    const from = namesOf(new Set(links.map(({ edge }) => edge.from)));
    return [{ type: 'EdgesWithdrawn', step: node.name, edges: links.map(({ edge }) => edge.id), from, by: by.name }];
  });
}
