import type { EventPage } from '../../protocol/records.ts';

/** Without the unmasked texts that commands are given. */
export const readable = (page: EventPage): EventPage => ({
  ...page,
  events: page.events.map((event) =>
    event.type === 'InputsRendered' ? { ...event, inputs: { ...event.inputs, real: undefined } } : event,
  ),
});
