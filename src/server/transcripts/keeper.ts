import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Logger } from '../../controller/log.ts';
import type { Message } from '../../protocol/messages.ts';
import type { Caller } from '../../protocol/runner-hub.ts';
import { MOST_MESSAGES } from '../../protocol/transcripts.ts';
import type { ModelCall } from '../../protocol/usage.ts';
import { BlobError } from '../../record/blobs/index.ts';
import type { TranscriptStore, TurnHead } from '../../record/transcripts.ts';
import type { Conversation } from './conversation.ts';
import { Cut } from './cut.ts';
import { type Keyed, keyed, newsOf } from './news.ts';

/** How long the end of an answer waits for its turn to be stored. Storing goes on after that. */
const WAIT_MS = 5000;
/** Each turn of an attempt that waits for the store holds its request in memory. */
const MOST_WAITING = 8;
const REMEMBERED_KEYS = 100_000;
const REMEMBER_MS = 15 * 60_000;

export interface Transcripts {
  /** Stores a call as the next turn of its attempt. It never fails. */
  keep(caller: Caller, conversation: Conversation, call: ModelCall): Promise<void>;
}

/** What a replica has read of an attempt's turns. The store decides, so this may be behind, or be dropped. */
interface Known {
  turns: number;
  keys: Map<string, number>;
  hasInherited: boolean;
}

const keysOf = (messages: Keyed[]) => messages.map(({ key }) => key);

/** A model chooses ids and the names of tools too. */
async function masked({ mask }: Conversation, messages: Message[], areUnfinished = false): Promise<Message[]> {
  const texts = await mask(
    messages.map(({ text }) => text),
    areUnfinished,
  );
  const names = [...new Set(messages.flatMap((it) => ['id' in it ? it.id : [], 'tool' in it ? it.tool : []].flat()))];
  const shown = new Map((await mask(names)).map((name, at) => [names[at], name]));
  return messages.map((it, at) => ({
    ...it,
    text: texts[at] ?? '',
    ...('id' in it && { id: shown.get(it.id) ?? '' }),
    ...('tool' in it && { tool: shown.get(it.tool) ?? '' }),
  }));
}

/** `saltOf` gives a secret for each attempt, which is the same on every replica. */
export function transcriptsOf(
  store: TranscriptStore,
  saltOf: (caller: Caller) => string,
  log: Pick<Logger, 'warn'>,
  waitMs = WAIT_MS,
): Transcripts {
  const remembered = new LRUCache<string, Known>({
    maxSize: REMEMBERED_KEYS,
    sizeCalculation: ({ keys }) => keys.size + 1,
    ttl: REMEMBER_MS,
  });
  const queues = new Map<string, { last: Promise<void>; length: number }>();
  const nameOf = ({ run, worker }: Caller) => `${run.uid}/${worker}`;

  async function catchUp(caller: Caller): Promise<Known> {
    const known = remembered.get(nameOf(caller)) ?? { turns: 0, keys: new Map(), hasInherited: false };
    for await (const { number, keys, inherited } of store.keys(caller, known.turns + 1)) {
      for (const key of keys) known.keys.set(key, number);
      known.turns = number;
      known.hasInherited ||= Boolean(inherited);
    }
    // The cache measures only an object that it does not hold yet.
    remembered.set(nameOf(caller), { ...known });
    return known;
  }

  function reasonOf(error: unknown): string {
    if (error instanceof BlobError || (error instanceof Cut && !error.cause)) return error.message;
    log.warn('A turn of a transcript was not stored', { error: error instanceof Cut ? error.cause : error });
    return error instanceof Cut ? error.message : "The blob store failed. The cause is in the operator's log.";
  }

  /** False if another replica took the turn's number first. */
  async function tryToStore(caller: Caller, conversation: Conversation, call: ModelCall): Promise<boolean> {
    const { id, pair, tokens, costUsd, status, startedAt, ms } = call;
    const { messages: answer, isFinished } = conversation.answer.result();
    const known = await catchUp(caller);
    const head: TurnHead = { number: known.turns + 1, id, pair, tokens, costUsd, status, startedAt, ms };
    if (status === 200 && !isFinished) head.isUnfinished = true;
    if (conversation.messages.length + answer.length > MOST_MESSAGES) {
      return store.add(caller, { ...head, cut: `The call has more than ${MOST_MESSAGES} messages.` }, []);
    }

    const salt = saltOf(caller);
    const mayInherit = conversation.continues && !known.hasInherited;
    const { fresh, inherited, ...place } = newsOf(await keyed(conversation.messages, salt), known.keys, mayInherit);
    Object.assign(head, place, inherited.length > 0 && { inherited: inherited.length });
    let keys = keysOf(inherited);
    try {
      const news = fresh.map(({ message }) => message);
      const content = {
        request: await masked(conversation, news),
        answer: await masked(conversation, answer, !isFinished),
      };
      if (news.length + answer.length > 0) head.blob = await store.put(caller.run, content);
      keys = [...keys, ...keysOf(fresh), ...keysOf(await keyed(answer, salt))];
    } catch (error) {
      // Their keys stay unknown, so the next call, which repeats these messages, stores them if it can.
      head.cut = reasonOf(error);
    }
    return store.add(caller, head, keys);
  }

  async function storeTurn(caller: Caller, conversation: Conversation, call: ModelCall): Promise<void> {
    try {
      while (!(await tryToStore(caller, conversation, call)));
    } catch (error) {
      log.warn('A turn of a transcript was not stored', { error });
    }
  }

  return {
    async keep(caller, conversation, call) {
      const name = nameOf(caller);
      const queue = queues.get(name) ?? { last: Promise.resolve(), length: 0 };
      // Readers are told of a call that the record has and the transcript lacks.
      if (queue.length >= MOST_WAITING) return;
      queues.set(name, queue);
      queue.length++;
      queue.last = queue.last.then(async () => {
        await storeTurn(caller, conversation, call);
        if (--queue.length === 0) queues.delete(name);
      });
      await Promise.race([queue.last, sleep(waitMs, undefined, { ref: false })]);
    },
  };
}
