import type { Stream } from '../protocol/runner.ts';
import { isAlive, killAll, signalGroup } from './group.ts';
import type { Launched } from './launch.ts';
import { reapOrphans } from './orphans.ts';
import type { Exit } from './program.ts';
import { sleep } from './util.ts';

/** Time for a background filter, as in `exec > >(tee log)`, to pass on what the script wrote. */
const FLUSH_MS = 500;

/** One process group, from its start until nothing of it runs and all of its output is read. */
export class Supervised {
  readonly #launched: Launched;
  #exited = false;
  #stopping = false;
  #killed = false;

  constructor(launched: Launched) {
    this.#launched = launched;
  }

  /** Says whether there was anything left to stop. */
  stop(killAfterMs: number): boolean {
    if (this.#exited) return false;
    this.#stopping = true;
    signalGroup(this.#launched.group, 'SIGTERM');
    setTimeout(() => this.kill(), killAfterMs);
    return true;
  }

  kill(): void {
    if (this.#killed) return;
    this.#killed = true;
    killAll(this.#launched.group);
  }

  async finish(take: (stream: Stream, data: Buffer) => void): Promise<Exit> {
    const { group, streams, exited } = this.#launched;
    for (const [stream, reader] of streams) reader.on('data', (data: Buffer) => take(stream, data));
    const closed = Promise.all(streams.map(([, reader]) => new Promise((resolve) => reader.once('close', resolve))));
    // The extra turn of the event loop reads what is in the pipes, however late the timer was.
    const drain = () => Promise.race([closed, sleep(FLUSH_MS).then(() => new Promise(setImmediate))]);

    const stopReaping = reapOrphans();
    const exit = await exited;
    this.#exited = true;
    // The shell dies of SIGTERM at once, but the programs that it started have their time to clean up.
    while (this.#stopping && !this.#killed && isAlive(group)) await sleep(50);
    await drain();
    stopReaping();
    this.kill();
    await drain();
    for (const [, reader] of streams) reader.destroy();
    return exit;
  }
}
