import type { Duplex } from 'node:stream';

/** Joins two connections. What one has sent still reaches the other after it has closed, unless it broke. */
export function splice(one: Duplex, other: Duplex): void {
  for (const [from, to] of [
    [one, other],
    [other, one],
  ] as const) {
    const finish = () => (from.readableEnded ? to.end(() => to.destroy()) : to.destroy());
    from
      .on('error', () => to.destroy())
      .once('close', finish)
      .pipe(to);
    if (from.destroyed) finish();
  }
}
