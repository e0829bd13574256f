import { LIMITS } from '../api/limits.ts';
import type { EventFields } from '../api/trigger.ts';
import { faultsOf } from './check.ts';
import { Fault } from './fault.ts';
import { parse } from './parse.ts';
import { eventFaults, type Place, VARIABLES_AT } from './places.ts';
import { type Node, nodesOf } from './syntax.ts';

const MOST_PROBLEMS = 20;

export interface Analysis {
  problems: string[];
  reads: ReadonlySet<string>;
  /** The tree and the text that its offsets point into, if there are no problems. */
  sound?: { root: Node; source: string };
}

export interface Setting {
  place?: Place;
  /** Steps' names are checked only if they are given. */
  steps?: readonly string[];
  /** So are the fields of a Trigger's `event`. */
  event?: EventFields;
}

export function analyse(
  written: string,
  declared?: readonly string[],
  { place = 'edge', steps, event }: Setting = {},
): Analysis {
  const refuse = (problem: string): Analysis => ({ problems: [problem], reads: new Set() });
  if (written.length > LIMITS.conditionChars) {
    return refuse(
      `The condition has ${written.length} characters, and the limit is ${LIMITS.conditionChars}. Move the logic into the step.`,
    );
  }
  const source = written.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  if (source.trim() === '')
    return refuse(
      `The condition is empty. ${place === 'when' ? 'Write a test over event, or remove it.' : 'Write a test, such as exit_code == 0.'}`,
    );
  try {
    const root = parse(source);
    const faults = [
      ...faultsOf(root, source, declared, place, steps),
      ...(event ? eventFaults(root, event) : []),
    ].slice(0, MOST_PROBLEMS);
    const names = nodesOf(root).flatMap((node) => (node.kind === 'variable' ? [node.name] : []));
    return {
      problems: faults.map((fault) => fault.describe(source)),
      reads: new Set(names.filter((name) => VARIABLES_AT[place].includes(name))),
      sound: faults.length === 0 ? { root, source } : undefined,
    };
  } catch (error) {
    if (error instanceof Fault) return refuse(error.describe(source));
    throw error;
  }
}
