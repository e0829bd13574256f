import type { RunStarted } from '../../protocol/events.ts';
import { startedByText } from '../text/triggers.ts';
import type { Cause } from './causes.ts';

/** What started the Run, as the cause of its entry steps. */
export function triggerCauses({ startedBy, parent, retryOf }: RunStarted): Cause[] {
  if (!startedBy) return [];
  const which = parent || retryOf ? 'The Run goes back to one that was' : 'The Run was';
  const causes = (startedBy.values ?? []).map(({ expression, value }) => ({ text: `${expression} was ${value}` }));
  return [{ text: `${which} started by ${startedByText(startedBy)}.`, causes }];
}
