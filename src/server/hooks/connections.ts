import type { Socket } from 'node:net';

interface Held {
  /** Of a body whose sender is not proved yet. */
  bytes: number;
  isProved: boolean;
}

/**
 * Bounds what strangers can make a replica hold. Refusing the newest connection would let them keep real senders out
 * by staying, so room is made by dropping others: the one that has waited longest, or the one with the largest body.
 */
export class Connections {
  readonly #limits: { count: number; bytes: number };
  /** Oldest first. */
  readonly #held = new Map<Pick<Socket, 'destroy'>, Held>();
  #bytes = 0;

  constructor(limits: { count: number; bytes: number }) {
    this.#limits = limits;
  }

  /** For a new connection, and for one that begins or ends a request. */
  renew(socket: Pick<Socket, 'destroy' | 'destroyed'>, isProved = false): void {
    this.forget(socket);
    if (socket.destroyed) return;
    this.#held.set(socket, { bytes: 0, isProved });
    if (this.#held.size > this.#limits.count) this.#drop(this.#held.entries().find(([, it]) => !it.isProved)?.[0]);
  }

  charge(socket: Pick<Socket, 'destroy'>, bytes: number): void {
    const held = this.#held.get(socket);
    if (!held) return;
    held.bytes += bytes;
    this.#bytes += bytes;
    while (this.#bytes > this.#limits.bytes)
      this.#drop(this.#held.entries().reduce((most, it) => (it[1].bytes > most[1].bytes ? it : most))[0]);
  }

  forget(socket: Pick<Socket, 'destroy'>): void {
    this.#bytes -= this.#held.get(socket)?.bytes ?? 0;
    this.#held.delete(socket);
  }

  #drop(socket: Pick<Socket, 'destroy'> | undefined): void {
    if (!socket) return;
    this.forget(socket);
    socket.destroy();
  }
}
