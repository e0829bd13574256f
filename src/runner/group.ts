import { readdirSync, readFileSync } from 'node:fs';

export function signalGroup(group: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-group, signal);
  } catch {
    // Nobody is left in it.
  }
}

/** As PID 1 the runner has the container to itself, and -1 also reaches processes that left the group. */
export function killAll(group: number): void {
  signalGroup(process.pid === 1 ? 1 : group, 'SIGKILL');
}

export interface Listed {
  pid: number;
  parent: number;
  group: number;
  isZombie: boolean;
}

function listed(pid: string): Listed[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const [state, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), isZombie: state === 'Z' }];
  } catch {
    return [];
  }
}

export const listProcesses = (): Listed[] =>
  readdirSync('/proc').flatMap((entry) => (/^\d+$/.test(entry) ? listed(entry) : []));

/** Signal 0 cannot tell, since zombies take signals. */
export const isAlive = (group: number): boolean => listProcesses().some((it) => it.group === group && !it.isZombie);
