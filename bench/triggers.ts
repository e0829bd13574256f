import { readFile } from 'node:fs/promises';
import { stripTypeScriptTypes } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import type { V1Deployment, V1Pod } from '@kubernetes/client-node';
import { RUNS, TRIGGERS, WORKFLOWS } from '../src/api/kinds.ts';
import { API_VERSION, DEFAULT_NAMESPACE, LABELS } from '../src/api/names.ts';
import type { Run } from '../src/api/run.ts';
import type { Trigger, TriggerSpec } from '../src/api/trigger.ts';
import { Informer } from '../src/controller/informer.ts';
import { PODS, SECRETS } from '../src/controller/kinds.ts';
import { createLogger } from '../src/controller/log.ts';
import { kubectl } from '../src/dev/kubectl.ts';
import { retry } from '../src/dev/retry.ts';
import { median, percentile, type Row, range, secs } from './figures.ts';
import { idleFootprint } from './operator.ts';
import type { Order, Sent } from './sender.ts';
import type { Stage } from './stage.ts';

const DELIVERIES = Number(process.env.BENCH_DELIVERIES ?? 200);
const FLOOD_SECS = Number(process.env.BENCH_FLOOD_SECS ?? 30);
const SCHEDULES = Number(process.env.BENCH_SCHEDULES ?? 5000);

const FLOOD_PER_SEC = 200;
const CALM_PER_SEC = 10;
/** The first deliveries open connections and compile the Trigger's expressions. */
const WARM_UP = 10;
/** When no Run has come for this long, those that are missing count as lost. */
const SILENCE_MS = 20_000;
const WORKERS = 10;
const SECRET = 'made-up-secret-of-the-benchmark';
const ZONES = ['UTC', 'Europe/Berlin', 'America/New_York', 'Asia/Kolkata'];

/** Its Runs end at once, and need no Pod. */
async function defineWorkflow({ client, namespace }: Stage, name: string): Promise<void> {
  const spec = { arguments: [{ name: 'sha', default: '' }], steps: [{ name: 'end', wait: { secs: 0 } }] };
  await client.create(WORKFLOWS, { apiVersion: API_VERSION, kind: 'Workflow', metadata: { namespace, name }, spec });
}

const defineTrigger = ({ client, namespace }: Stage, name: string, spec: TriggerSpec) =>
  client.create(TRIGGERS, { apiVersion: API_VERSION, kind: 'Trigger', metadata: { namespace, name }, spec });

async function defineWebhook(stage: Stage, name: string): Promise<void> {
  const { client, namespace } = stage;
  await defineWorkflow(stage, name);
  await client.create(SECRETS, { metadata: { namespace, name }, stringData: { secret: SECRET } });
  await defineTrigger(stage, name, {
    webhook: { provider: 'github', secretKeyRef: { name, key: 'secret' } },
    when: 'event.type == "push" && event.body.ref == "refs/heads/main"',
    run: { workflowRef: { name }, arguments: { sha: '{{ event.body.after }}' } },
  });
  await kubectl(stage.cluster, ['wait', `--namespace=${namespace}`, `trigger/${name}`, '--for=condition=Ready']);
}

async function send(stage: Stage, name: string, load: Omit<Order, 'url' | 'secret'>): Promise<Sent[]> {
  const { client, cluster, namespace } = stage;
  const url = `http://sluice-hooks.${DEFAULT_NAMESPACE}.svc.cluster.local/hooks/${namespace}/${name}`;
  const operator = `/apis/apps/v1/namespaces/${DEFAULT_NAMESPACE}/deployments/sluice`;
  const image = (await client.request<V1Deployment>('GET', operator)).spec?.template.spec?.containers[0]?.image;
  const program = stripTypeScriptTypes(await readFile(new URL('sender.ts', import.meta.url), 'utf8'));
  const command = ['node', '--input-type=module', '--eval', program];
  const env = [{ name: 'ORDER', value: JSON.stringify({ ...load, url, secret: SECRET }) }];
  const spec = { restartPolicy: 'Never', containers: [{ name: 'sender', image, command, env }] };
  await client.create(PODS, { metadata: { namespace, name }, spec });
  const hasEnded = ({ status }: V1Pod) => status?.containerStatuses?.[0]?.state?.terminated;
  await stage.pods.until(name, hasEnded);
  return JSON.parse(await kubectl(cluster, ['logs', `--namespace=${namespace}`, name]));
}

/** Sends deliveries to a new Trigger. Gives each with the times at which a watch first saw a Run for it. */
async function deliver(stage: Stage, name: string, load: Omit<Order, 'url' | 'secret'>) {
  await defineWebhook(stage, name);
  const created = range(load.count).map((): number[] => []);
  let [seen, latest] = [0, 0];
  const informer = new Informer<Run>(stage.client, RUNS, {
    namespace: stage.namespace,
    labelSelector: `${LABELS.trigger}=${name}`,
    log: createLogger('error'),
    onChange(run, previous) {
      if (previous) return;
      [seen, latest] = [seen + 1, Date.now()];
      created[Number(run.spec.arguments?.sha)]?.push(latest);
    },
  });
  await informer.start();
  const sent = await send(stage, name, load);
  latest = Math.max(latest, Date.now());
  while (seen < load.count && Date.now() < latest + SILENCE_MS) await sleep(200);
  // A second Run for the last delivery would come a little later.
  await sleep(1000);
  informer.stop();
  return sent.map((one, number) => ({ ...one, runs: created[number] ?? [] }));
}

export async function webhook(stage: Stage): Promise<Row[]> {
  const deliveries = await deliver(stage, 'calm', { count: WARM_UP + DELIVERIES, perSec: CALM_PER_SEC });
  const ms = deliveries.slice(WARM_UP).map(({ sentAt, runs: [at = Infinity] }) => at - sentAt);
  return [
    {
      work: "From a webhook's arrival to its Run's creation",
      measured: `median ${median(ms)} ms, 95th percentile ${percentile(ms, 95)} ms`,
      target: '95th percentile 100 ms',
      isMet: percentile(ms, 95) <= 100,
    },
  ];
}

export async function flood(stage: Stage): Promise<Row[]> {
  const load = { count: FLOOD_PER_SEC * FLOOD_SECS, perSec: FLOOD_PER_SEC, repeatEvery: 50 };
  const deliveries = await deliver(stage, 'flood', load);
  const count = (holds: (delivery: (typeof deliveries)[number]) => boolean) => deliveries.filter(holds).length;
  const refused = count(({ status }) => status !== 202);
  const lost = count(({ status, runs }) => status === 202 && runs.length === 0);
  const doubled = count(({ runs }) => runs.length > 1);
  const began = deliveries[0]?.sentAt ?? 0;
  const slowest = Math.max(...deliveries.map(({ sentAt, answeredAt }) => answeredAt - sentAt));
  const lastRun = Math.max(began, ...deliveries.flatMap(({ runs }) => runs)) - began;
  return [
    {
      work: `${FLOOD_PER_SEC} deliveries a second for ${FLOOD_SECS} s`,
      measured: `${refused} refused, ${lost} lost, ${doubled} doubled; slowest answer ${secs(slowest)}, last Run after ${secs(lastRun)}`,
      target: 'none, each answered in 10 s',
      // GitHub gives up after ten seconds, and does not send again by itself.
      isMet: refused + lost + doubled === 0 && slowest <= 10_000,
    },
  ];
}

async function forEachSchedule(work: (at: number) => Promise<unknown>): Promise<void> {
  const numbers = range(SCHEDULES).values();
  async function worker(): Promise<void> {
    for (const at of numbers) await work(at);
  }
  await Promise.all(range(WORKERS).map(worker));
}

export async function schedules(stage: Stage): Promise<Row[]> {
  const { client, namespace } = stage;
  await defineWorkflow(stage, 'scheduled');
  // Half a year away, so that none is due meanwhile.
  const month = ((new Date().getUTCMonth() + 6) % 12) + 1;
  const informer = new Informer<Trigger>(client, TRIGGERS, { namespace, log: createLogger('error') });
  await informer.start();
  await forEachSchedule((at) => {
    const schedule = { cron: `${at % 60} ${at % 24} ${(at % 28) + 1} ${month} *`, timeZone: ZONES[at % ZONES.length] };
    return defineTrigger(stage, `schedule-${at}`, { schedule, run: { workflowRef: { name: 'scheduled' } } });
  });
  await retry(async () => {
    const known = informer.list().filter(({ status }) => status?.nextAt).length;
    if (known < SCHEDULES) throw new Error(`Only ${known} of ${SCHEDULES} schedules have a next time.`);
  }, 600_000);
  informer.stop();

  const { mib, percent } = await idleFootprint(stage);
  await forEachSchedule((at) => client.delete(TRIGGERS, { namespace, name: `schedule-${at}` }));
  return [
    {
      work: `${SCHEDULES.toLocaleString('en')} schedules, idle`,
      measured: `${percent.toFixed(1)}% of a core, ${mib.toFixed(0)} MiB`,
      target: '2%',
      isMet: percent < 2,
    },
  ];
}
