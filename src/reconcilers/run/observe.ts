import { MOUNT_CHECK } from '../../api/names.ts';
import type { Run } from '../../api/run.ts';
import { optionsOf } from '../../api/step.ts';
import { graceOf } from '../../engine/grace.ts';
import type { RunState } from '../../engine/state.ts';
import { taskOf } from '../../engine/tasks.ts';
import type { AnnotatedStep } from '../../identity/index.ts';
import type { Fact } from '../../protocol/events.ts';
import type { Context } from '../context.ts';
import { endedChildren } from './children/endings.ts';
import type { Journal } from './journal.ts';
import type { Observation } from './observation/index.ts';
import { endOfAttempt } from './pods/endings.ts';
import { boundTasks } from './runners/assignments.ts';
import { timeoutOf } from './runners/commands.ts';
import { withConnections } from './runners/connections.ts';
import { failedServers, serverFacts, targetOf } from './runners/mcp.ts';
import { maySpend, modelCalls, refusedPairs } from './runners/models.ts';
import { mayWaitForProvider, providerWaits } from './runners/provider-waits.ts';
import { newSpirals, withSpiral } from './runners/spirals.ts';

/** What a pass begins with. */
export interface Observed {
  journal: Journal;
  observation: Observation;
  /** Undefined once it is deleted. */
  run: Run | undefined;
  annotated: AnnotatedStep[];
}

/** Turns what has happened since the last pass into facts. The journal has the engine decide what follows from each. */
export async function observe(context: Context, observed: Observed): Promise<void> {
  const { journal } = observed;
  const refuse = () => {
    const refused = refusedPairs(journal.state, context.installation.agents);
    return refused.length > 0 ? refused : failedServers(journal.state);
  };
  for (let hasMore = true; hasMore; ) hasMore = await observeBatch(context, observed);
  for (let refused = refuse(); refused.length > 0; refused = refuse()) await journal.take(refused);
}

/** Returns whether some facts had to be left for another batch. */
async function observeBatch(context: Context, { journal, observation, run, annotated }: Observed): Promise<boolean> {
  const { state } = journal;
  const ended = await Promise.all(
    endedAttempts(state, observation).map(async (fact) =>
      withConnections(context, state, await explained(context, state.start.run.uid, fact)),
    ),
  );
  // Read after the reports, so that no attempt ends before its spending and its spirals are known.
  const [calls, spirals] = await Promise.all([
    maySpend(state) ? context.record.calls.ofRun(state.start.run.uid, state.spending.calls) : [],
    newSpirals(context.record.spirals, state),
  ]);
  const answering = mayWaitForProvider(state, calls) ? await context.record.calls.answering(state.start.run.uid) : [];
  const wish = run ? (run.spec?.cancel ? 'Cancelled' : undefined) : 'Deleted';
  const work = [
    ...toolCalls(state, observation),
    ...serverMessages(state, observation),
    ...spirals.map((spiral): Fact => ({ type: 'SpiralDetected', ...spiral })),
    ...ended.map((fact) => withSpiral(state, spirals, fact)),
    ...stoppedWorkers(state, observation),
    ...endedChildren(state, observation),
  ];
  const taken = forOneBatch(work);
  await journal.take([
    ...podChanges(state, observation),
    ...modelCalls(state, calls),
    ...providerWaits(state, calls, answering),
    ...taken,
    ...gateAnswers(state, annotated),
    ...stopRequest(state, wish),
  ]);
  return taken.length < work.length;
}

/** Sluice's own scripts say on stderr what went wrong, and that becomes the result's message. */
async function explained({ record }: Context, uid: string, fact: Fact): Promise<Fact> {
  if (fact.type !== 'AttemptEnded' || fact.result.reason || fact.result.exitCode === 0) return fact;
  if (fact.step !== MOUNT_CHECK && fact.stage !== 'checkout') return fact;
  const message = await record.logs.text(uid, fact.result.worker ?? '', 'stderr', 64 * 1024);
  const reason = fact.stage ? 'CheckoutFailed' : '';
  return { ...fact, result: { ...fact.result, reason, message: message?.trim() || undefined } };
}

/** How much of the facts that carry users' data are taken at once. They are stored in one document, with all that follows. */
const BATCH_CHARS = 512 * 1024;

/** As many as fit, and at least one. */
function forOneBatch(facts: Fact[]): Fact[] {
  let chars = 0;
  const end = facts.findIndex((fact, at) => {
    chars += JSON.stringify(fact).length;
    return at > 0 && chars > BATCH_CHARS;
  });
  return end < 0 ? facts : facts.slice(0, end);
}

export function podChanges(state: RunState, { pods }: Observation): Fact[] {
  return [...state.workers].flatMap(([worker, known]): Fact[] => {
    const pod = pods.get(worker);
    const { step } = known;
    if (!pod) return [{ type: 'PodRemoved', worker, step }];
    if (pod.state === known.state) return [];
    return [{ type: 'PodChanged', worker, step, state: pod.state, message: pod.message, node: pod.node }];
  });
}

export const endedAttempts = (state: RunState, observation: Observation): Fact[] =>
  [...boundTasks(state)].flatMap(([worker, task]) =>
    endOfAttempt(task, worker, { timeoutSecs: timeoutOf(state, task), graceSecs: graceOf(state, task) }, observation),
  );

/** The runners that outlived their attempts, and have now said that they stopped. */
export const stoppedWorkers = ({ live }: RunState, { connections }: Observation): Fact[] =>
  [...live]
    .filter(([worker, { orphanedAt }]) => orphanedAt !== undefined && connections.get(worker)?.report)
    .map(([worker, { task }]) => ({ type: 'WorkerStopped', worker, step: task.step }));

/** How many of one agent's calls run at once. The others wait with their requests open. */
const CALLS_AT_ONCE = 4;

export function toolCalls(state: RunState, { connections }: Observation): Fact[] {
  return [...boundTasks(state)].flatMap(([worker, task]): Fact[] => {
    if (!task.inputs.agent || task.stage || task.stopping) return [];
    const { count = 0, results = new Map() } = task.calls ?? {};
    const asked = [...(connections.get(worker)?.requests ?? [])].flatMap(({ tool }) =>
      tool && tool.process === task.binding?.process ? tool : [],
    );
    const fresh = [...new Map(asked.map((call) => [call.id, call])).values()].filter(({ id }) => !results.has(id));
    const free = CALLS_AT_ONCE - [...results.values()].filter((result) => !result).length;
    return fresh.slice(0, free).map(({ id, tool, arguments: given, real }, at) => {
      const call = count + at + 1;
      const mcp = targetOf(state, task, call, tool);
      return {
        type: 'ToolCalled',
        ...taskOf(task),
        call,
        id,
        tool,
        arguments: given,
        ...(real && { real }),
        ...(mcp && { mcp }),
      };
    });
  });
}

const serverMessages = (state: RunState, { connections }: Observation): Fact[] =>
  [...boundTasks(state)].flatMap(([worker, task]) =>
    serverFacts(
      state,
      task,
      [...(connections.get(worker)?.requests ?? [])].flatMap(({ mcp }) => mcp ?? []),
    ),
  );

/** The signed answers that are for the very visit that is asking. */
export function gateAnswers(state: RunState, annotated: AnnotatedStep[]): Fact[] {
  return annotated.flatMap(({ step, answer }): Fact[] => {
    const task = state.tasks.get(step);
    const gate = task?.phase === 'Asking' && task.visit === answer?.visit && state.graph.node(step).step.gate;
    const option = gate ? optionsOf(gate).find((it) => it.name === answer.option) : undefined;
    if (!answer || !option) return [];
    const input = { acknowledged: !option.rejects, option: option.name, comment: answer.comment, by: answer.by };
    return [{ type: 'GateAnswered', step, visit: answer.visit, input }];
  });
}

export function stopRequest(state: RunState, wish: 'Cancelled' | 'Deleted' | undefined): Fact[] {
  const isNews = wish && !state.ending && state.stopRequest !== wish && state.stopRequest !== 'Deleted';
  return isNews ? [{ type: 'StopRequested', reason: wish }] : [];
}
