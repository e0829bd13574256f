import type { Command } from 'commander';
import type { Wanted } from '../views/attempts.ts';
import { parseTaskKey } from '../views/steps.ts';
import { positiveInteger, wholeNumber } from './options.ts';

export type Selection = Omit<Wanted, 'step'>;

export const addAttemptOptions = (command: Command): Command =>
  command
    .option('--item <number>', 'this item of a forEach, counted from 0 (default: all, in order)', wholeNumber)
    .option('--visit <number>', 'this visit (default: the latest)', positiveInteger)
    .option('--attempt <number>', 'this attempt of the visit (default: the latest)', positiveInteger);

/** `step` may name an item or a call too. */
export function wantedOf(step: string, { item, visit, attempt, stage, call }: Selection): Wanted {
  const task = parseTaskKey(step);
  if ((task.item ?? item) !== (item ?? task.item) || (task.call ?? call) !== (call ?? task.call))
    throw new Error(`"${step}" and --item or --call name different things. Give one of them.`);
  return { item, visit, attempt, stage, call, ...task };
}
