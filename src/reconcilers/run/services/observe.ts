import { messageOf } from '../../../controller/errors.ts';
import { PODS, pathOf } from '../../../controller/kinds.ts';
import type { RunState } from '../../../engine/state.ts';
import { serviceContainer } from '../../../pods/services.ts';
import type { Context } from '../../context.ts';
import type { Pod } from '../caches/keys.ts';
import type { Observation } from '../observation/index.ts';
import { type Failure, readinessOf } from './readiness.ts';

const LOG_LINES = 30;
const LOG_BYTES = 64 * 1024;
/** It becomes part of a result's message. */
const LOG_CHARS = 2000;

const WITHHELD =
  'Its log is not shown, because Sluice cannot mask its Secrets. Set `mask: false` on the step to see it.';

async function logOf({ client }: Context, { metadata }: Pod, { service }: Failure): Promise<string> {
  if (service.isLogSecret) return WITHHELD;
  const query = `container=${serviceContainer(service.name)}&tailLines=${LOG_LINES}&limitBytes=${LOG_BYTES}`;
  try {
    const log = (
      await client.request<string>('GET', `${pathOf(PODS, metadata)}/log?${query}`, { asText: true })
    ).trim();
    return log ? `Its log ends:\n${log.slice(-LOG_CHARS).toWellFormed()}` : 'Its log is empty.';
  } catch (error) {
    return `Its log could not be read: ${messageOf(error)}`;
  }
}

/** Adds to each Pod that is yet to get its command how its services are doing. */
export async function seeServices(context: Context, state: RunState, pods: Pod[], observation: Observation) {
  for (const pod of pods) {
    const { name } = pod.metadata;
    const seen = observation.pods.get(name);
    // A Pod that is going takes its services with it, through no fault of theirs.
    if (!seen || seen.state === 'Ended' || state.workers.get(name)?.used) continue;
    const readiness = readinessOf(pod, { ...observation, silentPorts: observation.connections.get(name)?.silentPorts });
    if (!readiness) continue;
    const { isReady, failure } = readiness;
    const isToBlame = failure && !seen.removal;
    const log = isToBlame && failure.hasLog ? ` ${await logOf(context, pod, failure)}` : '';
    seen.services = { isReady, ...(isToBlame && { failure: failure.message + log }) };
  }
}
