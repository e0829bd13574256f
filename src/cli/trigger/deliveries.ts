import type { Trigger } from '../../api/trigger.ts';
import { parseExactly } from '../../evaluation/json.ts';
import { deliveryLines, deliveryTable } from '../../views/text/deliveries.ts';
import { duration } from '../../views/text/format.ts';
import { print, printJson, warn } from '../terminal.ts';
import { holdUpOf, type Place, requireDelivery, requireTrigger } from './place.ts';

/** What may explain an event that is not listed. */
function hintOf({ status }: Trigger): string[] {
  const { nextAt, lastRefusal } = status ?? {};
  if (nextAt) return [`The next time is ${nextAt}.`];
  if (!lastRefusal) return [];
  const age = duration(Date.now() - Date.parse(lastRefusal.at));
  return [`A request was refused with 401, ${age} ago, and is not listed. ${lastRefusal.message}`];
}

/** A deleted Trigger's deliveries are listed too. */
export async function listDeliveries(place: Place, limit: number): Promise<void> {
  const { cluster, records, name } = place;
  const deliveries = await records.deliveries(name, limit);
  // The records are open to some who may not read Triggers.
  const trigger = await (deliveries.length > 0 ? cluster.trigger(name).catch(() => undefined) : requireTrigger(place));
  if (place.asJson) return printJson(deliveries);
  if (deliveries.length > 0) print(deliveryTable(deliveries, Date.now()));
  else print([`Nothing has come to the Trigger "${name}".`], process.stderr);
  if (!trigger) return;
  print(hintOf(trigger), process.stderr);
  const holdUp = holdUpOf(trigger);
  if (holdUp) warn(holdUp);
}

export async function showDelivery(place: Place, id: string): Promise<void> {
  const { eventJson, ...delivery } = await requireDelivery(place, id);
  const event = eventJson === undefined ? undefined : parseExactly(eventJson);
  if (place.asJson) printJson({ ...delivery, event });
  else print(deliveryLines(delivery, JSON.stringify(event, null, 2)));
}
