import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect } from 'vitest';
import { DEFAULT_NAMESPACE } from '../../../src/api/names.ts';
import { type Access, connect, readRun } from '../../../src/cli/cluster/index.ts';
import { LogReader } from '../../../src/cli/logs/stream.ts';
import { PODS } from '../../../src/controller/kinds.ts';
import { parseTaskKey } from '../../../src/views/steps.ts';
import { apply, eventually, kubectl } from './cluster.ts';

const SLUICE = fileURLToPath(new URL('../../../bin/sluice', import.meta.url));

export const resource = (kind, name, spec, metadata = {}) => ({
  apiVersion: 'sluice.dev/v1',
  kind,
  metadata: { name, ...metadata },
  spec,
});

export const claim = (name, accessMode = 'ReadWriteOnce') => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name },
  spec: { accessModes: [accessMode], resources: { requests: { storage: '1Gi' } } },
});

/** The real command line. Its output is kept exactly. */
export const sluice = (namespace: string, args: string[], options = {}) =>
  execa(SLUICE, ['-n', namespace, ...args], { timeout: 400_000, stripFinalNewline: false, ...options });

const accesses = new Map<string, Access>();

/** The command line's own way to the record, without a process or a client for each look. */
function accessTo(namespace: string) {
  if (!accesses.has(namespace)) accesses.set(namespace, connect({ namespace, sluiceNamespace: DEFAULT_NAMESPACE }));
  return accesses.get(namespace);
}

/** What `sluice logs` writes. A process for each look would add minutes to the suite. */
async function readLogs(namespace: string, run: string, step: string) {
  const outputs = await Array.fromAsync(new LogReader(accessTo(namespace), false).step(run, parseTaskKey(step)));
  const textOf = (stream) =>
    String(
      Buffer.concat(
        outputs.flatMap(({ chunk }) => (chunk?.stream === stream ? Buffer.from(chunk.data, 'base64') : [])),
      ),
    );
  return { stdout: textOf('stdout'), stderr: textOf('stderr') };
}

export const stepOf = (status, name) => status.steps.find((step) => step.name === name);

export const phasesOf = (status) => Object.fromEntries(status.steps.map((step) => [step.name, step.phase]));

/** A Run as its submitter sees it, through kubectl and the command line. */
export function runNamed(namespace: string, name: string) {
  const { cluster } = accessTo(namespace);
  const status = async () => (await cluster.run(name)).status;
  async function waitFor(condition: string) {
    await kubectl(['wait', '-n', namespace, `run/${name}`, `--for=${condition}`, '--timeout=390s']).catch(
      async (error) => {
        throw new Error(`${error.message}\nStatus: ${JSON.stringify(await status())}`);
      },
    );
    return status();
  }
  const pods = async () =>
    (await cluster.call((client) => client.list(PODS, { namespace, labelSelector: `sluice.dev/run=${name}` }))).items;
  return {
    name,
    status,
    pods,
    finished: () => waitFor('condition=Finished'),
    /** Waits until a step's `field` has a value. */
    reaches: (step: string, value: string, field = 'phase') =>
      waitFor(`jsonpath={.status.steps[?(@.name=="${step}")].${field}}=${value}`),
    async succeeds() {
      const ended = await waitFor('condition=Finished');
      expect(ended, ended.message).toMatchObject({ phase: 'Succeeded' });
      return ended;
    },
    async answer(step: string, value = 'approve') {
      await waitFor(`jsonpath={.status.gates[?(@.step=="${step}")].step}=${step}`);
      await kubectl(['annotate', '-n', namespace, 'run', name, `gate.sluice.dev/${step}=${value}`]);
    },
    cancel: () => kubectl(['patch', '-n', namespace, 'run', name, '--type=merge', '-p', '{"spec":{"cancel":true}}']),
    async podOf(step: string) {
      const isLive = ({ metadata }) => metadata.labels['sluice.dev/step'] === step && !metadata.deletionTimestamp;
      return eventually(async () => (await pods()).find(isLive));
    },
    leavesNoPods: () => eventually(async () => expect(await pods()).toEqual([])),
    /** With `options` for the process, through the real command. */
    logs: (step: string, options = undefined) =>
      options ? sluice(namespace, ['logs', name, step], options) : readLogs(namespace, name, step),
    async events(type?: string) {
      const { events } = await readRun(accessTo(namespace), name);
      return events.filter((event) => type === undefined || event.type === type);
    },
  };
}

/** Applies a Run with an inline workflow. */
export async function startRun(namespace: string, name: string, workflow: object, args?: object) {
  await apply(namespace, resource('Run', name, { workflow, arguments: args }));
  return runNamed(namespace, name);
}

/** Runs a script that lets a step end. That end also kills whatever else is in the Pod, so the exit code says nothing. */
export const letGo = (namespace: string, pod: string, script: string) =>
  kubectl(['exec', '-n', namespace, pod, '-c', 'step', '--', 'sh', '-c', script], { reject: false });
