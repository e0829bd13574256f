import { experienceScopes } from '../engine/experience-scope.ts';
import type { Experience } from '../protocol/agent.ts';
import type { RunStarted } from '../protocol/events.ts';
import type { Caller } from '../protocol/runner-hub.ts';
import type { Database } from './database.ts';
import type { EventStore } from './events.ts';
import { checkFormat } from './format.ts';
import { ownedBy, type TenantOf } from './tenant.ts';

const EXPERIENCE_FORMAT = 1;

const BATCH = 100;

/** The scope of an experience whose Run's record is gone. It is listed, but no template sees it. */
export const NO_SCOPE = '';

export interface ExperienceStore {
  /** What one Pod posted, in order. It can be repeated. */
  add(poster: Caller, experiences: Experience[]): Promise<void>;
  /** Newest first. */
  list(namespace: string, filter: { workflow?: string; limit: number }): Promise<Experience[]>;
  /** What a Run's templates see, newest first. */
  shownTo(start: RunStarted, limit: number): Promise<Experience[]>;
  /** Completes some of those that were stored without a scope. Returns whether there may be more. */
  migrate(now: number): Promise<boolean>;
  /** Deletes those that have been kept since before a time. */
  expire(before: number): Promise<void>;
}

interface StoredExperience extends Experience {
  _id: string;
  format: number;
  namespace: string;
  namespaceUid?: string;
  /** Its place among those of its Pod. */
  index: number;
  /** The Run's, with whose record it goes. This and the next two are absent until it is migrated. */
  uid?: string;
  scope?: string;
  keptAt?: Date;
}

function unpack({ _id, format, text, run, workflow, step, at }: StoredExperience): Experience {
  checkFormat(`The experience ${_id}`, format, EXPERIENCE_FORMAT);
  return { text, run, ...(workflow !== undefined && { workflow }), step, at };
}

export function experienceStore(database: Database, events: EventStore, tenantOf: TenantOf): ExperienceStore {
  const stored = async () => (await database.open()).collection<StoredExperience>('experiences');

  async function startOf(uid: string): Promise<RunStarted | undefined> {
    for await (const first of events.read(uid)) return first.type === 'RunStarted' ? first : undefined;
    return undefined;
  }

  async function scopesOf(start: RunStarted | undefined, below: RunStarted[] = []): Promise<string[]> {
    if (!start) return [];
    const starts = [start, ...below];
    return start.parent ? scopesOf(await startOf(start.parent.run.uid), starts) : experienceScopes(starts);
  }

  const scopeOf = async (start: RunStarted | undefined) => (await scopesOf(start))[0] ?? NO_SCOPE;

  async function newest(namespace: string, narrower: object, limit: number): Promise<Experience[]> {
    const filter = { namespace, ...narrower, ...ownedBy(await tenantOf(namespace), 'at') };
    return (await (await stored()).find(filter, { sort: { at: -1, index: -1 }, limit }).toArray()).map(unpack);
  }

  return {
    async add({ run: { namespace, uid }, worker }, experiences) {
      if (experiences.length === 0) return;
      const [start, tenant] = await Promise.all([startOf(uid), tenantOf(namespace)]);
      const owner = { namespace, namespaceUid: tenant?.uid, uid, scope: await scopeOf(start) };
      const writes = experiences.map((experience, index) => {
        // The poster takes the name from the Run's summary, which may not be there yet.
        const workflow = start?.workflowName ?? experience.workflow;
        const keptAt = new Date(experience.at);
        const $setOnInsert = { ...experience, workflow, format: EXPERIENCE_FORMAT, ...owner, index, keptAt };
        return { updateOne: { filter: { _id: `${uid}/${worker}/${index}` }, update: { $setOnInsert }, upsert: true } };
      });
      await (await stored()).bulkWrite(writes, { ignoreUndefined: true });
    },

    list: (namespace, { workflow, limit }) => newest(namespace, workflow === undefined ? {} : { workflow }, limit),

    async shownTo(start, limit) {
      // The scope implies the Workflow, but the index is by that.
      const narrower = { workflow: start.workflowName ?? null, scope: { $in: await scopesOf(start) } };
      return newest(start.run.namespace, narrower, limit);
    },

    async migrate(now) {
      const collection = await stored();
      const found = await collection.find({ keptAt: { $exists: false } }, { limit: BATCH }).toArray();
      for (const [uid, ofRun] of Map.groupBy(found, ({ _id }) => _id.split('/')[0] ?? '')) {
        // Their time counts from here, so that an upgrade deletes none.
        const $set = { uid, scope: await scopeOf(await startOf(uid)), keptAt: new Date(now) };
        await collection.updateMany({ _id: { $in: ofRun.map(({ _id }) => _id) } }, { $set });
      }
      return found.length === BATCH;
    },

    async expire(before) {
      await (await stored()).deleteMany({ keptAt: { $lt: new Date(before) } });
    },
  };
}
