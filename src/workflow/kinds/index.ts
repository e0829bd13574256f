import { type KindName, STEP_KINDS, type Step } from '../../api/step.ts';
import { agent } from './agent.ts';
import { gate } from './gate.ts';
import type { StepKind } from './kind.ts';
import { script } from './script.ts';
import { subgraph } from './subgraph.ts';
import { wait } from './wait.ts';

/** The one table of step kinds. The compiler refuses it until each kind in the schema has its entry. */
export const KINDS: Record<KindName, StepKind> = { script, agent, gate, subgraph, wait };

/** The kinds that a step claims to be. A valid step has one. */
export const kindsIn = (step: object): KindName[] => STEP_KINDS.filter((name) => name in step);

export function kindNameOf(step: Step): KindName {
  const name = STEP_KINDS.find((it) => step[it] !== undefined);
  if (!name) throw new Error(`The step "${step.name}" is of a kind that needs a newer Sluice.`);
  return name;
}

export const kindOf = (step: Step): StepKind => KINDS[kindNameOf(step)];

/** The reasons of Runs that wait for something outside, and so are not stuck however long it takes. */
export const WAITING_REASONS = Object.values(KINDS).flatMap(({ summary }) => summary.waiting?.reason ?? []);

/** Whether neither a command nor a person gives a step its result. */
export const endsByItself = (step: Step): boolean => kindOf(step).runsIn === 'operator' && !step.gate;
