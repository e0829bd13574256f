// The kubelet sets the variables of whole Secrets and ConfigMaps under these names, and the runner renames them for the
// command. So it knows which values to mask, and none of them, such as NODE_OPTIONS, can disturb the runner itself.

/** A source with a higher `rank` wins. */
export const importPrefix = (rank: number, isSecret: boolean): string =>
  `SLUICE_RUNNER_FROM_${rank}_${isSecret ? 'SECRET' : 'PLAIN'}_`;

export interface Imported {
  name: string;
  value: string;
  isSecret: boolean;
}

/** Lowest rank first. */
export function importsOf(env: Record<string, string | undefined>): Imported[] {
  return Object.entries(env)
    .flatMap(([given, value = '']) => {
      const [, rank, kind, name] = /^SLUICE_RUNNER_FROM_(\d+)_(SECRET|PLAIN)_(.+)$/.exec(given) ?? [];
      return name ? { rank: Number(rank), name, value, isSecret: kind === 'SECRET' } : [];
    })
    .sort((one, other) => one.rank - other.rank);
}

/** One of a step's `files`, as its runner is told of it. */
export interface GivenFile {
  /** Where the kubelet put it. */
  source: string;
  /** What to say if it is not there. */
  missing: string;
  /** The link to make to it, unless the kubelet has mounted it at its path too. */
  link?: string;
}
