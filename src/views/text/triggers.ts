import { quote } from '../../api/problem.ts';
import type { StartedBy } from '../../protocol/deliveries.ts';

/** Such as `the Trigger on-push, for the "push" event "7f3a" from "ann"`. A sender chose what is quoted. */
export function startedByText({ trigger, type, id, actors, by }: StartedBy): string {
  const event = type === 'schedule' ? `the time ${quote(id)}` : `the ${quote(type)} event ${quote(id)}`;
  const who = by ? `, fired by hand by ${quote(by)}` : actors[0] && ` from ${quote(actors[0])}`;
  return `the Trigger ${trigger}, for ${event}${who ?? ''}`;
}
