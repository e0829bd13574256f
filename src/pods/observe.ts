import { constants } from 'node:os';
import type { V1ContainerStateTerminated, V1ContainerStatus, V1Pod } from '@kubernetes/client-node';
import { INSTALL_CONTAINER, STEP_CONTAINER } from './containers.ts';
import { type Healing, startErrorOf } from './start-errors.ts';

export interface PodView {
  state: 'Unscheduled' | 'Starting' | 'StartError' | 'Running' | 'Terminating' | 'Ended';
  reason?: string;
  message?: string;
  node?: string;
  /** For a StartError. */
  healing?: Healing;
  /** Why the cluster takes the Pod away, if it does. */
  removal?: string;
  /** Its container has ended but its phase has not. The kubelet tells of an eviction only with the phase. */
  isPhaseBehind?: boolean;
  oomKilled: boolean;
  /** Whether the runner's container started. */
  everRan: boolean;
}

type State = Pick<PodView, 'state' | 'reason' | 'message' | 'healing' | 'isPhaseBehind'>;

const PASSING_TROUBLE = /^Trying the operator /;

const statusesOf = ({ status }: V1Pod): V1ContainerStatus[] => [
  ...(status?.initContainerStatuses ?? []),
  ...(status?.containerStatuses ?? []),
];

/** Other containers are injected, such as a service mesh's proxy. They may stop and restart while the step runs. */
const isOwn = ({ name }: V1ContainerStatus) => name === STEP_CONTAINER || name === INSTALL_CONTAINER;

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

/** Older versions of gVisor report a kill for memory as a plain error, with one of these codes. */
function mayBeOutOfMemory(pod: V1Pod, { reason, exitCode }: V1ContainerStateTerminated): boolean {
  const limits = pod.spec?.containers?.find(({ name }) => name === STEP_CONTAINER)?.resources?.limits;
  return reason === 'Error' && (exitCode === 128 || (exitCode === 137 && limits?.memory !== undefined));
}

const MEMORY_HINT = ' It may have gone past its memory limit, which older versions of gVisor report in this way.';

/** A container's end shows before the Pod's phase does. */
function ended(pod: V1Pod): State | undefined {
  const phase = pod.status?.phase;
  const isPhaseBehind = phase !== 'Failed' && phase !== 'Succeeded';
  const ends = statusesOf(pod).filter(
    ({ name, state }) => state?.terminated && (name === STEP_CONTAINER || state.terminated.exitCode !== 0),
  );
  const last = ends.find(isOwn) ?? (isPhaseBehind ? undefined : ends[0]);
  const end = last?.state?.terminated;
  if (!end && isPhaseBehind) return undefined;
  const message = end
    ? describeEnd(last.name, end) + (mayBeOutOfMemory(pod, end) ? MEMORY_HINT : '')
    : 'The Pod ended.';
  return { state: 'Ended', reason: end?.reason ?? phase, message, isPhaseBehind, ...disruption(pod) };
}

/** Any init container holds the step's own back, whoever added it. */
function startError(pod: V1Pod): State | undefined {
  const before = [
    ...(pod.status?.initContainerStatuses ?? []),
    ...(pod.status?.containerStatuses?.filter(isOwn) ?? []),
  ];
  const error = before.map(startErrorOf).find(Boolean);
  return error && { state: 'StartError', ...error };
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
    oomKilled: statusesOf(pod).some((it) => isOwn(it) && it.state?.terminated?.reason === 'OOMKilled'),
    everRan: everRan(stepOf(pod)),
  };
}
