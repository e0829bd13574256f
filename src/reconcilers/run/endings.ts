import { attemptOf } from '../../engine/jobs.ts';
import type { Job } from '../../engine/state.ts';
import type { Ended } from '../../protocol/desk.ts';
import { type Fact, imposed, type Result } from '../../protocol/events.ts';
import type { Command } from '../../protocol/runner.ts';
import type { Scene, SeenPod } from './scene.ts';

const SIGKILLED = 137;
const SIGPIPED = 141;
/** How long the kubelet gets to say why a command or its runner was killed. */
const KILL_VERDICT_MS = 15_000;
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
  return lost(removalOf(pod) ?? (/killed by SIG\w+\.$/.test(message) ? `${message} ${NOT_REMOVED}` : message));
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
function isSilent(worker: string, since: number, graceSecs: number, { lines, listeningSince, now }: Scene): boolean {
  const line = lines.get(worker);
  const lastSign = Math.max(since, listeningSince, line?.heardAt ?? 0);
  return !line?.requests.size && now > lastSign + graceSecs * 1000 + SILENCE_MS;
}

const isOver = (pod: SeenPod | undefined, now: number) =>
  !pod || pod.state === 'Ended' || now >= (pod.deletedBy ?? Infinity);

/** Whether the kubelet may yet say that it evicted the Pod: it signals first, and tells only once the Pod has ended. */
const mayBeEvicted = (pod: SeenPod | undefined) =>
  removalOf(pod) === undefined && (pod?.state !== 'Ended' || pod.isPhaseBehind === true);

/** What becomes of a result that waited for the Pod's status. */
function verdictOn({ result, at }: NonNullable<Job['killed']>, pod: SeenPod | undefined, now: number) {
  const isLate = now >= at + KILL_VERDICT_MS;
  if (result.reason !== 'PodLost') return isOver(pod, now) || isLate ? result : undefined;
  const removal = removalOf(pod);
  if (removal) return { ...result, ...lost(removal) };
  return !mayBeEvicted(pod) || isLate ? result : undefined;
}

function unreported(job: Job, worker: string, { timeoutSecs, graceSecs }: Limits, scene: Scene): Result | undefined {
  const pod = scene.pods.get(worker);
  if (pod?.oomKilled) return outOfMemory();
  if (job.killed) return verdictOn(job.killed, pod, scene.now);
  if (isOver(pod, scene.now)) return job.stopping ? stopped() : vanished(pod);
  if (job.stopping) return isSilent(worker, job.since, graceSecs, scene) ? stopped() : undefined;
  return isSilent(worker, job.since + timeoutSecs * 1000, graceSecs, scene) ? timedOut(timeoutSecs) : undefined;
}

/** How a running attempt has ended, if it has: by its runner's word, or else by its Pod's. */
export function endOfAttempt(job: Job, worker: string, limits: Limits, scene: Scene): Fact[] {
  const report = job.killed ? undefined : scene.lines.get(worker)?.report;
  const pod = scene.pods.get(worker);
  const result = report
    ? {
        ...reported(report, limits.timeoutSecs, pod),
        agent: report.agent,
        workspaceUntouched: report.workspaceUntouched,
      }
    : unreported(job, worker, limits, scene);
  if (!result) return [];
  const awaitsPod = result.reason === 'PodLost' ? mayBeEvicted(pod) : report && result.exitCode === SIGKILLED;
  const type = awaitsPod && !job.killed ? 'AttemptKilled' : 'AttemptEnded';
  const hasStopped = report || job.killed || !pod || pod.state === 'Ended';
  return [{ type, ...attemptOf(job), result: { ...result, worker }, ...(!hasStopped && { lingers: true }) }];
}
