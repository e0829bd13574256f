import type { Pinned } from '../api/pinned.ts';
import { quote } from '../protocol/shell.ts';
import type { ClaimMount } from './mounts.ts';

const rootOf = (claim: string): string => `/mnt/${claim}`;

const withSubPath = ({ directories }: Pinned) =>
  Object.entries(directories).flatMap(([argument, { claim, subPath }]) =>
    subPath ? [{ argument, claim, subPath }] : [],
  );

/** The claims' roots: mounting the subPath itself would make the kubelet create it. */
export function mountCheckMounts(pinned: Pinned): ClaimMount[] {
  const claims = new Set(withSubPath(pinned).map(({ claim }) => claim));
  return [...claims].map((claim) => ({ claim, path: rootOf(claim), readOnly: true }));
}

// A folder behind one that this user may not enter gets the benefit of the doubt: the kubelet mounts it as root.
const CHECK = `status=0
check() {
  [ ! -d "$1" ] || return 0
  above=$1
  while [ -n "$above" ] && [ ! -e "$above" ]; do above=\${above%/*}; done
  if [ -d "$above" ] && [ ! -x "$above" ]; then return 0; fi
  printf '%s\\n' "$2" >&2
  status=1
}`;

/** A script that exits 1 with a line on stderr for each `subPath` that is not a folder. */
export function mountCheckScript(pinned: Pinned): string | undefined {
  const checks = withSubPath(pinned).map(({ argument, claim, subPath }) => {
    const message = `Argument "${argument}": claim "${claim}" has no folder ${JSON.stringify(subPath)} (its subPath).`;
    return `check ${quote(`${rootOf(claim)}/${subPath}`)} ${quote(message)}`;
  });
  return checks.length === 0 ? undefined : [CHECK, ...checks, 'exit "$status"\n'].join('\n');
}
