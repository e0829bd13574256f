import { setTimeout as sleep } from 'node:timers/promises';
import { RUNS, WORKFLOWS } from '../src/api/kinds.ts';
import { ANNOTATIONS, API_VERSION, DEFAULT_NAMESPACE } from '../src/api/names.ts';
import { kubectl } from '../src/dev/kubectl.ts';
import { retry } from '../src/dev/retry.ts';
import { type Row, range, secs, timed } from './figures.ts';
import type { Stage } from './stage.ts';

const IDLE_SECS = Number(process.env.BENCH_IDLE_SECS ?? 60);
const SUBMITTERS = 10;
const TICKS_PER_SEC = 100;

const system = ({ cluster }: Stage, ...args: string[]) =>
  kubectl(cluster, [`--namespace=${DEFAULT_NAMESPACE}`, ...args]);

/** Of the operator and its sandbox process together. */
export async function footprint(stage: Stage) {
  const script = 'for p in /proc/[0-9]*; do if [ "$(cat $p/comm)" = MainThread ]; then cat $p/status $p/stat; fi; done';
  const text = await system(stage, 'exec', 'deployment/sluice', '--', 'sh', '-c', `${script} 2>/dev/null`);
  const sum = (pattern: RegExp) =>
    text.matchAll(pattern).reduce((all, [, ...parts]) => parts.reduce((it, part) => it + Number(part), all), 0);
  return {
    mib: sum(/^VmRSS:\s+(\d+)/gm) / 1024,
    peakMib: sum(/^VmHWM:\s+(\d+)/gm) / 1024,
    cpuSecs: sum(/^\d+ \(MainThread\)(?: \S+){11} (\d+) (\d+)/gm) / TICKS_PER_SEC,
  };
}

const restart = (stage: Stage) => system(stage, 'delete', 'pods', '--selector=app.kubernetes.io/component=operator');

export async function freshOperator(stage: Stage): Promise<void> {
  await restart(stage);
  await retry(() => stage.run({ workflow: { steps: [{ name: 'warm', script: 'true' }] } }), 120_000);
}

async function addWaitingRuns(stage: Stage, count: number): Promise<string[]> {
  async function submitter(): Promise<string[]> {
    const names: string[] = [];
    for (const _ of range(count / SUBMITTERS)) names.push(await stage.submit({ workflowRef: { name: 'gated' } }));
    return names;
  }
  const names = (await Promise.all(range(SUBMITTERS).map(submitter))).flat();
  await Promise.all(names.map((name) => stage.runs.until(name, ({ status }) => status?.gates)));
  return names;
}

export async function idleFootprint(stage: Stage) {
  await sleep(10_000);
  const before = await footprint(stage);
  await sleep(IDLE_SECS * 1000);
  const after = await footprint(stage);
  return { mib: after.mib, percent: ((after.cpuSecs - before.cpuSecs) / IDLE_SECS) * 100 };
}

export async function gates(stage: Stage): Promise<Row[]> {
  const { client, namespace } = stage;
  const spec = { steps: [{ name: 'ask', gate: { question: 'Go on with {{ run.name }}?' } }] };
  await client.create(WORKFLOWS, {
    apiVersion: API_VERSION,
    kind: 'Workflow',
    metadata: { namespace, name: 'gated' },
    spec,
  });
  await freshOperator(stage);

  const names: string[] = [];
  const rows: Row[] = [];
  const msPerRun: number[] = [];
  for (const total of [500, 5000]) {
    const more = total - names.length;
    msPerRun.push((await timed(async () => names.push(...(await addWaitingRuns(stage, more))))) / more);
    const { mib, percent } = await idleFootprint(stage);
    rows.push({
      work: `${total.toLocaleString('en')} Runs waiting at gates`,
      measured: `${mib.toFixed(0)} MiB, ${percent.toFixed(1)}% of a core idle, ${msPerRun.at(-1)?.toFixed(0)} ms to start each`,
      target: '512 MiB, 2%, linear',
      isMet: mib <= 512 && percent <= 2 && Math.max(...msPerRun) <= 1.5 * (msPerRun[0] ?? 0),
    });
  }

  // The last in the order in which a new leader finds them.
  const name = names.toSorted().at(-1) ?? '';
  const answer = { metadata: { annotations: { [`${ANNOTATIONS.gatePrefix}ask`]: 'approve' } } };
  const ms = await timed(async () => {
    await restart(stage);
    await retry(() => client.patch(RUNS, { namespace, name }, answer), 120_000);
    await stage.succeeded(name);
  });
  return [
    ...rows,
    { work: 'A gate answered after a restart, among 5,000', measured: secs(ms), target: '30 s', isMet: ms <= 30_000 },
  ];
}

export async function logs(stage: Stage): Promise<Row[]> {
  const peaks: number[] = [];
  for (const mib of [30, 300]) {
    await freshOperator(stage);
    await stage.run({ workflow: { steps: [{ name: 'print', script: `head -c ${mib}M /dev/urandom` }] } });
    peaks.push((await footprint(stage)).peakMib);
  }
  const [small = 0, large = 0] = peaks;
  const measured = `peak ${small.toFixed(0)} MiB, then ${large.toFixed(0)} MiB`;
  // A tenth of the added output allows for the garbage collector's timing.
  return [
    { work: 'A step printing 30, then 300 MiB', measured, target: 'no growth with it', isMet: large - small <= 27 },
  ];
}
