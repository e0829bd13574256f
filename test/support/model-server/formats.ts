// Each format makes the same answer twice: `whole`, and as a stream's `opening` and `closing` events.

const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

function messages({ id, model, text, calls, usage, cut }) {
  const uses = calls.map((call) => ({ type: 'tool_use', id: call.id, name: call.name, input: call.arguments }));
  const content = [...(text ? [{ type: 'text', text }] : []), ...uses];
  const stop = { stop_reason: cut ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn', stop_sequence: null };
  const counts = {
    input_tokens: usage.input,
    cache_read_input_tokens: usage.cacheRead,
    cache_creation_input_tokens: usage.cacheWrite,
    output_tokens: usage.output,
  };
  const whole = { id: `msg_${id}`, type: 'message', role: 'assistant', model, content, ...stop, usage: counts };
  const blocks = content.flatMap((block, index) => {
    const isText = block.type === 'text';
    const deltas = isText
      ? halves(text).map((part) => ({ type: 'text_delta', text: part }))
      : halves(JSON.stringify(block.input)).map((part) => ({ type: 'input_json_delta', partial_json: part }));
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...(isText ? { text: '' } : { input: {} }) } },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ];
  });
  const message = { ...whole, content: [], stop_reason: null, usage: { ...counts, output_tokens: 1 } };
  return {
    whole,
    opening: [{ type: 'message_start', message }, ...blocks],
    closing: [{ type: 'message_delta', delta: stop, usage: { output_tokens: usage.output } }, { type: 'message_stop' }],
  };
}

function itemEvents(item, output_index: number) {
  const at = { item_id: item.id, output_index };
  const isText = item.type === 'message';
  const deltas = isText
    ? [
        { type: 'response.content_part.added', ...at, content_index: 0, part: { ...item.content[0], text: '' } },
        ...halves(item.content[0].text).map((delta) => ({
          type: 'response.output_text.delta',
          ...at,
          content_index: 0,
          delta,
        })),
      ]
    : [{ type: 'response.function_call_arguments.delta', ...at, delta: item.arguments }];
  const empty = { ...item, status: 'in_progress', ...(isText ? { content: [] } : { arguments: '' }) };
  return [
    { type: 'response.output_item.added', output_index, item: empty },
    ...deltas,
    { type: 'response.output_item.done', output_index, item },
  ];
}

function responses({ id, model, text, calls, usage, cut }) {
  const content = [{ type: 'output_text', text, annotations: [] }];
  const output = [
    ...(text ? [{ type: 'message', id: `msg_${id}`, role: 'assistant', status: 'completed', content }] : []),
    ...calls.map((call) => ({
      type: 'function_call',
      id: `fc_${call.id}`,
      call_id: call.id,
      namespace: call.namespace,
      name: call.name,
      arguments: JSON.stringify(call.arguments),
      status: 'completed',
    })),
  ];
  const input_tokens = usage.input + usage.cacheRead + usage.cacheWrite;
  const counts = {
    input_tokens,
    input_tokens_details: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
    output_tokens: usage.output,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: input_tokens + usage.output,
  };
  const whole = {
    id: `resp_${id}`,
    object: 'response',
    created_at: 1,
    model,
    status: cut ? 'incomplete' : 'completed',
    ...(cut && { incomplete_details: { reason: 'max_output_tokens' } }),
    output,
    usage: counts,
  };
  const response = { ...whole, status: 'in_progress', output: [], usage: null };
  return {
    whole,
    opening: [{ type: 'response.created', response }, ...output.flatMap(itemEvents)],
    closing: [{ type: `response.${whole.status}`, response: whole }],
  };
}

function chat({ id, model, text, calls, usage, cut }, request) {
  const tool_calls = calls.map((call, index) => ({
    index,
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(call.arguments) },
  }));
  const tools = calls.length > 0 ? [{ tool_calls }] : [];
  const finish_reason = cut ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop';
  const prompt_tokens = usage.input + usage.cacheRead + usage.cacheWrite;
  const counts = {
    prompt_tokens,
    prompt_tokens_details: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
    completion_tokens: usage.output,
    total_tokens: prompt_tokens + usage.output,
  };
  const head = { id: `chatcmpl-${id}`, object: 'chat.completion.chunk', created: 1, model };
  const chunk = (delta, reason = null) => ({ ...head, choices: [{ index: 0, delta, finish_reason: reason }] });
  const message = { role: 'assistant', content: text || null, ...tools[0] };
  const deltas = [...halves(text).map((content) => ({ role: 'assistant', content })), ...tools];
  // Like the real one, a stream tells its usage only if asked.
  const told = request.stream_options?.include_usage ? [{ ...head, choices: [], usage: counts }] : [];
  return {
    whole: { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason }], usage: counts },
    opening: [{ role: 'assistant', content: '' }, ...deltas].map((delta) => chunk(delta)),
    closing: [chunk({}, finish_reason), ...told, '[DONE]'],
  };
}

export const FORMATS = { '/v1/messages': messages, '/v1/responses': responses, '/v1/chat/completions': chat };

export function errorEvent(path: string, error) {
  if (path === '/v1/responses') return { type: 'response.failed', response: { status: 'failed', error, usage: null } };
  return path === '/v1/messages' ? { type: 'error', error } : { error };
}

export const asEvent = (event) =>
  `${event.type ? `event: ${event.type}\n` : ''}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`;

export function toolsOf(request): Array<{ name: string; namespace?: string }> {
  const lists = [request, ...[request.input ?? []].flat()].flatMap(({ tools }) => tools ?? []);
  return lists.flatMap((tool) =>
    tool.type === 'namespace'
      ? tool.tools.map(({ name }) => ({ name, namespace: tool.name }))
      : [{ name: tool.name ?? tool.function?.name ?? tool.type }],
  );
}

/** How often the model has already answered in this conversation. */
export function answersIn(request): number {
  const items = [request.messages ?? request.input].flat();
  const isModels = (item) => item?.role === 'assistant' || item?.type === 'function_call';
  return items.filter((item, index) => isModels(item) && !isModels(items[index - 1])).length;
}
