import { attemptOf } from '../../engine/jobs.ts';
import type { Job } from '../../engine/state.ts';
import type { Ended } from '../../protocol/desk.ts';
import { type Fact, imposed, type Result } from '../../protocol/events.ts';
import type { Scene, SeenPod } from './scene.ts';

const SIGKILLED = 137;
const SIGPIPED = 141;
/** How long the kubelet gets to say why a command was killed. */
const KILL_VERDICT_MS = 15_000;
/** How long a runner may be silent once it should have stopped its command. */
const SILENCE_MS = 30_000;

const CLOSED_PIPE =
  'Exit code 141 is SIGPIPE: a command wrote to a pipe that its reader had closed, as `head` and `grep -q` do. ' +
  'Let the reader take the rest, as in `COMMAND | { head -n 1; cat >/dev/null; }`, ' +
  'or write `{ COMMAND || [ $? = 141 ]; } | head -n 1`.';

const outOfMemory = () => imposed('OOMKilled', 'The step went past its memory limit.');
const timedOut = (secs: number) => imposed('TimedOut', `Stopped by the watchdog after ${secs} s.`);
const stopped = () => imposed('Cancelled', 'Stopped with the Run.');
const lost = (pod: SeenPod | undefined) =>
  imposed(
    'PodLost',
    `The Pod was lost while the step ran. ${(pod?.state !== 'Running' && pod?.message) || 'It was deleted.'}`,
  );

function reported({ interruption, exitCode, output, message = '' }: Ended, timeoutSecs: number, pod?: SeenPod): Result {
  const isPipeClosed = exitCode === SIGPIPED;
  if (interruption === undefined)
    return { exitCode, reason: '', output, ...(isPipeClosed && { message: CLOSED_PIPE }) };
  if (interruption === 'TimedOut') return timedOut(timeoutSecs);
  if (interruption === 'Stopped') return stopped();
  if (interruption === 'Terminated') return lost(pod);
  const result = imposed(interruption, message);
  if (interruption === 'CheckFailed')
    return { ...result, exitCode, output, ...(isPipeClosed && { message: `${message} ${CLOSED_PIPE}` }) };
  // The command's own failure tells more than the output that it left unfinished.
  return interruption === 'InvalidOutput' && exitCode !== 0 ? { ...result, exitCode } : result;
}

function isSilent(worker: string, since: number, { lines, listeningSince, now }: Scene): boolean {
  const line = lines.get(worker);
  return !line?.requests.size && now > Math.max(since, listeningSince, line?.heardAt ?? 0) + SILENCE_MS;
}

function unreported(job: Job, worker: string, timeoutSecs: number, scene: Scene): Result | undefined {
  const pod = scene.pods.get(worker);
  const isOver = !pod || pod.state === 'Ended' || scene.now >= (pod.deletedBy ?? Infinity);
  if (pod?.oomKilled) return outOfMemory();
  if (job.killed) return isOver || scene.now >= job.killed.at + KILL_VERDICT_MS ? job.killed.result : undefined;
  if (isOver) return job.stopping ? stopped() : lost(pod);
  if (job.stopping) return isSilent(worker, job.since, scene) ? stopped() : undefined;
  return isSilent(worker, job.since + timeoutSecs * 1000, scene) ? timedOut(timeoutSecs) : undefined;
}

/** How a running attempt has ended, if it has: by its runner's word, or else by its Pod's. */
export function endOfAttempt(job: Job, worker: string, timeoutSecs: number, scene: Scene): Fact[] {
  const report = job.killed ? undefined : scene.lines.get(worker)?.report;
  const pod = scene.pods.get(worker);
  const result = report
    ? { ...reported(report, timeoutSecs, pod), agent: report.agent, workspaceUntouched: report.workspaceUntouched }
    : unreported(job, worker, timeoutSecs, scene);
  if (!result) return [];
  const type = report && result.exitCode === SIGKILLED ? 'AttemptKilled' : 'AttemptEnded';
  const hasStopped = report || job.killed || !pod || pod.state === 'Ended';
  return [{ type, ...attemptOf(job), result: { ...result, worker }, ...(!hasStopped && { lingers: true }) }];
}
