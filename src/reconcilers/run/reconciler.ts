import { cpus } from 'node:os';
import { RUNS } from '../../api/kinds.ts';
import type { RunIdentity } from '../../api/pinned.ts';
import { isFinished, type Run } from '../../api/run.ts';
import { PODS } from '../../controller/kinds.ts';
import { nextDeadline } from '../../engine/decide.ts';
import type { RunState } from '../../engine/state.ts';
import { projectStatus } from '../../engine/status.ts';
import { STOP_MESSAGES } from '../../engine/stopping.ts';
import { type AnnotatedStep, answersOf } from '../../identity/index.ts';
import { observePod } from '../../pods/index.ts';
import type { LeaseDesk } from '../../protocol/leases.ts';
import type { Context } from '../context.ts';
import { seeChildren } from './children.ts';
import type { RunnerDesk } from './desk.ts';
import { drive } from './drive.ts';
import { handOffsEndAt } from './early.ts';
import { Journal } from './journal.ts';
import { identityOf, keyOf, type Pod } from './keys.ts';
import { Publisher } from './publisher.ts';
import { Ramp } from './ramp.ts';
import { Room } from './room.ts';
import type { Scene, SeenPod } from './scene.ts';
import { Shelf } from './shelf.ts';
import { open } from './start.ts';
import { removeWorker } from './workers.ts';

export interface Sources {
  desk: RunnerDesk;
  leases: LeaseDesk;
  wake(run: RunIdentity): void;
  /** Undefined for a Run that is deleted, or being deleted. */
  runOf(identity: RunIdentity): Run | undefined;
  podsOf(key: string): Pod[];
}

/** How soon to look again at an attempt that has not started, and at one that runs. No event announces a deadline. */
const RECHECK_MS = { Queued: 1000, Running: 5000 };

function seen(pod: Pod): [string, SeenPod] {
  const { name, deletionTimestamp } = pod.metadata;
  return [
    name,
    {
      ...observePod(pod),
      metadata: pod.metadata,
      ...(deletionTimestamp && { deletedBy: Date.parse(String(deletionTimestamp)) }),
    },
  ];
}

function nextLook(state: RunState, now: number, expiry = Infinity): number | undefined {
  const rechecks = [...state.jobs.values()].flatMap(({ phase, since }) =>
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
  readonly #room: Room;
  readonly #ramp: Ramp;
  readonly #journals = new Shelf();
  readonly #recalled = new Set<string>();
  readonly #listeningSince: number;

  constructor(context: Context, sources: Sources) {
    this.#context = context;
    this.#sources = sources;
    this.#publisher = new Publisher(context);
    const { earlyPods, bootsPerCore } = context.installation.steps;
    this.#room = new Room(earlyPods, sources.wake);
    // The operator may not read Nodes, so it takes them all to be like its own.
    this.#ramp = new Ramp(Math.ceil(bootsPerCore * cpus().length), sources.wake);
    this.#listeningSince = context.now();
  }

  stop(): Promise<void> {
    return this.#publisher.stop();
  }

  /** Has the next pass read the Run's record even if it is finished, since it may still hold a lease or be charged. */
  recall(key: string): void {
    if (!this.#journals.has(key)) this.#recalled.add(key);
  }

  /** Returns when to look again, if nothing happens before. */
  async reconcile(key: string): Promise<number | undefined> {
    const { desk, leases, wake, runOf } = this.#sources;
    const identity = identityOf(key);
    const run = runOf(identity);
    const cached = this.#journals.get(key);
    if (run && !cached && this.#isAtRest(key, run)) return this.#expire(key, run);
    if (!run && (await this.#exists(identity))) return undefined;

    // Taken out while in use: after an error the state may be ahead of the record.
    this.#journals.delete(key);
    this.#recalled.delete(key);
    const journal = cached ?? (await Journal.read(this.#context, identity)) ?? (await this.#open(identity, run));
    if (!journal) return undefined;
    const { state } = journal;
    const annotated = run ? answersOf(run, this.#context.keys) : [];
    const scene = await this.#sceneOf(key, journal);
    const post = desk.post.bind(desk, key);
    const hasNews = await drive(this.#context, {
      journal,
      scene,
      run,
      annotated,
      leases,
      room: this.#room,
      ramp: this.#ramp,
      post,
      wake,
    });

    if (!run) await this.#closeSummary(journal);
    // With news there is another pass at once, and a Run must not look finished while it has leases to give back.
    else if (!hasNews) this.#publish(run, state, scene, annotated);
    if (state.ending && state.start.parent) wake(state.start.parent.run);
    if (hasNews || !state.ending || state.workers.size + state.live.size > 0) this.#journals.set(key, journal);
    if (hasNews) return scene.now;
    const expiry = run && isFinished(run.status?.phase) ? await this.#expire(key, run) : undefined;
    return nextLook(state, scene.now, expiry);
  }

  #publish(run: Run, state: RunState, { children }: Scene, annotated: AnnotatedStep[]): void {
    const statuses = new Map(children.entries().map(([name, child]) => [name, child.run?.status]));
    this.#publisher.publish(
      run,
      projectStatus(state, statuses),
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

  async #expire(key: string, { metadata, spec, status }: Run): Promise<number | undefined> {
    if (!this.#journals.has(key)) this.#sources.desk.post(key, { workers: new Map(), isOver: true });
    if (spec?.ttlSecsAfterFinished === undefined) return undefined;
    const expiry = Date.parse(status?.finishedAt ?? '') + spec.ttlSecsAfterFinished * 1000;
    if (this.#context.now() < expiry) return expiry;
    await this.#context.client.delete(RUNS, metadata, { uid: metadata.uid });
    return undefined;
  }

  /** Begins the record of a Run that has none, unless it has to wait. */
  async #open(identity: RunIdentity, run: Run | undefined): Promise<Journal | undefined> {
    const context = this.#context;
    if (!run) {
      const wasWaiting = await context.record.runs.find(identity.namespace, identity.uid);
      const ending = { phase: 'Cancelled', reason: 'Deleted', message: STOP_MESSAGES.Deleted } as const;
      if (wasWaiting) return Journal.begin(context, identity, { type: 'RunRefused', ...ending });
    } else if (run.status?.startedAt || run.status?.finishedAt) {
      // Starting over would run its commands a second time.
      const message = 'The Run has started, but its record is not in the database.';
      if (!isFinished(run.status.phase)) {
        return Journal.begin(context, identity, { type: 'RunRefused', phase: 'Failed', reason: 'RecordLost', message });
      }
    } else {
      const opening = await open(context, identity, run);
      if ('fact' in opening) return Journal.begin(context, identity, opening.fact);
      this.#publisher.publish(run, { phase: 'Pending', ...opening });
    }
    const key = keyOf(identity);
    this.#sources.desk.post(key, { workers: new Map(), isOver: true });
    await Promise.all(this.#sources.podsOf(key).map((pod) => removeWorker(context, seen(pod)[1], false)));
    await this.#sources.leases.declare(identity, []);
    return undefined;
  }

  async #sceneOf(key: string, { state, run: { namespace } }: Journal): Promise<Scene> {
    const { client, installation, now } = this.#context;
    const pods = new Map(this.#sources.podsOf(key).map(seen));
    // The cache may only be behind: the API server has the last word on whether a Pod is gone.
    const missing = [...state.workers.keys()].filter((name) => !pods.has(name));
    for (const pod of await Promise.all(missing.map((name) => client.get<Pod>(PODS, { namespace, name })))) {
      if (pod) pods.set(...seen(pod));
    }
    const children = await seeChildren(this.#context, state, this.#sources.runOf);
    const lines = this.#sources.desk.linesOf(key);
    return { now: now(), listeningSince: this.#listeningSince, pods, children, lines, settings: installation.steps };
  }

  /** A deleted Run has no status to write, but its summary must not stay unfinished. */
  async #closeSummary({ run, state }: Journal): Promise<void> {
    const { runs } = this.#context.record;
    const summary = await runs.find(run.namespace, run.uid);
    if (isFinished(summary?.status.phase)) return;
    const { workflowName: workflow, submitter, at } = state.start;
    await runs.save({
      ...run,
      workflow,
      submitter,
      createdAt: new Date(at).toISOString(),
      ...summary,
      status: projectStatus(state),
    });
  }
}
