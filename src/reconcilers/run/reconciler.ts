import { RUNS } from '../../api/kinds.ts';
import type { RunIdentity } from '../../api/pinned.ts';
import { isFinished, type Run } from '../../api/run.ts';
import { messageOf } from '../../controller/errors.ts';
import { clip } from '../../engine/clip.ts';
import { nextDeadline } from '../../engine/decide.ts';
import type { RunState } from '../../engine/state.ts';
import { projectStatus } from '../../engine/status.ts';
import { STOP_MESSAGES } from '../../engine/stopping.ts';
import { type AnnotatedStep, answersOf } from '../../identity/index.ts';
import { NewerFormat } from '../../record/format.ts';
import type { Context } from '../context.ts';
import { JournalCache } from './caches/journal-cache.ts';
import { identityOf, keyOf } from './caches/keys.ts';
import type { Sources } from './caches/sources.ts';
import { isClosed } from './damage/abort.ts';
import { Closer } from './damage/closer.ts';
import { Fatal, Faults, MESSAGE_CHARS } from './damage/faults.ts';
import { lossIn, lossShownBy } from './damage/losses.ts';
import { release } from './damage/release.ts';
import { Journal } from './journal.ts';
import type { Observation } from './observation/index.ts';
import { Observer } from './observation/observer.ts';
import { withOrigin } from './origin.ts';
import { runPass } from './pass.ts';
import { BootLimiter } from './scheduling/boot-limiter.ts';
import { handOffsEndAt } from './scheduling/early.ts';
import { EarlyPodQuota } from './scheduling/early-pod-quota.ts';
import { NodeCores } from './scheduling/node-cores.ts';
import { PodScheduler } from './scheduling/scheduler.ts';
import { open } from './start.ts';
import { Publisher } from './status/publisher.ts';
import { ttlSecsOf } from './ttl.ts';

/** How soon to look again at an attempt that has not started, at one that runs, and at a Run that is being stopped. */
const RECHECK_MS = { Queued: 1000, Running: 5000, Aborted: 2000 };

function nextLook(state: RunState, now: number, expiry = Infinity): number | undefined {
  const rechecks = [...state.tasks.values()].flatMap(({ phase, since }) =>
    phase === 'Queued' && since <= now ? now + RECHECK_MS.Queued : [],
  );
  const lingering = state.live.size + state.workers.size > 0 ? now + RECHECK_MS.Running : Infinity;
  const soonest = Math.min(
    nextDeadline(state, now) ?? Infinity,
    lingering,
    expiry,
    ...rechecks,
    ...[handOffsEndAt(state)].filter((at) => at > now),
  );
  return soonest === Infinity ? undefined : soonest;
}

export class RunReconciler {
  readonly #context: Context;
  readonly #sources: Sources;
  readonly #publisher: Publisher;
  readonly #closer: Closer;
  readonly #scheduler: PodScheduler;
  readonly #journals = new JournalCache();
  readonly #faults = new Faults();
  /** How long each unfinished record was. It outlives the journal, which is dropped when MongoDB goes away. */
  readonly #lengths = new Map<string, number>();
  /** The Runs whose next pass has to read the record, even if they are finished. */
  readonly #recalled = new Set<string>();
  readonly #doubted = new Set<string>();
  readonly #observer: Observer;

  constructor(context: Context, sources: Sources) {
    this.#context = context;
    this.#sources = sources;
    this.#publisher = new Publisher(context);
    this.#closer = new Closer(context, sources, this.#publisher);
    const { earlyPods, bootsPerCore } = context.installation.steps;
    const cores = new NodeCores(context, () => bootLimiter.wakeNext(context.now()));
    const bootLimiter: BootLimiter = new BootLimiter(bootsPerCore, (node) => cores.get(node), sources.wake);
    this.#scheduler = new PodScheduler(new EarlyPodQuota(earlyPods, sources.wake), bootLimiter);
    this.#observer = new Observer(context, sources, (child) => this.reread(child));
  }

  stop(): Promise<void> {
    return this.#publisher.stop();
  }

  /** Has the next pass read the Run's record even if it is finished, since it may still hold a lease or be charged. */
  recall(key: string): void {
    if (!this.#journals.has(key)) this.#recalled.add(key);
  }

  /** Wakes a Run whose record may have changed under its journal. */
  reread(run: RunIdentity): void {
    this.#doubted.add(keyOf(run));
    this.#sources.wake(run);
  }

  /** Returns when to look again, if nothing happens before. It throws only if the pass is to be repeated. */
  async reconcile(key: string): Promise<number | undefined> {
    const identity = identityOf(key);
    const run = this.#sources.runOf(identity);
    if (this.#doubted.delete(key)) {
      this.#journals.delete(key);
      this.#recalled.add(key);
    }
    if (run && !this.#journals.has(key) && this.#isAtRest(key, run)) return this.#expire(key, run);
    if (!run && (await this.#exists(identity))) return undefined;

    this.#recalled.delete(key);
    try {
      const next = await this.#pass(key, run);
      this.#faults.forget(key);
      return next;
    } catch (error) {
      // Otherwise a finished Run would be taken to be at rest, with its leases not yet freed.
      this.#recalled.add(key);
      if (error instanceof NewerFormat) return this.#close(key, run, this.#closer.awaitUpgrade(identity, error));
      const isEnding = !run || run.spec?.cancel === true || isFinished(run.status?.phase);
      const reaction = this.#faults.judge(key, error, this.#context.now(), isEnding);
      if (reaction instanceof Fatal) return this.#close(key, run, this.#closer.abort(identity, reaction));
      if (reaction === 'pause' && run) this.#showPause(run, error);
      throw error;
    }
  }

  async #pass(key: string, run: Run | undefined): Promise<number | undefined> {
    const { hub, leases, groups, wake } = this.#sources;
    const identity = identityOf(key);
    const cached = this.#journals.get(key);
    // Taken out while in use: after an error the state may be ahead of the record.
    this.#journals.delete(key);
    const stored = cached ?? (await this.#read(key, run));
    if (stored && isClosed(stored.state)) return this.#close(key, run, this.#closer.resume(identity, stored.state));
    const journal = stored ?? (await this.#open(identity, run));
    if (!journal) return run ? undefined : this.#close(key, run, release(this.#context, this.#sources, identity));

    const { state, marks } = journal;
    const annotated = run ? answersOf(run, this.#context.keys) : [];
    const observation = await this.#observer.observe(journal);
    const loss = lossShownBy(observation, state, journal.inherited);
    if (loss) throw loss;
    const assign = hub.assign.bind(hub, key);
    const pass = { journal, observation, run, annotated, leases, groups, scheduler: this.#scheduler, assign, wake };
    const hasNews = await runPass(this.#context, pass).finally(() => this.#lengths.set(key, marks.length));

    if (!run) await this.#closer.closeSummary(identity, projectStatus(state), state);
    // With news there is another pass at once, and a Run must not look finished while it has leases to give back.
    else if (!hasNews) this.#publish(run, journal, observation, annotated);
    if (!cached && run?.status && isFinished(run.status.phase)) await this.#closer.closeSummary(identity, run.status);
    if (state.ending && state.start.parent) wake(state.start.parent.run);
    if (hasNews || !state.ending || state.workers.size + state.live.size > 0) this.#journals.set(key, journal);
    else this.#lengths.delete(key);
    if (hasNews) return observation.now;
    const expiry = run && isFinished(run.status?.phase) ? await this.#expire(key, run) : undefined;
    return nextLook(state, observation.now, expiry);
  }

  /** Undefined for a Run that has not started. Throws Fatal if the record lacks what has happened. */
  async #read(key: string, run: Run | undefined): Promise<Journal | undefined> {
    const pods = this.#sources.podsOf(key);
    const journal = await Journal.read(this.#context, identityOf(key));
    const loss = lossIn(journal?.state, { run, pods, length: this.#lengths.get(key) ?? 0 });
    if (loss) throw loss;
    if (journal) journal.inherited = new Set(pods.map(({ metadata }) => metadata.name));
    return journal;
  }

  /** Comes back to a Run that the closer has in hand until nothing of it is left. */
  async #close(key: string, run: Run | undefined, closing: Promise<boolean>): Promise<number | undefined> {
    const [identity, now] = [identityOf(key), this.#context.now()];
    this.#scheduler.release(identity, now);
    if (!(await closing)) {
      this.#recalled.add(key);
      return now + RECHECK_MS.Aborted;
    }
    this.#recalled.delete(key);
    this.#lengths.delete(key);
    this.#faults.forget(key);
    return run && isFinished(run.status?.phase) ? this.#expire(key, run) : undefined;
  }

  #showPause(run: Run, error: unknown): void {
    const shown = this.#publisher.unwritten(keyOf(run.metadata)) ?? run.status;
    const message = clip(`The operator keeps trying: ${messageOf(error)}`, MESSAGE_CHARS);
    if (!isFinished(shown?.phase))
      this.#publisher.publish(run, {
        ...shown,
        phase: shown?.startedAt || shown?.phase === 'Waiting' ? 'Waiting' : 'Pending',
        reason: 'Paused',
        message,
      });
  }

  #publish(run: Run, { state, marks }: Journal, { children }: Observation, annotated: AnnotatedStep[]): void {
    const statuses = new Map(children.entries().map(([name, child]) => [name, child.run?.status]));
    this.#publisher.publish(
      run,
      { ...projectStatus(state, statuses), recordLength: marks.length },
      annotated.map(({ step }) => step),
    );
  }

  /** A Run that the cache lacks may just be new. Its arrival there brings another pass. */
  async #exists(identity: RunIdentity): Promise<boolean> {
    const { metadata } = (await this.#context.client.get<Run>(RUNS, identity)) ?? {};
    return metadata?.uid === identity.uid && !metadata.deletionTimestamp;
  }

  #isAtRest(key: string, run: Run): boolean {
    const isCurrent = isFinished(run.status?.phase) && run.status?.observedGeneration === run.metadata.generation;
    return (
      isCurrent &&
      !this.#recalled.has(key) &&
      this.#sources.podsOf(key).length === 0 &&
      answersOf(run, this.#context.keys).length === 0
    );
  }

  async #expire(key: string, run: Run): Promise<number | undefined> {
    const { metadata, status } = run;
    if (!this.#journals.has(key)) this.#sources.hub.assign(key, { workers: new Map(), isOver: true });
    const ttlSecs = ttlSecsOf(run, this.#context.installation);
    if (ttlSecs === undefined) return undefined;
    const expiry = Date.parse(status?.finishedAt ?? '') + ttlSecs * 1000;
    if (this.#context.now() < expiry) return expiry;
    await this.#context.client.delete(RUNS, metadata, { uid: metadata.uid });
    return undefined;
  }

  /** Begins the record of a Run that has none, unless it has to wait. */
  async #open(identity: RunIdentity, run: Run | undefined): Promise<Journal | undefined> {
    const context = this.#context;
    const { hub, leases, groups } = this.#sources;
    if (run) {
      leases.confirm(identity);
      const opening = await open(context, identity, run);
      if ('fact' in opening) return Journal.begin(context, identity, withOrigin(opening.fact, run, context));
      this.#publisher.publish(run, { phase: 'Pending', ...opening });
      groups.leave(identity);
      hub.assign(keyOf(identity), { workers: new Map(), isOver: true });
      await leases.declare(identity, []);
      return undefined;
    }
    const summary = await context.record.runs.find(identity.namespace, identity.uid);
    const ending = { phase: 'Cancelled', reason: 'Deleted', message: STOP_MESSAGES.Deleted } as const;
    if (summary && !isFinished(summary.status.phase))
      return Journal.begin(context, identity, { type: 'RunRefused', ...ending });
    return undefined;
  }
}
