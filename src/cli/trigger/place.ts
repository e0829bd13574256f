import { quote } from '../../api/problem.ts';
import { didYouMean } from '../../api/suggest.ts';
import type { Trigger } from '../../api/trigger.ts';
import type { Delivery } from '../../protocol/deliveries.ts';
import type { Access } from '../cluster/index.ts';
import { suggestion } from '../options.ts';

/** The Trigger that a command is about. */
export interface Place extends Access {
  name: string;
  asJson: boolean;
}

export const deliveriesCommand = ({ cluster, name }: Place): string =>
  suggestion(cluster.options, 'trigger', 'deliveries', name);

export async function requireTrigger({ cluster, name }: Place): Promise<Trigger> {
  const trigger = await cluster.trigger(name);
  if (trigger) return trigger;
  const names = (await cluster.triggers()).map(({ metadata }) => metadata.name);
  throw new Error(
    `There is no Trigger ${quote(name)} in the namespace "${cluster.namespace}".${didYouMean(name, names)}`,
  );
}

/** Why a Trigger starts no Runs at the moment, if it does not. */
export function holdUpOf({ metadata, spec, status }: Trigger): string | undefined {
  const ready = status?.conditions?.find(({ type }) => type === 'Ready');
  if (spec.suspend) return 'The Trigger is suspended.';
  const isCurrent = status?.observedGeneration === metadata.generation;
  return isCurrent && ready?.status === 'False' ? `The Trigger is not ready. ${ready.message}` : undefined;
}

export async function requireDelivery(place: Place, id: string): Promise<Delivery> {
  const found = await place.records.delivery(place.name, id);
  if (found) return found;
  throw new Error(`The Trigger ${quote(place.name)} has no delivery ${quote(id)}. See: ${deliveriesCommand(place)}`);
}
