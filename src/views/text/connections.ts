import { type Connections, REFUSAL_TEXTS, targetText } from '../../protocol/connections.ts';
import { plural } from './format.ts';

const counted = (entry: Connections) => targetText(entry) + (entry.count > 1 ? ` (${entry.count} times)` : '');

/** For one line of `events`. */
export function connectionsText(connections: Connections[]): string {
  const groups = Map.groupBy(connections, ({ refusal }) => (refusal ? 'refused' : 'allowed'));
  return [...groups].map(([fate, entries]) => `${fate} ${entries.map(counted).join(', ')}`).join('; ');
}

/** A sentence for `why`. */
export function connectionText(entry: Connections): string {
  const what = `${plural(entry.count, 'connection')} to ${targetText(entry)}`;
  return entry.refusal ? `Refused ${what}: ${REFUSAL_TEXTS[entry.refusal]}.` : `Allowed ${what}.`;
}
