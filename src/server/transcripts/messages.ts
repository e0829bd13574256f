import { hash } from 'node:crypto';
import type { Provider } from '../../api/catalogue.ts';
import type { Message, Role } from '../../protocol/messages.ts';
import { type Json, objectOf, objectsOf } from '../gateway/json.ts';

export type Api = Provider['api'];

const stringOf = (value: unknown): string => (typeof value === 'string' ? value : '');
const jsonOf = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));
const roleOf = (role: unknown): Role =>
  role === 'system' || role === 'developer' ? 'system' : role === 'assistant' ? role : 'user';

const partsOf = (content: unknown): Json[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : objectsOf(content);

/** The hash tells one screenshot from the next. */
function attachment(type: string, base64: string): string {
  const bytes = Buffer.byteLength(base64, 'base64');
  return `[${type}, ${bytes} bytes, ${hash('sha256', base64).slice(0, 8)}]`;
}

function textOfPart(part: Json): string {
  const text = part.text ?? part.refusal;
  if (typeof text === 'string') return text;
  const source = objectOf(part.source ?? part.input_audio);
  if (source.type === 'text') return stringOf(source.data);
  if (typeof source.data === 'string') return attachment(stringOf(source.media_type ?? part.type), source.data);
  const url = stringOf(
    objectOf(part.image_url).url ?? part.image_url ?? part.file_data ?? objectOf(part.file).file_data,
  );
  const head = /^data:([^;,]{0,100})[^,]{0,100},/.exec(url);
  return head ? attachment(head[1] ?? '', url.slice(head[0].length)) : `[${stringOf(part.type) || 'unknown part'}]`;
}

const textOf = (content: unknown): string =>
  typeof content === 'string' || Array.isArray(content) ? partsOf(content).map(textOfPart).join('\n') : jsonOf(content);

const said = (role: Role, content: unknown): Message[] =>
  partsOf(content)
    .map(textOfPart)
    .filter(Boolean)
    .map((text) => ({ kind: 'text', role, text }));

const thought = (text: string): Message[] => (text ? [{ kind: 'reasoning', text }] : []);

const call = (id: unknown, tool: string, input: unknown): Message[] => [
  { kind: 'call', id: stringOf(id), tool, text: jsonOf(input) },
];

const result = (id: unknown, content: unknown, isError = false): Message[] => [
  { kind: 'result', id: stringOf(id), text: textOf(content ?? ''), ...(isError && { isError }) },
];

function anthropicMessage({ role, content }: Json): Message[] {
  return partsOf(content).flatMap((block) => {
    if (block.type === 'tool_use') return call(block.id, stringOf(block.name), block.input);
    if (block.type === 'tool_result') return result(block.tool_use_id, block.content, block.is_error === true);
    if (block.type === 'thinking' || block.type === 'redacted_thinking') return thought(stringOf(block.thinking));
    return said(roleOf(role), [block]);
  });
}

/** Every kind of tool has an item `KIND_call`, which an item `KIND_call_output` or `KIND_output` answers. */
function responsesItem(item: Json): Message[] {
  const type = stringOf(item.type ?? 'message');
  if (type === 'message') return said(roleOf(item.role), item.content);
  if (type === 'reasoning')
    return [...partsOf(item.summary), ...partsOf(item.content)].map(textOfPart).flatMap(thought);
  if (type.endsWith('_output')) return result(item.call_id ?? item.id, item.output ?? jsonOf(item.tools));
  // What remains besides calls is a list of tools, or is encrypted.
  if (!type.endsWith('_call')) return [];
  const tool = [item.namespace, item.name].map(stringOf).filter(Boolean).join('__') || type.slice(0, -'_call'.length);
  return call(item.call_id ?? item.id, tool, item.arguments ?? item.input ?? item.action ?? item.operation);
}

function chatMessage(message: Json): Message[] {
  if (message.role === 'tool') return result(message.tool_call_id, message.content);
  const calls = objectsOf(message.tool_calls).flatMap((it) => {
    const { name, arguments: json, input } = objectOf(it.function ?? it.custom);
    return call(it.id, stringOf(name), json ?? input);
  });
  return [
    ...thought(stringOf(message.reasoning_content ?? message.reasoning)),
    ...said(roleOf(message.role), message.content || message.refusal),
    ...calls,
  ];
}

const REQUESTS: Record<Api, (body: Json) => Message[]> = {
  'anthropic-messages': ({ system, messages }) => [
    ...said('system', system),
    ...objectsOf(messages).flatMap(anthropicMessage),
  ],
  'openai-responses': ({ instructions, input }) => [
    ...said('system', instructions),
    ...(typeof input === 'string' ? said('user', input) : objectsOf(input).flatMap(responsesItem)),
  ],
  'openai-chat': ({ messages }) => objectsOf(messages).flatMap(chatMessage),
};

const ANSWERS: Record<Api, (body: Json) => Message[]> = {
  'anthropic-messages': ({ content }) => anthropicMessage({ role: 'assistant', content }),
  'openai-responses': ({ output }) => objectsOf(output).flatMap(responsesItem),
  'openai-chat': ({ choices }) => chatMessage({ ...objectOf(objectsOf(choices)[0]?.message), role: 'assistant' }),
};

/** The conversation in a request, without what changes from call to call, such as `cache_control` and signatures. */
export const messagesOf = (api: Api, request: Json): Message[] => REQUESTS[api](request);

/** The same for a whole answer. */
export const messagesOfAnswer = (api: Api, answer: Json): Message[] => ANSWERS[api](answer);
