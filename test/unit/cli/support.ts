import { simulate } from '../../../src/simulation/simulate.ts';
import { textOf } from '../../../src/views/line.ts';
import { sandbox } from '../engine/support.ts';

export { sandbox };

export const eventsOf = async (workflow, scenario = {}, cancelAtSecs = undefined) =>
  (await simulate(workflow, scenario, sandbox, cancelAtSecs)).events;

/** The record as it stood when the first event that fits had been decided on. */
export function until(events, type, step) {
  const { at } = events.find((event) => event.type === type && event.step === step);
  return events.filter((event) => event.at <= at);
}

export const plain = (lines) => lines.map(textOf);

export const script = (name, rest = {}) => ({ name, script: 'true', ...rest });

export const when = (from, to, script, description = undefined) => ({ from, to, condition: { script, description } });
