import { constants } from 'node:os';
import type { V1ContainerStateTerminated, V1ContainerStatus, V1Pod } from '@kubernetes/client-node';
import { STEP_CONTAINER } from './containers.ts';

export interface PodView {
  state: 'Unscheduled' | 'Starting' | 'StartError' | 'Running' | 'Terminating' | 'Ended';
  reason?: string;
  message?: string;
  node?: string;
  /** A StartError that cannot heal. */
  hopeless?: boolean;
  /** Why the cluster takes the Pod away, if it does. */
  removal?: string;
  /** Its container has ended but its phase has not. The kubelet tells of an eviction only with the phase. */
  isPhaseBehind?: boolean;
  oomKilled: boolean;
  /** Whether the runner's container started. */
  everRan: boolean;
}

type State = Pick<PodView, 'state' | 'reason' | 'message' | 'hopeless' | 'isPhaseBehind'>;

const ORDINARY_WAITS = ['ContainerCreating', 'PodInitializing'];
const HOPELESS_WAITS = ['InvalidImageName', 'ErrImageNeverPull'];

const PASSING_TROUBLE = /^Trying the operator /;

const statusesOf = ({ status }: V1Pod): V1ContainerStatus[] => [
  ...(status?.initContainerStatuses ?? []),
  ...(status?.containerStatuses ?? []),
];

const stepOf = (pod: V1Pod) => statusesOf(pod).find(({ name }) => name === STEP_CONTAINER);

const conditionOf = (pod: V1Pod, type: string, status: string) =>
  pod.status?.conditions?.find((condition) => condition.type === type && condition.status === status);

/** Why the cluster took the Pod away: eviction, preemption or the kubelet's refusal. */
function disruption(pod: V1Pod): Pick<State, 'reason' | 'message'> | undefined {
  const cause = pod.status?.reason ? pod.status : conditionOf(pod, 'DisruptionTarget', 'True');
  return cause && { reason: cause.reason, message: cause.message };
}

function removalOf(pod: V1Pod): string | undefined {
  const cause = disruption(pod);
  if (cause) return cause.message?.trim() || `The cluster gave the reason ${cause.reason}.`;
  return pod.metadata?.deletionTimestamp ? 'It was deleted.' : undefined;
}

/** The kubelet's `message` is the end of the container's log, which may be about troubles that have passed. */
function describeEnd(name: string, { exitCode, message = '', reason }: V1ContainerStateTerminated): string {
  const isOwnEnd = reason === 'Error';
  const signal = Object.entries(constants.signals).find(([, number]) => isOwnEnd && 128 + number === exitCode)?.[0];
  const lines = signal === 'SIGKILL' ? [] : message.split('\n').filter((line) => !PASSING_TROUBLE.test(line));
  const detail = lines.join('\n').trim();
  const how = signal ? `was killed by ${signal}` : `ended with code ${exitCode}`;
  return `Container "${name}" ${how}${detail ? `: ${detail}` : '.'}`;
}

/** A container's end shows before the Pod's phase does. */
function ended(pod: V1Pod): State | undefined {
  const last = statusesOf(pod).find(
    ({ name, state }) => state?.terminated && (name === STEP_CONTAINER || state.terminated.exitCode !== 0),
  );
  const end = last?.state?.terminated;
  const phase = pod.status?.phase;
  const isPhaseBehind = phase !== 'Failed' && phase !== 'Succeeded';
  if (!end && isPhaseBehind) return undefined;
  const message = end ? describeEnd(last.name, end) : 'The Pod ended.';
  return { state: 'Ended', reason: end?.reason ?? phase, message, isPhaseBehind, ...disruption(pod) };
}

function startError(pod: V1Pod): State | undefined {
  for (const { image, state } of statusesOf(pod)) {
    const { reason, message = reason } = state?.waiting ?? {};
    if (!reason || ORDINARY_WAITS.includes(reason)) continue;
    const subject = /Image|Registry|Signature/.test(reason) ? `Image ${JSON.stringify(image)}: ` : '';
    return { state: 'StartError', reason, message: `${subject}${message}`, hopeless: HOPELESS_WAITS.includes(reason) };
  }
  return undefined;
}

function live(pod: V1Pod): State {
  if (pod.metadata?.deletionTimestamp) {
    return { state: 'Terminating', reason: 'Deleted', message: 'The Pod was deleted.', ...disruption(pod) };
  }
  if (stepOf(pod)?.state?.running) return { state: 'Running' };
  if (pod.spec?.nodeName) return startError(pod) ?? { state: 'Starting' };
  const refusal = conditionOf(pod, 'PodScheduled', 'False');
  return { state: 'Unscheduled', reason: refusal?.reason, message: refusal?.message };
}

function everRan(step: V1ContainerStatus | undefined): boolean {
  if (step?.state?.running) return true;
  const end = step?.state?.terminated;
  if (!end || end.reason === 'StartError' || end.reason === 'ContainerCannotRun') return false;
  // For a container that it cannot find, the kubelet makes up a state, and a last state too if it had been running.
  return end.reason !== 'ContainerStatusUnknown' || step.lastState?.terminated !== undefined;
}

export function observePod(pod: V1Pod): PodView {
  return {
    ...(ended(pod) ?? live(pod)),
    node: pod.spec?.nodeName,
    removal: removalOf(pod),
    oomKilled: statusesOf(pod).some(({ state }) => state?.terminated?.reason === 'OOMKilled'),
    everRan: everRan(stepOf(pod)),
  };
}
