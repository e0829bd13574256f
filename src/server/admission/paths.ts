import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isSameSecret } from '../../identity/signer.ts';

/** The API server quotes a path to whomever it tells of a failed call, so none is used for long. */
export const PATH_LIFE_MS = 5 * 60_000;

/** How long the API server may go on calling a path that was replaced. */
export const GRACE_MS = 10_000;

/** Callers with wrong paths can make the operator ask the API server no more often than this. */
const REREAD_MS = 100;

export interface Webhook {
  /** The first part of its name: `runs`, `workflows`, `triggers` or `ticket`. */
  kind: string;
  path?: string;
}

export interface Situation {
  webhooks: Webhook[];
  /** Whether the chart leaves the paths to the operator. An earlier release's, as after a rollback, does not. */
  isLeftToOperator: boolean;
  /** Whether a replica of an earlier release, which answers only at the public paths, may still be called. */
  hasEarlierReplica: boolean;
}

/** The webhook configuration, where only the API server and the cluster's administrators can read the paths. */
export interface Configuration {
  /** Gives the webhooks the paths that `wanted` asks for, in their order. It is asked again after a lost race. */
  update(wanted: (found: Situation) => Webhook[]): Promise<Webhook[]>;
}

export const publicPath = (kind: string): string => `/admit/${kind}`;

const isSecret = ({ kind, path }: Webhook) => path?.startsWith(`${publicPath(kind)}/`) ?? false;

/** A segment of the path has to be a DNS name. */
const secretPath = (kind: string) => `${publicPath(kind)}/${randomBytes(20).toString('hex')}`;

export function wantedPaths(found: Situation, isDue: (path: string) => boolean): Webhook[] {
  if (!found.isLeftToOperator) return found.webhooks;
  return found.webhooks.map((webhook) => {
    const { kind, path = '' } = webhook;
    if (found.hasEarlierReplica) return { kind, path: publicPath(kind) };
    return isSecret(webhook) && !isDue(path) ? webhook : { kind, path: secretPath(kind) };
  });
}

/** Tells the API server from other callers: only it calls the paths that are in the webhook configuration. */
export class AdmissionPaths {
  readonly #configuration: Configuration;
  readonly #now: () => number;
  readonly #known = new Map<string, { since: number; replacedAt?: number }>();
  #previous: Promise<unknown> = Promise.resolve();
  #waiting: Promise<void> | undefined;

  constructor(configuration: Configuration, now: () => number) {
    this.#configuration = configuration;
    this.#now = now;
  }

  /** Reads the paths, and replaces those that are due. The reading begins after the call, and serves all that wait. */
  refresh(): Promise<void> {
    this.#waiting ??= this.#previous.then(() => {
      this.#waiting = undefined;
      const reading = this.#update();
      this.#previous = Promise.allSettled([reading, sleep(REREAD_MS)]);
      return reading;
    });
    return this.#waiting;
  }

  async admits(path: string): Promise<boolean> {
    if (this.#isKnown(path)) return true;
    // Another replica may just have written it.
    await this.refresh();
    return this.#isKnown(path);
  }

  #isKnown(given: string): boolean {
    return this.#known
      .entries()
      .some(([path, { replacedAt = Infinity }]) => isSameSecret(given, path) && this.#now() < replacedAt + GRACE_MS);
  }

  async #update(): Promise<void> {
    // A replica that starts may be ending an outage, during which every user was told the paths.
    const isStarting = this.#known.size === 0;
    const isDue = (path: string) =>
      isStarting || this.#now() - (this.#known.get(path)?.since ?? Infinity) >= PATH_LIFE_MS;
    const earlier: Webhook[] = [];
    const current = await this.#configuration.update((found) => {
      earlier.push(...found.webhooks);
      return wantedPaths(found, isDue);
    });
    const now = this.#now();
    const pathsOf = (webhooks: Webhook[]) => webhooks.flatMap(({ path }) => path || []);
    for (const path of pathsOf([...earlier, ...current]))
      this.#known.set(path, { since: this.#known.get(path)?.since ?? now });
    for (const [path, known] of this.#known) {
      if (pathsOf(current).includes(path)) continue;
      known.replacedAt ??= now;
      if (now >= known.replacedAt + GRACE_MS) this.#known.delete(path);
    }
  }
}
