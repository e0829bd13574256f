import { isDeepStrictEqual } from 'node:util';
import { apply } from '../engine/apply.ts';
import { decide } from '../engine/decide.ts';
import { vetoOf } from '../engine/queries.ts';
import { conditionsToEvaluate } from '../engine/routing/edges.ts';
import { vetoText } from '../engine/routing/starts.ts';
import { begin, type RunState } from '../engine/state.ts';
import { awaitedCondition } from '../engine/step-conditions.ts';
import { taskKey } from '../engine/tasks.ts';
import { evaluateEdges } from '../evaluation/conditions.ts';
import type { Ports } from '../evaluation/ports.ts';
import { evaluateStepCondition } from '../evaluation/step-conditions.ts';
import { differencesOf } from '../protocol/agreement.ts';
import {
  type ConditionOutcome,
  type ConditionResult,
  type Decision,
  type Fact,
  isFact,
  type RunEvent,
} from '../protocol/events.ts';

export { replayEdited } from './edited.ts';

type Content = Fact | Decision | undefined;

export interface Replay {
  /** How many decisions, and how many conditions, came out as recorded. */
  decisions: number;
  conditions: number;
  /** The first place where the record and the engine part. A missing side is undefined, perhaps for a `cause`. */
  divergence?: { seq: number; recorded: Content; derived: Content; cause?: string };
}

/** An event as it is stored, less its place and time. */
const contentOf = (event: Content): Content =>
  event && JSON.parse(JSON.stringify({ ...event, at: undefined, seq: undefined }));

const verdictOf = (outcome: ConditionOutcome) => ('error' in outcome ? 'error' : outcome.result);

const outcomesOf = (results: ConditionResult[]) => results.map((it) => [it.edge, verdictOf(it)]);

/** Today's results of the conditions. One that read a masked value stays as it is, since the logs lack what it saw. */
async function evaluateAgain(state: RunState, recorded: ConditionResult[], ports: Ports): Promise<ConditionResult[]> {
  const [routing] = state.routings;
  return routing ? evaluateEdges(state, routing, conditionsToEvaluate(state, routing), ports, recorded) : [];
}

/** The recorded result keeps its wording, and gains what today's routing has to know besides. */
const completed = (recorded: ConditionResult, derived: ConditionResult | undefined): ConditionResult => ({
  ...derived,
  ...recorded,
});

/** Why today's engine does not start a step that the record starts. */
function objectionTo(state: RunState, recorded: Content): string | undefined {
  const veto = recorded?.type === 'VisitStarted' && vetoOf(state, state.graph.node(recorded.step));
  return veto ? vetoText(veto) : undefined;
}

/** Takes a record's facts as given, and derives its decisions and the results of its conditions again. */
export async function replay(events: readonly RunEvent[], ports: Ports): Promise<Replay> {
  const [first, ...rest] = events;
  if (!first) throw new Error('The record is empty.');
  const state = begin(first);
  const counts = { decisions: 0, conditions: 0 };
  const diverged = (recorded: Content, derived: Content) => ({
    ...counts,
    divergence: { seq: state.seq, recorded, derived, cause: derived ? undefined : objectionTo(state, recorded) },
  });

  let expected: Decision[] = [];
  for (const event of rest) {
    if (expected.length === 0 && !isFact(event)) expected = decide(state, event.at);
    if (expected.length > 0 || !isFact(event)) {
      const [recorded, derived] = [contentOf(event), contentOf(expected.shift())];
      if (differencesOf(recorded, derived).length > 0) return diverged(recorded, derived);
      counts.decisions += 1;
    } else if (event.type === 'StepConditionEvaluated') {
      const task = state.tasks.get(taskKey(event));
      const awaited = task && awaitedCondition(state, task);
      const derived =
        task && awaited && (event.masked ? event : await evaluateStepCondition(state, task, awaited, ports));
      if (!derived || verdictOf(derived) !== verdictOf(event)) return diverged(contentOf(event), contentOf(derived));
      counts.conditions += 1;
    } else if (event.type === 'ConditionsEvaluated') {
      const verdicts = await evaluateAgain(state, event.verdicts, ports);
      if (!isDeepStrictEqual(outcomesOf(event.verdicts), outcomesOf(verdicts))) {
        return diverged(contentOf(event), contentOf({ ...event, verdicts }));
      }
      counts.conditions += verdicts.length;
      apply(state, { ...event, verdicts: event.verdicts.map((recorded, at) => completed(recorded, verdicts[at])) });
      continue;
    }
    apply(state, event);
  }
  const [missing] = expected.length > 0 ? expected : decide(state, events.at(-1)?.at ?? 0);
  return missing ? diverged(undefined, contentOf(missing)) : counts;
}
