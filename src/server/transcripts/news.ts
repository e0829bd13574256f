import { createHmac } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Message } from '../../protocol/messages.ts';
import type { Turn } from '../../protocol/transcripts.ts';

/** How much is hashed before the event loop gets its turn. A message counts as at least a thousandth of it. */
const SLICE_CHARS = 2 ** 20;

/** A message, and what recognises it in later requests. */
export interface Keyed {
  key: string;
  message: Message;
}

const isModels = (message: Message): boolean =>
  message.kind === 'text' ? message.role === 'assistant' : message.kind !== 'result';

/** Harnesses rewrite a call's input and trim texts before they send them back. */
function identityOf(message: Message): string {
  if (message.kind === 'call') return `call ${message.id || message.text}`;
  if (message.kind === 'result') return `result ${message.id} ${message.text}`;
  return `${message.kind === 'text' ? message.role : message.kind} ${message.text.trim()}`;
}

/**
 * What the model said is known by its content. Anything else is known by its content, the answer that it follows and how
 * often both have occurred before. So the same words said twice are two messages, and a change elsewhere in the history,
 * such as compaction, leaves a key as it was. With `salt`, which is never stored, a key is no way to guess a masked value.
 */
export async function keyed(messages: Message[], salt: string): Promise<Keyed[]> {
  const keyOf = (text: string) => createHmac('sha256', salt).update(text).digest().toString('base64url', 0, 9);
  const counts = new Map<string, number>();
  const all: Keyed[] = [];
  let [answer, chars] = ['', 0];
  for (const message of messages) {
    if (isModels(message)) {
      answer = keyOf(identityOf(message));
      all.push({ key: answer, message });
    } else {
      const first = keyOf(`${answer} ${identityOf(message)}`);
      const count = counts.get(first) ?? 0;
      counts.set(first, count + 1);
      all.push({ key: count === 0 ? first : `${first}.${count}`, message });
    }
    chars += Math.max(message.text.length, SLICE_CHARS / 1000);
    if (chars >= SLICE_CHARS) chars = await setImmediate(0);
  }
  return all;
}

export interface News extends Pick<Turn, 'follows' | 'opens'> {
  /** What is to be stored. */
  fresh: Keyed[];
  /** What an earlier attempt's transcript has. */
  inherited: Keyed[];
}

/** `known` gives the turn that has each key. With `mayInherit`, answers that no turn has are an earlier attempt's. */
export function newsOf(request: Keyed[], known: ReadonlyMap<string, number>, mayInherit: boolean): News {
  const unknown = request.filter(({ key }) => !known.has(key));
  const end = mayInherit ? unknown.findLastIndex(({ message }) => isModels(message)) : -1;
  const isInherited = ({ message }: Keyed, at: number) =>
    at <= end && !(message.kind === 'text' && message.role === 'system');
  const lastAnswer = request.findLast(({ message }) => isModels(message));
  return {
    fresh: unknown.filter((it, at) => !isInherited(it, at)),
    inherited: unknown.filter(isInherited),
    ...(lastAnswer ? { follows: known.get(lastAnswer.key) } : { opens: true }),
  };
}
