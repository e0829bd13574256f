/** Limits how much work runs at once. Groups take turns, so one with much to do delays another by one piece at most. */
export class FairLimiter {
  readonly #limits: { total: number; perGroup: number };
  /** In the order of their turns. */
  readonly #waiting = new Map<string, Array<() => void>>();
  readonly #running = new Map<string, number>();
  #total = 0;

  constructor(limits: { total: number; perGroup: number }) {
    this.#limits = limits;
  }

  async run<T>(group: string, work: () => Promise<T>): Promise<T> {
    const turn = Promise.withResolvers<void>();
    const waiting = this.#waiting.get(group) ?? [];
    waiting.push(turn.resolve);
    this.#waiting.set(group, waiting);
    this.#admit();
    await turn.promise;
    try {
      return await work();
    } finally {
      this.#count(group, -1);
      const rest = this.#waiting.get(group);
      if (rest && this.#waiting.delete(group)) this.#waiting.set(group, rest);
      this.#admit();
    }
  }

  #count(group: string, change: number): void {
    const running = (this.#running.get(group) ?? 0) + change;
    this.#total += change;
    if (running > 0) this.#running.set(group, running);
    else this.#running.delete(group);
  }

  #admit(): void {
    for (const [group, waiting] of this.#waiting) {
      if (this.#total >= this.#limits.total) return;
      if ((this.#running.get(group) ?? 0) >= this.#limits.perGroup) continue;
      this.#count(group, 1);
      waiting.shift()?.();
      this.#waiting.delete(group);
      if (waiting.length > 0) this.#waiting.set(group, waiting);
    }
  }
}
