import type { Node } from '../../workflow/graph.ts';
import { duration } from '../text/format.ts';
import type { Cause } from './causes.ts';
import type { History } from './history.ts';

/** For an entry step: how long its Run had to wait for its group, and for whom. */
export function groupCauses({ state, events }: History, node: Node): Cause[] {
  const { start, begunAt, graph } = state;
  const causes = events.flatMap((event) => (event.type === 'GroupAwaited' ? [{ text: event.message }] : []));
  if (begunAt === undefined || causes.length === 0 || !graph.entries.includes(node)) return [];
  return [{ text: `The Run waited ${duration(begunAt - start.at)} before it could begin.`, causes }];
}
