/** A stretch of an edge between two layers, from one column to another. */
export interface Stretch {
  top: number;
  bottom: number;
}

const overlap = (a: Stretch, b: Stretch) =>
  Math.min(a.top, a.bottom) <= Math.max(b.top, b.bottom) && Math.min(b.top, b.bottom) <= Math.max(a.top, a.bottom);

/**
 * Gives each stretch that changes column the row on which it does so. Two share a row only if they lie apart, or
 * fork from one port or merge into one. One that leaves a column turns before another that enters it.
 */
export function tracksOf(stretches: Stretch[]): Map<Stretch, number> {
  const waiting = new Set(stretches.filter(({ top, bottom }) => top !== bottom));
  // Of those that head the same way the foremost turns first, so that they do not cross.
  const lead = ({ top, bottom }: Stretch) => (bottom > top ? -top : top);
  const tracks = new Map<Stretch, number>();
  while (waiting.size > 0) {
    const ordered = [...waiting].sort((a, b) => lead(a) - lead(b));
    const next = ordered.find((it) => !ordered.some((other) => other.top === it.bottom)) ?? ordered[0];
    if (!next) break;
    const near = [...tracks].filter(([other]) => overlap(other, next));
    const strangers = near.filter(([other]) => other.top !== next.top && other.bottom !== next.bottom);
    tracks.set(next, Math.max(-1, ...strangers.map(([, track]) => track)) + 1);
    waiting.delete(next);
  }
  return tracks;
}
