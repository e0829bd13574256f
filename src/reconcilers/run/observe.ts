import { optionsOf } from '../../api/step.ts';
import { jobOf } from '../../engine/jobs.ts';
import type { RunState } from '../../engine/state.ts';
import type { AnnotatedStep } from '../../identity/index.ts';
import type { Fact } from '../../protocol/events.ts';
import { graceOf, timeoutOf } from './commands.ts';
import { endOfAttempt } from './endings.ts';
import type { Scene } from './scene.ts';
import { boundJobs } from './standings.ts';

export function podChanges(state: RunState, { pods }: Scene): Fact[] {
  return [...state.workers].flatMap(([worker, known]): Fact[] => {
    const pod = pods.get(worker);
    const { step } = known;
    if (!pod) return [{ type: 'PodRemoved', worker, step }];
    if (pod.state === known.state) return [];
    return [{ type: 'PodChanged', worker, step, state: pod.state, message: pod.message, node: pod.node }];
  });
}

export const endedAttempts = (state: RunState, scene: Scene): Fact[] =>
  [...boundJobs(state)].flatMap(([worker, job]) =>
    endOfAttempt(job, worker, { timeoutSecs: timeoutOf(state, job), graceSecs: graceOf(state, job) }, scene),
  );

/** The runners that outlived their attempts, and have now said that they stopped. */
export const stoppedWorkers = ({ live }: RunState, { lines }: Scene): Fact[] =>
  [...live]
    .filter(([worker, { orphanedAt }]) => orphanedAt !== undefined && lines.get(worker)?.report)
    .map(([worker, { job }]) => ({ type: 'WorkerStopped', worker, step: job.step }));

/** How many of one agent's capsule calls run at once. The others wait with their requests open. */
const CALLS_AT_ONCE = 4;

export function toolCalls(state: RunState, { lines }: Scene): Fact[] {
  return [...boundJobs(state)].flatMap(([worker, job]): Fact[] => {
    if (!job.inputs.agent || job.stage || job.stopping) return [];
    const { count = 0, results = new Map() } = job.calls ?? {};
    const asked = [...(lines.get(worker)?.requests ?? [])].flatMap(({ tool }) =>
      tool && tool.process === job.binding?.process ? tool : [],
    );
    const fresh = [...new Map(asked.map((call) => [call.id, call])).values()].filter(({ id }) => !results.has(id));
    const room = CALLS_AT_ONCE - [...results.values()].filter((result) => !result).length;
    return fresh.slice(0, room).map(({ id, tool, arguments: given }, at) => ({
      type: 'ToolCalled',
      ...jobOf(job),
      call: count + at + 1,
      id,
      tool,
      arguments: given,
    }));
  });
}

/** The signed answers that are for the very visit that is asking. */
export function gateAnswers(state: RunState, annotated: AnnotatedStep[]): Fact[] {
  return annotated.flatMap(({ step, answer }): Fact[] => {
    const job = state.jobs.get(step);
    const gate = job?.phase === 'Asking' && job.visit === answer?.visit && state.graph.node(step).step.gate;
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
