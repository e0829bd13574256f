import type { Task } from '../../../engine/state.ts';
import { attemptOf } from '../../../engine/tasks.ts';
import { harnessOf } from '../../../protocol/conversations.ts';
import type { Fact } from '../../../protocol/events.ts';
import { imposed, type Result } from '../../../protocol/result.ts';
import type { Command } from '../../../protocol/runner.ts';
import type { Ended } from '../../../protocol/runner-hub.ts';
import type { Observation, SeenPod } from '../observation/index.ts';

const SIGKILLED = 137;
const SIGPIPED = 141;
/** How long the kubelet gets to say why a command or its runner was killed. */
const KILL_REASON_MS = 15_000;
/** How long a runner may be silent beyond the grace period of a command that it should stop. */
const SILENCE_MS = 25_000;

type Limits = Pick<Command, 'timeoutSecs' | 'graceSecs'>;

const CLOSED_PIPE =
  'Exit code 141 is SIGPIPE: a command wrote to a pipe that its reader had closed, as `head` and `grep -q` do. ' +
  'Let the reader take the rest, as in `COMMAND | { head -n 1; cat >/dev/null; }`, ' +
  'or write `{ COMMAND || [ $? = 141 ]; } | head -n 1`.';

const outOfMemory = () => imposed('OOMKilled', 'The step went past its memory limit.');
const timedOut = (secs: number) => imposed('TimedOut', `Stopped by the watchdog after ${secs} s.`);
const stopped = () => imposed('Cancelled', 'Stopped with the Run.');

const removalOf = (pod: SeenPod | undefined) => (pod ? pod.removal : 'It was deleted.');
const lost = (cause: string) => imposed('PodLost', `The Pod was lost while the step ran. ${cause}`);
const NOT_REMOVED =
  'The Pod was neither deleted nor evicted, so check whether the script signals its parent or process 1.';
const terminated = (pod: SeenPod | undefined) => lost(removalOf(pod) ?? `Its runner got SIGTERM. ${NOT_REMOVED}`);

function vanished(pod: SeenPod | undefined): Result {
  const { message = '' } = pod ?? {};
  return lost(removalOf(pod) ?? (/killed by SIG\w+\./.test(message) ? `${message} ${NOT_REMOVED}` : message));
}

function reported({ interruption, exitCode, output, message = '' }: Ended, timeoutSecs: number, pod?: SeenPod): Result {
  const isPipeClosed = exitCode === SIGPIPED;
  if (interruption === undefined)
    return { exitCode, reason: '', output, ...(isPipeClosed && { message: CLOSED_PIPE }) };
  if (interruption === 'TimedOut') return timedOut(timeoutSecs);
  if (interruption === 'Stopped') return stopped();
  if (interruption === 'Terminated') return terminated(pod);
  const result = imposed(interruption, message);
  if (interruption === 'CheckFailed')
    return { ...result, exitCode, output, ...(isPipeClosed && { message: `${message} ${CLOSED_PIPE}` }) };
  // The command's own failure tells more than the output that it left unfinished.
  return interruption === 'InvalidOutput' && exitCode !== 0 ? { ...result, exitCode } : result;
}

/** A runner that waits for its command to stop need not call meanwhile. */
function isSilent(
  worker: string,
  since: number,
  graceSecs: number,
  { connections, listeningSince, now }: Observation,
): boolean {
  const connection = connections.get(worker);
  const lastSign = Math.max(since, listeningSince, connection?.heardAt ?? 0);
  return !connection?.requests.size && now > lastSign + graceSecs * 1000 + SILENCE_MS;
}

const isOver = (pod: SeenPod | undefined, now: number) =>
  !pod || pod.state === 'Ended' || now >= (pod.deletedBy ?? Infinity);

/** Whether the kubelet may yet say that it evicted the Pod: it signals first, and tells only once the Pod has ended. */
const mayBeEvicted = (pod: SeenPod | undefined) =>
  removalOf(pod) === undefined && (pod?.state !== 'Ended' || pod.isPhaseBehind === true);

/** What becomes of a result that waited for the Pod's status. */
function endOfKilled({ result, at }: NonNullable<Task['killed']>, pod: SeenPod | undefined, now: number) {
  const isLate = now >= at + KILL_REASON_MS;
  if (result.reason !== 'PodLost') return isOver(pod, now) || isLate ? result : undefined;
  const removal = removalOf(pod);
  if (removal) return { ...result, ...lost(removal) };
  return !mayBeEvicted(pod) || isLate ? result : undefined;
}

function unreported(
  task: Task,
  worker: string,
  { timeoutSecs, graceSecs }: Limits,
  observation: Observation,
): Result | undefined {
  const pod = observation.pods.get(worker);
  if (pod?.oomKilled) return outOfMemory();
  if (task.killed) return endOfKilled(task.killed, pod, observation.now);
  if (isOver(pod, observation.now)) return task.stopping ? stopped() : vanished(pod);
  if (task.stopping) return isSilent(worker, task.since, graceSecs, observation) ? stopped() : undefined;
  return isSilent(worker, task.since + timeoutSecs * 1000, graceSecs, observation) ? timedOut(timeoutSecs) : undefined;
}

/** How a running attempt has ended, if it has: by its runner's word, or else by its Pod's. */
export function endOfAttempt(task: Task, worker: string, limits: Limits, observation: Observation): Fact[] {
  const report = task.killed ? undefined : observation.connections.get(worker)?.report;
  const pod = observation.pods.get(worker);
  const result = report
    ? {
        ...reported(report, limits.timeoutSecs, pod),
        realOutput: report.realOutput,
        agent: report.agent,
        conversations: report.conversation && [{ ...report.conversation, harness: harnessOf(task.pair ?? '') }],
        artifacts: report.artifacts,
        diffs: report.diffs,
        cachedPaths: report.cachedPaths,
        workspaceUntouched: report.workspaceUntouched,
      }
    : unreported(task, worker, limits, observation);
  if (!result) return [];
  const awaitsPod = result.reason === 'PodLost' ? mayBeEvicted(pod) : report && result.exitCode === SIGKILLED;
  const type = awaitsPod && !task.killed ? 'AttemptKilled' : 'AttemptEnded';
  const hasStopped = report || task.killed || !pod || pod.state === 'Ended';
  return [{ type, ...attemptOf(task), result: { ...result, worker }, ...(!hasStopped && { lingers: true }) }];
}
