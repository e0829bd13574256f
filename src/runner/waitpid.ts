import type * as Koffi from 'koffi';

// Its ES module reads `import.meta`, which this CommonJS bundle lacks.
const koffi: typeof Koffi = require('koffi');

const WNOHANG = 1;

// Node waits only for the processes that it started itself.
const waitpid = koffi.load('libc.so.6').func('int waitpid(int pid, void *status, int options)');

/** Removes a child that has ended from the process table. */
export function reap(pid: number): void {
  waitpid(pid, null, WNOHANG);
}
