import type { Node } from '../../workflow/graph.ts';
import type { Item } from '../items.ts';
import { brief, label } from '../text/format.ts';
import type { Cause } from './causes.ts';
import type { History } from './history.ts';

const valueCause = (value: string): Cause => ({ text: `item = ${brief(value, 500)}` });

/** Gives the value of an item in any of the step's visits. */
export function itemValues(history: History, node: Node): (of: { visit: number; item: number }) => Cause[] {
  const lists = history.all(node, 'InputsRendered').filter(({ inputs }) => inputs.items);
  return ({ visit, item }) => {
    const value = lists.find((it) => it.visit === visit)?.inputs.items?.[item];
    return value === undefined ? [] : [valueCause(value)];
  };
}

export const unendedCause = ({ step, item, value, hasStarted }: Item): Cause => ({
  text: `${label({ step, item })} has not ${hasStarted ? 'ended' : 'started'}.`,
  causes: [valueCause(value)],
});
