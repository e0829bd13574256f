import type { RunIdentity } from '../../api/pinned.ts';
import type { ToolCall } from '../../protocol/agent.ts';
import type { Asking, Caller, Desk, Ended } from '../../protocol/desk.ts';
import { Dismissed } from '../../protocol/desk.ts';
import type { AttemptId, Result } from '../../protocol/events.ts';
import type { Command, Order, Receipt } from '../../protocol/runner.ts';
import type { Grant } from '../../protocol/usage.ts';
import { keyOf } from './keys.ts';

/** What the record says of a Pod. */
export type Standing =
  | { kind: 'idle' | 'resting' | 'spent' }
  | {
      kind: 'bound';
      process: string;
      attempt: AttemptId;
      /** Absent once it is to stop. */
      command?: Command;
      grant?: Grant;
      calls?: ReadonlyMap<string, Result | undefined>;
    };

export interface Standings {
  /** By Pod. One that is missing may just not be recorded yet, unless the Run `isOver`. */
  workers: Map<string, Standing>;
  isOver: boolean;
}

/** An open request: it may offer a process for a command, or ask for a capsule. */
interface Request {
  offer?: string;
  tool?: ToolCall;
}

/** What a Pod's runner is saying. */
export interface Line {
  requests: Set<Request>;
  report?: Ended;
  heardAt: number;
}

interface Office {
  lines: Map<string, Line>;
  standings?: Standings;
  listeners: Set<() => void>;
}

type Bound = Extract<Standing, { kind: 'bound' }>;

function boundTo(process: string, standing: Standing | undefined): Bound {
  if (standing?.kind !== 'bound' || standing.process !== process) throw new Dismissed();
  return standing;
}

function orderFor({ process, started, mayOffer }: Asking, standing: Standing | undefined): Order | undefined {
  if (!started && mayOffer && (!standing || standing.kind === 'idle')) return undefined;
  if (started && standing?.kind === 'resting') return undefined;
  const { command } = boundTo(process, standing);
  if (!command) return { kind: 'stop' };
  return started ? undefined : { kind: 'run', command };
}

/**
 * Where runners meet the reconciler. It reads their lines as facts, and posts what it has recorded;
 * runners are answered from those postings alone, so no command is released before its binding is stored.
 */
export class RunnerDesk implements Desk {
  readonly #offices = new Map<string, Office>();
  readonly #wake: (key: string) => void;
  readonly #recall: (run: RunIdentity) => void;
  readonly #now: () => number;
  readonly #closed = new AbortController();

  /** `recall` also wakes a finished Run: a call that was cut off is charged late. */
  constructor(wake: (key: string) => void, recall: (run: RunIdentity) => void, now: () => number) {
    this.#recall = recall;
    this.#wake = wake;
    this.#now = now;
  }

  async poll(caller: Caller, poll: Asking, signal: AbortSignal): Promise<Order> {
    const offer = poll.mayOffer && !poll.started ? poll.process : undefined;
    if (offer) this.#wake(keyOf(caller.run));
    return this.#await(caller, signal, (standing) => orderFor(poll, standing), { offer }).catch((error) => {
      if (signal.aborted) return { kind: 'wait' };
      throw error;
    });
  }

  attemptOf(caller: Caller, process: string, signal: AbortSignal): Promise<AttemptId> {
    return this.#await(caller, signal, (standing) => boundTo(process, standing).attempt);
  }

  async grantOf(caller: Caller, process: string, signal: AbortSignal): Promise<Grant | undefined> {
    return (await this.#await(caller, signal, (standing) => boundTo(process, standing))).grant;
  }

  spent(runs: RunIdentity[]): void {
    for (const run of runs) this.#recall(run);
  }

  call(caller: Caller, tool: ToolCall, signal: AbortSignal): Promise<Result | undefined> {
    this.#wake(keyOf(caller.run));
    const resultOf = (standing?: Standing) => boundTo(tool.process, standing).calls?.get(tool.id);
    return this.#await(caller, signal, resultOf, { tool }).catch((error) => {
      if (signal.aborted) return undefined;
      throw error;
    });
  }

  async report(caller: Caller, report: Ended, signal: AbortSignal): Promise<Receipt> {
    await this.attemptOf(caller, report.process, signal);
    Object.assign(this.#lineOf(this.#officeOf(keyOf(caller.run)), caller.worker), { report, heardAt: this.#now() });
    this.#wake(keyOf(caller.run));
    return this.#await(caller, signal, (standing) =>
      standing?.kind === 'bound' ? undefined : { rest: standing?.kind === 'resting' },
    );
  }

  linesOf(key: string): ReadonlyMap<string, Line> {
    return this.#offices.get(key)?.lines ?? new Map();
  }

  post(key: string, standings: Standings): void {
    const office = this.#officeOf(key);
    office.standings = standings;
    for (const listener of office.listeners) listener();
    this.#tidy(key, office);
  }

  /** Sends every waiting runner off to find the next leader. */
  close(): void {
    this.#closed.abort();
    for (const office of this.#offices.values()) for (const listener of office.listeners) listener();
  }

  /** Waits until `answerTo` makes something of the Pod's standing. */
  #await<T>(
    caller: Caller,
    signal: AbortSignal,
    answerTo: (standing?: Standing) => T | undefined,
    request: Request = {},
  ): Promise<T> {
    const key = keyOf(caller.run);
    const office = this.#officeOf(key);
    const line = this.#lineOf(office, caller.worker);
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const listener = () => {
      try {
        signal.throwIfAborted();
        this.#closed.signal.throwIfAborted();
        const { standings } = office;
        const answer =
          standings &&
          answerTo(standings.workers.get(caller.worker) ?? (standings.isOver ? { kind: 'spent' } : undefined));
        if (answer !== undefined) resolve(answer);
      } catch (error) {
        reject(error);
      }
    };
    line.requests.add(request);
    office.listeners.add(listener);
    signal.addEventListener('abort', listener);
    if (!office.standings) this.#wake(key);
    listener();
    return promise.finally(() => {
      signal.removeEventListener('abort', listener);
      office.listeners.delete(listener);
      line.requests.delete(request);
      line.heardAt = this.#now();
      this.#tidy(key, office);
    });
  }

  #officeOf(key: string): Office {
    const office = this.#offices.get(key) ?? { lines: new Map(), listeners: new Set() };
    this.#offices.set(key, office);
    return office;
  }

  #lineOf(office: Office, worker: string): Line {
    const line = office.lines.get(worker) ?? { requests: new Set(), heardAt: this.#now() };
    office.lines.set(worker, line);
    return line;
  }

  #tidy(key: string, { lines, standings }: Office): void {
    for (const [worker, line] of lines) {
      if (line.requests.size === 0 && !standings?.workers.has(worker)) lines.delete(worker);
    }
    if (lines.size === 0 && !standings?.workers.size) this.#offices.delete(key);
  }
}
