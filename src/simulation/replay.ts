import { isDeepStrictEqual } from 'node:util';
import { apply } from '../engine/apply.ts';
import { decide } from '../engine/decide.ts';
import { conditionsToEvaluate } from '../engine/routing/edges.ts';
import { begin, type RunState } from '../engine/state.ts';
import { evaluateEdges } from '../evaluation/conditions.ts';
import type { Ports } from '../evaluation/ports.ts';
import { type Decision, type Fact, isFact, type RunEvent, type Verdict } from '../protocol/events.ts';
import { differencesOf } from './agreement.ts';

export { replayEdited } from './edited.ts';

type Content = Fact | Decision | undefined;

export interface Replay {
  /** How many decisions, and how many conditions, came out as recorded. */
  decisions: number;
  conditions: number;
  /** The first place where the record and the engine part. A missing side is undefined. */
  divergence?: { seq: number; recorded: Content; derived: Content };
}

/** An event as it is stored, less its place and time. */
const contentOf = (event: Content): Content =>
  event && JSON.parse(JSON.stringify({ ...event, at: undefined, seq: undefined }));

const outcomesOf = (verdicts: Verdict[]) => verdicts.map((it) => [it.edge, 'error' in it ? 'error' : it.result]);

async function evaluateAgain(state: RunState, ports: Ports): Promise<Verdict[]> {
  const [routing] = state.routings;
  return routing ? evaluateEdges(state, routing, conditionsToEvaluate(state, routing), ports) : [];
}

/** Takes a record's facts as given, and derives its decisions and the results of its conditions again. */
export async function replay(events: readonly RunEvent[], ports: Ports): Promise<Replay> {
  const [first, ...rest] = events;
  if (!first) throw new Error('The record is empty.');
  const state = begin(first);
  const counts = { decisions: 0, conditions: 0 };
  const diverged = (recorded: Content, derived: Content) => ({
    ...counts,
    divergence: { seq: state.seq, recorded, derived },
  });

  let expected: Decision[] = [];
  for (const event of rest) {
    if (expected.length === 0 && !isFact(event)) expected = decide(state, event.at);
    if (expected.length > 0 || !isFact(event)) {
      const [recorded, derived] = [contentOf(event), contentOf(expected.shift())];
      if (differencesOf(recorded, derived).length > 0) return diverged(recorded, derived);
      counts.decisions += 1;
    } else if (event.type === 'ConditionsEvaluated') {
      const verdicts = await evaluateAgain(state, ports);
      if (!isDeepStrictEqual(outcomesOf(event.verdicts), outcomesOf(verdicts))) {
        return diverged(contentOf(event), contentOf({ ...event, verdicts }));
      }
      counts.conditions += verdicts.length;
    }
    apply(state, event);
  }
  const [missing] = expected.length > 0 ? expected : decide(state, events.at(-1)?.at ?? 0);
  return missing ? diverged(undefined, contentOf(missing)) : counts;
}
