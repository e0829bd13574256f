import type { Picture } from './picture.ts';

/** An edge to a detour from further below than this points up. */
const NEAR = 2;

/** Every step before those that it leads to, loops aside. The search starts at the entry steps. */
function flowOrder({ steps, edges }: Picture): number[] {
  const outgoing = Map.groupBy(edges, ({ from }) => from);
  const seen = new Set<number>();
  const finished: number[] = [];
  const visit = (step: number) => {
    if (seen.has(step)) return;
    seen.add(step);
    for (const { to } of outgoing.get(step) ?? []) visit(to);
    finished.push(step);
  };
  for (const [index, { place }] of steps.entries()) if (place === 'first') visit(index);
  for (const index of steps.keys()) visit(index);
  return finished.reverse();
}

/**
 * How far down each step belongs, which decides the edges that point up. A detour, which only leads back as a fix
 * does to its check, stays near the first step that takes it.
 */
export function depthsOf(picture: Picture): number[] {
  const incoming = Map.groupBy(picture.edges, ({ to }) => to);
  const outgoing = Map.groupBy(picture.edges, ({ from }) => from);
  const depths = new Map<number, number>();
  for (const step of flowOrder(picture)) {
    const above = (incoming.get(step) ?? []).flatMap(({ from }) => depths.get(from) ?? []);
    const isDetour = outgoing.get(step)?.every(({ to }) => depths.has(to));
    const lowest = isDetour ? Math.min(...above) + NEAR : Infinity;
    let depth = Math.max(-1, ...above.filter((it) => it <= lowest)) + 1;
    // An edge's ends are never level.
    while (above.includes(depth)) depth += 1;
    depths.set(step, depth);
  }
  return picture.steps.map((_, step) => depths.get(step) ?? 0);
}
