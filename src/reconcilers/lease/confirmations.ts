import type { RunIdentity } from '../../api/pinned.ts';

/**
 * The Runs that have yet to tell this leader what they hold. A stored ledger may be older than their records, so a
 * namespace gets no grants until all of its Runs have.
 */
export class Confirmations {
  readonly #onChange: (namespace: string) => void;
  /** By namespace and UID: what to tell those who wait, or '' if it is a matter of moments. */
  #awaited?: Map<string, Map<string, string>>;

  constructor(onChange: (namespace: string) => void) {
    this.#onChange = onChange;
  }

  expect(runs: RunIdentity[]): void {
    const byNamespace = [...Map.groupBy(runs, ({ namespace }) => namespace)];
    this.#awaited = new Map(byNamespace.map(([name, some]) => [name, new Map(some.map(({ uid }) => [uid, '']))]));
  }

  confirm({ namespace, uid }: RunIdentity): void {
    const awaited = this.#awaited?.get(namespace);
    if (awaited?.delete(uid) && !awaited.values().some((message) => message === '')) this.#onChange(namespace);
  }

  /** Says why a Run cannot confirm yet, unless it has already. */
  defer({ namespace, uid }: RunIdentity, message: string): void {
    const awaited = this.#awaited?.get(namespace);
    if (!awaited?.has(uid) || awaited.get(uid) === message) return;
    awaited.set(uid, message);
    this.#onChange(namespace);
  }

  /** Undefined once grants may go on. */
  obstacleIn(namespace: string): string | undefined {
    if (!this.#awaited) return '';
    const messages = [...(this.#awaited.get(namespace)?.values() ?? [])];
    return messages.find(Boolean) ?? messages[0];
  }
}
