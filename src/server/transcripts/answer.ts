import type { Message } from '../../protocol/messages.ts';
import { type Json, objectOf, objectsOf } from '../gateway/json.ts';
import { type Api, messagesOfAnswer } from './messages.ts';

/** Puts the events of a stream together into what the provider would have answered without one. */
interface Assembly {
  read(event: Json): void;
  whole(): Json;
}

function append(to: Json, field: string, more: unknown): void {
  if (typeof more === 'string') to[field] = (typeof to[field] === 'string' ? to[field] : '') + more;
}

function anthropic(): Assembly {
  const blocks = new Map<unknown, Json>();
  let stop: unknown;
  return {
    read({ type, index, content_block: start, delta }) {
      const [block, more] = [blocks.get(index), objectOf(delta)];
      if (type === 'content_block_start') blocks.set(index, { ...objectOf(start) });
      if (type === 'message_delta') stop = more.stop_reason;
      if (type !== 'content_block_delta' || !block) return;
      append(block, 'text', more.text);
      append(block, 'thinking', more.thinking);
      // A tool without arguments gets one empty piece.
      append(block, 'input', more.partial_json || undefined);
    },
    whole: () => ({ content: [...blocks.values()], stop_reason: stop }),
  };
}

/** The field of an unfinished item that each kind of event adds to. */
const DELTAS = new Map<unknown, string>([
  ['response.output_text.delta', 'content'],
  ['response.refusal.delta', 'content'],
  ['response.reasoning_text.delta', 'content'],
  ['response.reasoning_summary_text.delta', 'summary'],
  ['response.function_call_arguments.delta', 'arguments'],
  ['response.custom_tool_call_input.delta', 'input'],
]);

function responses(): Assembly {
  const items = new Map<unknown, Json>();
  let last: Json = {};
  return {
    read({ type, output_index: index, item_id: id, item, delta, response }) {
      // Some compatible servers give no index.
      const place = index ?? id ?? objectOf(item).id ?? items.size;
      const [known, field] = [items.get(place), DELTAS.get(type)];
      if (item) items.set(place, { ...objectOf(item) });
      if (known && field) append(known, field, delta);
      if (response) last = objectOf(response);
    },
    whole: () => (objectsOf(last.output).length > 0 ? last : { ...last, output: [...items.values()] }),
  };
}

function chat(): Assembly {
  const message: Json = {};
  const calls = new Map<unknown, { id: unknown; function: Json }>();
  let finish: unknown;
  return {
    read({ choices }) {
      const [choice = {}] = objectsOf(choices);
      const delta = objectOf(choice.delta);
      finish = choice.finish_reason ?? finish;
      for (const field of ['content', 'refusal', 'reasoning_content', 'reasoning'])
        append(message, field, delta[field]);
      for (const piece of objectsOf(delta.tool_calls)) {
        const place = piece.index ?? piece.id;
        const call = calls.get(place) ?? { id: piece.id, function: {} };
        const more = objectOf(piece.function ?? piece.custom);
        call.function.name ||= more.name;
        append(call.function, 'arguments', more.arguments ?? more.input);
        calls.set(place, call);
      }
    },
    whole: () => ({ choices: [{ message: { ...message, tool_calls: [...calls.values()] }, finish_reason: finish }] }),
  };
}

const isFinal = (reason: unknown, cut: string): boolean => Boolean(reason) && reason !== cut;

const APIS: Record<Api, { assemble(): Assembly; isFinished(answer: Json): boolean }> = {
  'anthropic-messages': { assemble: anthropic, isFinished: (answer) => isFinal(answer.stop_reason, 'max_tokens') },
  'openai-responses': {
    assemble: responses,
    isFinished: ({ status = 'completed', id }) => !!id && status === 'completed',
  },
  'openai-chat': {
    assemble: chat,
    isFinished: ({ choices }) => isFinal(objectsOf(choices)[0]?.finish_reason, 'length'),
  },
};

/** What a model has answered so far. */
export class Answer {
  readonly #api: Api;
  readonly #stream: Assembly;
  #whole?: Json;

  constructor(api: Api) {
    this.#api = api;
    this.#stream = APIS[api].assemble();
  }

  readEvent(event: Json): void {
    this.#stream.read(event);
  }

  readWhole(answer: Json): void {
    this.#whole = answer;
  }

  result(): { messages: Message[]; isFinished: boolean } {
    const whole = this.#whole ?? this.#stream.whole();
    return { messages: messagesOfAnswer(this.#api, whole), isFinished: APIS[this.#api].isFinished(whole) };
  }
}
