import { connectionText } from '../text/connections.ts';
import { label } from '../text/format.ts';
import type { Cause } from './causes.ts';
import type { Numbered } from './history.ts';

export function connectionCauses(ended: Numbered<'AttemptEnded'>): Cause[] {
  const causes = (ended.connections ?? []).map((entry) => ({ text: connectionText(entry) }));
  return causes.length > 0 ? [{ text: `${label(ended)} used its allow-list:`, causes }] : [];
}
