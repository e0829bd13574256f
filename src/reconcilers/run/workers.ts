import { LEASE_FINALIZER } from '../../api/names.ts';
import { PODS } from '../../controller/kinds.ts';
import { poolOf, roleOf } from '../../engine/jobs.ts';
import type { Want } from '../../engine/lookahead.ts';
import type { Job, RunState } from '../../engine/state.ts';
import { signedName } from '../../identity/workers.ts';
import { podName, stepPod } from '../../pods/index.ts';
import type { Fact } from '../../protocol/events.ts';
import { REST_MS } from '../../protocol/runner.ts';
import type { Context } from '../context.ts';
import { patchIfUnchanged } from '../status.ts';
import { prepare, unlessItExists } from './prepare.ts';
import { factsOfRefusal } from './refusals.ts';
import type { Scene, SeenPod } from './scene.ts';
import { stamped } from './stamp.ts';
import { boundJobs } from './standings.ts';

interface Order extends Want {
  /** The attempt that needs it. Without one, it is an early Pod. */
  job?: Job;
}

async function createPod(context: Context, state: RunState, { step, role }: Want, name: string): Promise<void> {
  const { client, installation, keys, operatorUrl } = context;
  const { run, pinned } = state.start;
  const pod = signedName({ run, worker: name }, keys);
  const channel = { url: operatorUrl, serverName: keys.serverName, ca: keys.ca, pod };
  await prepare(context, state);
  await client
    .create(PODS, stamped(stepPod({ run, pinned, step, role, name, installation, channel }), state.seq))
    .catch(unlessItExists);
}

/** Names are derived, so a Pod that was created but never recorded is adopted. */
async function fillPool(context: Context, state: RunState, scene: Scene, orders: Order[], onRefused: () => void) {
  const facts: Fact[] = [];
  let created = 0;
  for (const { step, role, job } of orders) {
    const pool = poolOf(step, role);
    const worker = podName(state.start.run, pool, (state.workerCounts.get(pool) ?? 0) + created + 1);
    try {
      if (!scene.pods.has(worker)) await createPod(context, state, { step, role }, worker);
      created += 1;
      facts.push({ type: 'PodCreated', worker, step, role, ...(!job && { early: true }) });
    } catch (error) {
      if (job) facts.push(...factsOfRefusal(job, error));
      else onRefused();
    }
  }
  return facts;
}

/** The Pods to create in one pass. */
export interface Orders {
  due: Job[];
  early: Want[];
}

/** Creates the Pods of the due attempts and then, unless one of those was refused, the early ones. */
export async function createWorkers(
  context: Context,
  state: RunState,
  scene: Scene,
  { due: lacking, early }: Orders,
  onRefused: () => void,
): Promise<Fact[]> {
  const poolsOf = (orders: Order[]) => Map.groupBy(orders, ({ step, role }) => poolOf(step, role));
  const fill = async (pools: Iterable<Order[]>) =>
    (await Promise.all(Array.from(pools, (orders) => fillPool(context, state, scene, orders, onRefused)))).flat();
  const due = poolsOf(lacking.map((job) => ({ step: job.step, role: roleOf(job), job })));
  const facts = await fill(due.values());
  if (facts.filter(({ type }) => type === 'PodCreated').length < lacking.length) return facts;
  return [...facts, ...(await fill([...poolsOf(early)].flatMap(([pool, orders]) => (due.has(pool) ? [] : [orders]))))];
}

/** How long a runner gets to exit by itself after its report. */
const EXIT_MS = REST_MS + 2000;

/** Deleting a Pod that is about to end anyway makes the kubelet do twice the work. */
function isExiting(name: string, pod: SeenPod, { lines, now }: Scene): boolean {
  const line = lines.get(name);
  return line?.report !== undefined && pod.state !== 'Ended' && now < line.heardAt + EXIT_MS;
}

/** The Pods that no attempt has, or will have, a use for. `created` are those that are not recorded yet. */
export function spareWorkers(state: RunState, scene: Scene, created: Fact[]): SeenPod[] {
  const needed = new Set([
    ...boundJobs(state).keys(),
    ...created.flatMap((fact) => (fact.type === 'PodCreated' ? fact.worker : [])),
  ]);
  const isSpare = (name: string) => !needed.has(name) && (state.workers.get(name)?.used ?? true);
  return [...scene.pods].filter(([name, pod]) => isSpare(name) && !isExiting(name, pod, scene)).map(([, pod]) => pod);
}

/** A Pod that may still be running a command keeps its finalizer, so that the kubelet's word on it is not lost. */
export async function removeWorker({ client }: Context, { metadata }: SeenPod, isLive: boolean): Promise<void> {
  const at = metadata.finalizers?.indexOf(LEASE_FINALIZER) ?? -1;
  if (at >= 0 && !isLive) {
    const path = `/metadata/finalizers/${at}`;
    await patchIfUnchanged(client, PODS, metadata, [
      { op: 'test', path, value: LEASE_FINALIZER },
      { op: 'remove', path },
    ]);
  }
  if (!metadata.deletionTimestamp) await client.delete(PODS, metadata);
}
