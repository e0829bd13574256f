import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CoreV1Event } from '@kubernetes/client-node';
import { RUNS } from '../../api/kinds.ts';
import { API_VERSION, LABELS } from '../../api/names.ts';
import { isFinished, type Run } from '../../api/run.ts';
import type { WorkflowSpec } from '../../api/workflow.ts';
import { hasCode, messageOf } from '../../controller/errors.ts';
import { CLAIMS, EVENTS, type Kind, PODS, pathOf } from '../../controller/kinds.ts';
import type { Access } from '../cluster/index.ts';
import { warn } from '../terminal.ts';
import { metadataOf } from './observe.ts';
import { lacksHandler, lacksImage, PROBE_PREFIX, type Probe } from './probes.ts';

const POLL_MS = 400;
const REMOVAL_MS = 45_000;
/** If this process is killed, the operator ends and deletes its Runs by these. */
const ABANDONED_SECS = 30;

/** Runs probes as the kubeconfig's user, and deletes each once it has shown what it can. */
export class Prober {
  readonly #access: Access;
  readonly #timeoutSecs: number;
  readonly #signal: AbortSignal;
  readonly #removals: Array<Promise<void>> = [];

  constructor(access: Access, timeoutSecs: number, signal: AbortSignal) {
    this.#access = access;
    this.#timeoutSecs = timeoutSecs;
    this.#signal = signal;
  }

  /** Follows the Run until it ends, cannot start, has shown enough, or is out of time. */
  async run(workflow: WorkflowSpec, isEnough: (probe: Probe) => boolean = () => false): Promise<Probe> {
    this.#signal.throwIfAborted();
    // The name is known beforehand, so that even a Run whose creation got no answer is deleted.
    const name = PROBE_PREFIX + randomBytes(4).toString('hex');
    const creation = this.#access.cluster.createRun(this.#manifest(name, workflow));
    const probe = creation.then(
      (run) => this.#follow(run, isEnough),
      (error): Probe => ({ refusal: messageOf(error), calls: [] }),
    );
    const interrupted = new Promise((resolve) => this.#signal.addEventListener('abort', resolve));
    this.#removals.push(
      Promise.allSettled([creation, Promise.race([probe, interrupted])]).then(() => this.#remove(name)),
    );
    return probe;
  }

  /** Resolves when every Run is gone, with its Pod and claim. */
  async cleanedUp(): Promise<void> {
    await Promise.all(this.#removals);
  }

  #manifest(name: string, workflow: WorkflowSpec) {
    const limits = { timeoutSecs: this.#timeoutSecs + ABANDONED_SECS, defaults: { graceSecs: 1 } };
    return {
      apiVersion: API_VERSION,
      kind: 'Run',
      metadata: { name, namespace: this.#access.cluster.namespace },
      spec: {
        workflow: { description: 'A probe of sluice doctor', ...workflow, ...limits },
        ttlSecsAfterFinished: ABANDONED_SECS,
      },
    };
  }

  async #follow(run: Run, isEnough: (probe: Probe) => boolean): Promise<Probe> {
    const deadline = Date.now() + this.#timeoutSecs * 1000;
    for (let probe: Probe = { calls: [] }; ; ) {
      await sleep(POLL_MS, undefined, { signal: this.#signal });
      probe = await this.#look(run, probe);
      if (isFinished(probe.status?.phase) || lacksHandler(probe) || lacksImage(probe) || isEnough(probe)) return probe;
      if (Date.now() >= deadline) return { ...probe, timedOutSecs: this.#timeoutSecs };
    }
  }

  /** What cannot be read now stays as it was. The record and the Events only add to the status. */
  async #look({ metadata: { name, uid } }: Run, earlier: Probe): Promise<Probe> {
    const { cluster, records } = this.#access;
    const nothing = () => undefined;
    const run = await cluster.run(name).catch(nothing);
    const [events, warnings] = await Promise.all([
      records.events(uid).catch(nothing),
      this.#warnings(name).catch(nothing),
    ]);
    const pod = events?.findLast((event) => event.type === 'PodChanged');
    const about = (kind: string) => warnings?.findLast((event) => event.involvedObject.kind === kind)?.message;
    return {
      ...earlier,
      status: run?.status ?? earlier.status,
      ...(warnings && { podWarning: about('Pod'), claimWarning: about('PersistentVolumeClaim') }),
      ...(events && {
        startError: pod?.state === 'StartError' ? pod.message : undefined,
        calls: events.flatMap((event) => (event.type === 'ModelCalled' ? event.status : [])),
      }),
    };
  }

  /** The names of a Run's Pods and claims begin with its own. */
  async #warnings(run: string): Promise<CoreV1Event[]> {
    const { cluster } = this.#access;
    const selection = { namespace: cluster.namespace, fieldSelector: 'type=Warning' };
    const { items } = await cluster.call((client) => client.list<CoreV1Event>(EVENTS, selection));
    return items.filter(({ involvedObject }) => involvedObject.name?.startsWith(`${run}-`));
  }

  /** A Run does not wait for its Pods and claims to go. */
  async #isLeft(name: string): Promise<boolean> {
    const { cluster } = this.#access;
    const owned = (kind: Kind) =>
      cluster.call((client) => metadataOf(client, kind, { [LABELS.run]: name }, cluster.namespace));
    const [run, ...others] = await Promise.all([cluster.run(name), owned(PODS), owned(CLAIMS)]);
    return run !== undefined || others.flat().length > 0;
  }

  async #remove(name: string): Promise<void> {
    const { cluster } = this.#access;
    const path = pathOf(RUNS, { namespace: cluster.namespace, name });
    const deadline = Date.now() + REMOVAL_MS;
    try {
      await cluster.call((client) => client.request('DELETE', path, { body: { propagationPolicy: 'Foreground' } }));
      while (await this.#isLeft(name)) {
        if (Date.now() > deadline) return warn(`The cluster is still deleting the Run "${name}", or its Pod or claim.`);
        await sleep(POLL_MS);
      }
    } catch (error) {
      if (!hasCode(error, 404)) warn(`Cannot delete the Run "${name}". ${messageOf(error)}`);
    }
  }
}
