import type { RecordedEvent } from '../../protocol/events.ts';
import type { EventPage } from '../../protocol/records.ts';

function withoutReal(event: RecordedEvent): RecordedEvent {
  if (event.type === 'InputsRendered') return { ...event, inputs: { ...event.inputs, real: undefined } };
  if (event.type === 'ToolCalled' || event.type === 'McpCallAnswered') return { ...event, real: undefined };
  if (!('result' in event) || typeof event.result !== 'object') return event;
  return Object.assign({}, event, { result: { ...event.result, realOutput: undefined } });
}

/** Without the unmasked texts that commands, tools and agents are given. */
export const readable = (page: EventPage): EventPage => ({ ...page, events: page.events.map(withoutReal) });
