/** Lets so many go ahead at once, and the rest in the order in which they came. */
class Semaphore {
  readonly #waiting = new Set<() => void>();
  readonly #size: number;
  #taken = 0;

  constructor(size: number) {
    this.#size = size;
  }

  get isIdle(): boolean {
    return this.#taken === 0;
  }

  async run<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    if (this.#taken < this.#size) this.#taken++;
    else await this.#wait(signal);
    try {
      return await work();
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.#taken--;
    }
  }

  #wait(signal: AbortSignal): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const admit = () => {
      this.#waiting.delete(admit);
      signal.removeEventListener('abort', leave);
      resolve();
    };
    const leave = () => {
      this.#waiting.delete(admit);
      reject(signal.reason);
    };
    this.#waiting.add(admit);
    signal.addEventListener('abort', leave);
    return promise;
  }
}

export type InSlot = <T>(namespace: string, signal: AbortSignal, work: () => Promise<T>) => Promise<T>;

/** Bounds the parts that a replica has in memory, so that no namespace's slow transfers can take them all. */
export function slots({ total, perNamespace } = { total: 16, perNamespace: 6 }): InSlot {
  const all = new Semaphore(total);
  const shares = new Map<string, Semaphore>();
  return async (namespace, signal, work) => {
    const share = shares.get(namespace) ?? new Semaphore(perNamespace);
    shares.set(namespace, share);
    try {
      return await share.run(signal, () => all.run(signal, work));
    } finally {
      if (share.isIdle && shares.get(namespace) === share) shares.delete(namespace);
    }
  };
}
