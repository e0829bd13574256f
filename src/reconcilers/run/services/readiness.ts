import type { V1ContainerStatus, V1Pod } from '@kubernetes/client-node';
import { STEP_CONTAINER } from '../../../pods/containers.ts';
import { serviceContainer } from '../../../pods/services.ts';
import { startErrorOf } from '../../../pods/start-errors.ts';
import { type Awaited, SERVICES_ENV } from '../../../protocol/services.ts';
import type { Observation } from '../observation/index.ts';

export interface Failure {
  service: Awaited;
  message: string;
  /** Whether it ran at all. */
  hasLog: boolean;
}

export interface Readiness {
  /** As far as the kubelet knows. The runner asks for no command before the ports answer. */
  isReady: boolean;
  failure?: Failure;
}

type Moment = Pick<Observation, 'now' | 'listeningSince' | 'settings'> & {
  /** As the runner last told. */
  silentPorts?: number[];
};

function awaitedIn({ spec }: V1Pod): Awaited[] {
  const step = spec?.containers?.find(({ name }) => name === STEP_CONTAINER);
  return JSON.parse(step?.env?.find(({ name }) => name === SERVICES_ENV)?.value ?? '[]');
}

function faultOf({ port, timeoutSecs }: Awaited, status: V1ContainerStatus, pod: V1Pod, moment: Moment) {
  const { now, listeningSince, settings, silentPorts = [] } = moment;
  const hasLasted = (since: Date | undefined, secs: number) =>
    since !== undefined && now >= Math.max(Date.parse(String(since)), listeningSince) + secs * 1000;
  const isOverdue = hasLasted(pod.status?.startTime, settings.startDeadlineSecs);
  const { terminated, running } = status.state ?? {};
  if (terminated?.reason === 'OOMKilled') return 'went past its memory limit before the step began.';
  if (terminated?.reason === 'StartError') return `could not start. ${terminated.message ?? ''}`.trim();
  if (terminated) return `ended with code ${terminated.exitCode} before the step began.`;
  if (!running) {
    const { healing, message } = startErrorOf(status) ?? {};
    const isLasting = healing === 'unlikely' && hasLasted(pod.status?.startTime, settings.startErrorGraceSecs);
    return healing && (healing === 'never' || isLasting || isOverdue) ? `could not start. ${message}` : undefined;
  }
  if (!isOverdue && !hasLasted(running.startedAt, timeoutSecs)) return undefined;
  const within = isOverdue ? "within the installer's start deadline" : `within its ready.timeoutSecs of ${timeoutSecs}`;
  if (port && silentPorts.includes(port)) return `took no connection on port ${port} ${within}.`;
  return status.started ? undefined : `did not pass its ready.command ${within}.`;
}

/** How a Pod's services are doing before its command has started. Undefined if it has none. */
export function readinessOf(pod: V1Pod, moment: Moment): Readiness | undefined {
  const all = awaitedIn(pod).map((service) => ({
    service,
    status: pod.status?.containerStatuses?.find(({ name }) => name === serviceContainer(service.name)),
  }));
  if (all.length === 0) return undefined;
  const [failure] = all.flatMap(({ service, status }) => {
    const fault = status && faultOf(service, status, pod, moment);
    return fault ? { service, message: `The service "${service.name}" ${fault}`, hasLog: !status.state?.waiting } : [];
  });
  return { isReady: all.every(({ status }) => status?.state?.running && status.started), failure };
}
