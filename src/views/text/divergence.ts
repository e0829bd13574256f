import { differencesOf } from '../../protocol/agreement.ts';
import { type ConditionResult, type Decision, type EdgeFate, type Fact, isFact } from '../../protocol/events.ts';
import { brief, failure, label, withMessage } from './format.ts';

type Event = Fact | Decision;
type Deeds = { [Type in Decision['type']]?: (decision: Extract<Decision, { type: Type }>) => string };

const list = (names: string[]) => new Intl.ListFormat('en-GB').format(names);

const edgeDeed = (from: string, { to, fate, condition }: EdgeFate) =>
  `${fate === 'Followed' ? 'follow' : 'not follow'} ${from} → ${to}${condition ? ` (${brief(condition, 80)})` : ''}` +
  (fate === 'Ignored' ? `, because that condition cannot tell this failure from a success` : '');

/** What completes "Sluice would …". */
const DEEDS: Deeds = {
  StepDue: ({ step, failure }) => `run ${step}${failure ? ` despite the failure of ${failure}` : ''}`,
  VisitStarted: (it) => `start ${label(it)}${it.from.length > 0 ? `, after ${list(it.from)}` : ''}`,
  AttemptQueued: (it) => {
    const attempt = label({ ...it, stage: undefined });
    return `run ${it.stage ? `the ${it.stage} stage of ` : ''}${attempt}${it.pair ? ` with ${it.pair}` : ''}`;
  },
  AttemptStopping: (it) => `stop ${label(it)}`,
  GateOpened: (it) => `ask for an answer to ${label(it)}`,
  LeasesRequested: (it) => `ask for the leases of ${label(it)}`,
  ItemStarted: (it) => `start ${label(it)}`,
  ItemEnded: (it) => `count ${label(it)} as ${it.result.reason ? failure(it.result) : 'succeeded'}`,
  VisitEnded: (it) => `count ${label(it)} as ${it.result.reason ? failure(it.result) : 'succeeded'}`,
  DiagnosisRequested: (it) => `have the failure of ${label(it)} diagnosed`,
  Diagnosed: (it) => `take the verdict on ${label(it)} as ${it.diagnosis.action}`,
  EdgesRouted: (it) => list(it.edges.map((edge) => edgeDeed(it.step, edge))) || `follow no edge from ${label(it)}`,
  EdgesWithdrawn: ({ step, from, by }) =>
    `stop counting the earlier ${list(from)} towards ${step}, because ${by} has started again`,
  FailureOpened: (it) => `hold ${list(it.holds) || 'no step'} for the failure of ${label(it)}`,
  FailureRetired: ({ step, by }) => `let ${by} retire the failure of ${step}`,
  FailureFinal: ({ step }) => `take the failure of ${step} as final`,
  VisitSuperseded: (it) => `read the edges of ${label(it)} again, against the result of ${it.by}`,
  StepSkipped: ({ step, reason, message }) => withMessage(`skip ${step} (${reason})`, message),
  RunStopping: ({ reason }) => `stop the Run (${reason})`,
  RunEnded: ({ phase, message }) => withMessage(`end the Run as ${phase}`, phase === 'Succeeded' ? '' : message),
};

const conditionDeed = (evaluated: ConditionResult) =>
  'error' in evaluated
    ? `find an error in the condition of edge ${evaluated.edge} (${brief(evaluated.error).replace(/\.$/, '')})`
    : `find the condition of edge ${evaluated.edge} ${evaluated.result}`;

function deedOf(event: Event | undefined): string {
  if (event?.type === 'StepConditionEvaluated') {
    return `find the "${event.field}" of ${label(event)} ${'error' in event ? 'in error' : event.result}`;
  }
  if (event?.type === 'ConditionsEvaluated') {
    return `${list(event.verdicts.map(conditionDeed)) || 'evaluate no condition'}, after ${label(event)}`;
  }
  if (!event || isFact(event)) return 'wait';
  const deed = DEEDS[event.type] as ((decision: Decision) => string) | undefined;
  return deed?.(event) ?? `record ${event.type}${'step' in event ? ` for ${label(event)}` : ''}`;
}

const valueAt = (event: unknown, path: string[]): string =>
  brief(JSON.stringify(path.reduce((it, field) => Object(it)[field], event)) ?? 'not set');

/** The two sides of a divergence in words. Where those are the same, the fields that differ tell them apart. */
export function deedsOf(recorded: Event | undefined, derived: Event | undefined): string[] {
  if (recorded?.type === 'VisitStarted' && !derived) return [deedOf(recorded), `not start ${label(recorded)}`];
  const isAlike = deedOf(recorded) === deedOf(derived);
  const paths = isAlike ? differencesOf(recorded, derived) : [];
  return [recorded, derived].map((event) => {
    const details = paths.map((path) => `${path.join('.')} ${valueAt(event, path)}`);
    return deedOf(event).replace(/\.$/, '') + (isAlike ? `, with ${list(details)}` : '');
  });
}
