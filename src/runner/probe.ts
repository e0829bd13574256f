import { connect, type Socket } from 'node:net';
import type { ProbeOutcome, ProbeTarget } from '../protocol/network.ts';
import { sleep } from './util.ts';

const QUICK = { rounds: 3, pauseMs: 0 };
const THOROUGH = { rounds: 10, pauseMs: 20 };
const ANSWER_MS = 8000;
/** How a firewall that rejects shows. Any other error is the Pod's own, such as a lack of descriptors. */
const REJECTIONS = ['ECONNREFUSED', 'EHOSTUNREACH', 'ENETUNREACH', 'EACCES', 'EPERM'];

/**
 * Finds out whether this Pod's NetworkPolicy is in force, without waiting for a dropped connection to time out.
 * Each round connects to the forbidden port and then to the allowed one. The same kernel answers both, however busy the
 * operator is, so a forbidden connection that later ones have overtaken was dropped. The rounds rule out lost packets.
 */
export async function probe(target: ProbeTarget, thorough: boolean): Promise<ProbeOutcome> {
  const { rounds, pauseMs } = thorough ? THOROUGH : QUICK;
  const sockets: Socket[] = [];
  let outcome: ProbeOutcome = 'blocked';

  function dial(port: number): Socket {
    const socket = connect({ host: target.host, port });
    sockets.push(socket);
    return socket;
  }
  function doubt(): void {
    if (outcome === 'blocked') outcome = 'unknown';
  }

  for (let round = 0; round < rounds && outcome === 'blocked'; round += 1) {
    dial(target.forbiddenPort)
      .on('connect', () => {
        outcome = 'reached';
      })
      .on('error', ({ code = '' }: NodeJS.ErrnoException) => REJECTIONS.includes(code) || doubt());
    const isAnswered = await new Promise<boolean>((resolve) => {
      const socket = dial(target.allowedPort).setTimeout(ANSWER_MS, () => resolve(false));
      socket.on('connect', () => resolve(true)).on('error', () => resolve(false));
    });
    if (!isAnswered) doubt();
    // Even without a pause, an answer that came in the same turn of the event loop has to be seen.
    await (pauseMs ? sleep(pauseMs) : new Promise(setImmediate));
  }
  for (const socket of sockets) socket.destroy();
  return outcome;
}
