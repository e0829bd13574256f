import type { V1Container, V1PodSpec } from '@kubernetes/client-node';
import type { Installation } from '../api/installation.ts';
import { DEFAULT_READY_SECS, type Service } from '../api/services.ts';
import type { StepSettings } from '../api/workflow.ts';
import { RUNNER_ENV } from '../protocol/runner.ts';
import { AWAIT_NETWORK, type Awaited, SERVICES_ENV } from '../protocol/services.ts';
import { literal } from './environment.ts';
import { resourcesOf } from './resources.ts';
import { RUNNER_COMMAND } from './runner-command.ts';

export const serviceContainer = (name: string): string => `service-${name}`;

const RESTRICTED = { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } };

/** It mounts nothing of the step's. Its root is writable, since images keep their data and sockets all over it. */
function containerOf(service: Service, { steps }: Installation): V1Container {
  const { name, image, command, args, env = {}, runAsUser, ready } = service;
  return {
    name: serviceContainer(name),
    image,
    command: command?.map(literal),
    args: args?.map(literal),
    env: Object.entries(env).map(([name, it]) => ({
      name,
      ...(typeof it === 'string' ? { value: literal(it) } : { valueFrom: it }),
    })),
    resources: resourcesOf(steps.resources, service.resources),
    securityContext: { ...RESTRICTED, runAsUser },
    // Unlike a readiness probe, it ends with its first success. The operator decides when to give up.
    startupProbe: ready?.command && {
      exec: { command: ready.command },
      periodSeconds: 1,
      timeoutSeconds: 10,
      failureThreshold: 2 ** 31 - 1,
    },
  };
}

function awaitedOf({ name, env = {}, ready }: Service, { mask }: StepSettings): Awaited {
  const hasSecret = Object.values(env).some((it) => typeof it !== 'string' && 'secretKeyRef' in it);
  const timeoutSecs = ready?.timeoutSecs ?? DEFAULT_READY_SECS;
  return { name, port: ready?.port, timeoutSecs, ...(hasSecret && mask !== false && { isLogSecret: true }) };
}

/** A service has no runner to hold it back, so an init container does until the Pod's NetworkPolicy is in force. */
function networkWait(step: V1Container, { image }: Installation): V1Container {
  const { url, serverName, ca, pod, proof } = RUNNER_ENV;
  const env = step.env?.filter(({ name }) => [url, serverName, ca, pod, proof].some((it) => it === name));
  const token = env?.find(({ name }) => name === proof)?.value;
  return {
    name: AWAIT_NETWORK,
    image,
    command: [...RUNNER_COMMAND, AWAIT_NETWORK],
    env,
    volumeMounts: step.volumeMounts?.filter(({ mountPath }) => token === `${mountPath}/token`),
    resources: step.resources,
    terminationMessagePolicy: step.terminationMessagePolicy,
    securityContext: { ...RESTRICTED, readOnlyRootFilesystem: true },
  };
}

/** Services are plain containers and not sidecars, so that they start together, and none restarts with its data gone. */
export function withServices(spec: V1PodSpec, settings: StepSettings, installation: Installation): V1PodSpec {
  const { services = [], network } = settings;
  const [step] = spec.containers;
  if (!step || services.length === 0) return spec;
  const awaited = { name: SERVICES_ENV, value: JSON.stringify(services.map((it) => awaitedOf(it, settings))) };
  return {
    ...spec,
    initContainers: [...(spec.initContainers ?? []), ...(network === 'open' ? [] : [networkWait(step, installation)])],
    containers: [
      { ...step, env: [...(step.env ?? []), awaited] },
      ...services.map((service) => containerOf(service, installation)),
    ],
  };
}
