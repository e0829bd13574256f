import { LRUCache } from 'lru-cache';
import type { RunIdentity } from '../../../api/pinned.ts';
import { apply } from '../../../engine/apply.ts';
import { urlOf } from '../../../engine/run-scope.ts';
import { begin, type RunState } from '../../../engine/state.ts';
import { taskKey } from '../../../engine/tasks.ts';
import type { Milestone } from '../../../protocol/feed.ts';
import { Unreadable } from '../../../record/batches.ts';
import type { Context } from '../../context.ts';
import { type News, NO_NEWS, newsOf, type Subject } from './event.ts';

/** Long enough for a burst of milestones, and for every Trigger of the namespace to read it. */
const REMEMBER = { ttl: 10_000, ttlAutopurge: true, ignoreFetchAbort: true };

/** Reads what Triggers are told from Runs' records. It rejects with Unreadable for one that is gone or damaged. */
export class Records {
  readonly #context: Pick<Context, 'record' | 'installation'>;
  readonly #subjects = new LRUCache<string, Subject, RunIdentity>({
    ...REMEMBER,
    max: 100,
    fetchMethod: (_uid, _stale, { context: run }) => this.#readSubject(run),
  });
  /** So that a Run with many gates is not folded anew for each. */
  readonly #states = new LRUCache<string, RunState>({ ...REMEMBER, max: 20 });

  constructor(context: Pick<Context, 'record' | 'installation'>) {
    this.#context = context;
  }

  /** The milestone's Run, and for a gate the Runs above it too, outermost first. */
  async lineageOf({ run, type }: Milestone): Promise<Subject[]> {
    const lineage: Subject[] = [];
    for (
      let next: RunIdentity | undefined = run;
      next;
      next = type === 'GateOpened' ? lineage[0]?.above?.run : undefined
    )
      lineage.unshift(await this.#subjects.forceFetch(next.uid, { context: next }));
    return lineage;
  }

  /** `reader` names who goes through the feed, since each is at a place of its own. */
  async newsAt({ run, seq, type }: Milestone, reader: string): Promise<News> {
    if (type === 'Started') return NO_NEWS;
    const key = `${reader}/${run.uid}`;
    const known = this.#states.get(key);
    // Taken out while in use: after an error it may be half way through an event.
    this.#states.delete(key);
    // An end is read from the record's start, since a repair may have replaced events.
    let state = type === 'GateOpened' && known && known.seq <= seq ? known : undefined;
    for await (const event of this.#context.record.events.read(run.uid, state?.seq)) {
      try {
        if (state) apply(state, event);
        else state = begin(event);
      } catch (cause) {
        throw new Unreadable(`Event ${event.seq} does not follow from those before it.`, { cause });
      }
      if (event.seq < seq) continue;
      if (type !== 'GateOpened') return newsOf(state);
      this.#states.set(key, state);
      return event.type === 'GateOpened' ? newsOf(state, event.step) : NO_NEWS;
    }
    throw new Unreadable(`It lacks event ${seq}.`);
  }

  /** No milestone comes while a Run waits for its group, so at any of them this is final. */
  async #enteredAt({ uid }: RunIdentity): Promise<number | undefined> {
    for await (const { type, at } of this.#context.record.events.read(uid, 1)) if (type === 'GroupEntered') return at;
    return undefined;
  }

  async #readSubject(run: RunIdentity): Promise<Subject> {
    const { record, installation } = this.#context;
    const first = await record.events.first(run.uid);
    if (first?.type === 'RunRefused') {
      // A Run that was deleted while it waited has left only its summary.
      const summary = first.origin ? undefined : await record.runs.find(run.namespace, run.uid);
      const origin = first.origin ?? { workflowName: summary?.workflow, submitter: summary?.submitter };
      return { ...origin, run, url: urlOf(installation.runUrl, run) };
    }
    if (first?.type !== 'RunStarted') throw new Unreadable('It has no start.');
    const { workflowName, submitter, startedBy, url, pinned, parent, debug } = first;
    const startedAt = first.concurrency ? await this.#enteredAt(run) : first.at;
    return {
      ...{ run, workflowName, submitter, startedBy, url, arguments: pinned.args, startedAt },
      ...(parent && { parent: parent.run.name, above: { run: parent.run, task: taskKey(parent) } }),
      ...(debug && { isDebug: true }),
    };
  }
}
