import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { LABELS } from '../../../src/api/names.ts';
import { apply, eventually, freshNamespace, getJson, kubectl } from './cluster.ts';
import { forward } from './forward.ts';
import { resource } from './runs.ts';

const TOKEN = 'made-up-webhook-token';
const EVERY_SECS = 5;

/** Without Pods, so that they add little to a test's time. */
const runOf = (value, secs, concurrency) => ({
  workflow: { arguments: [{ name: 'value' }], steps: [{ name: 'pause', wait: { secs } }] },
  arguments: { value },
  concurrency,
});

/** Like a real sender, it gives up on a slow answer. The tunnel is new each time, since its replica may have gone. */
async function deliver(namespace: string, id: string): Promise<boolean> {
  using tunnel = await forward('service/sluice-hooks', 80);
  const { status } = await fetch(`http://127.0.0.1:${tunnel.port}/hooks/${namespace}/hook`, {
    method: 'POST',
    headers: { authorization: `Bearer ${TOKEN}`, 'idempotency-key': id },
    body: '{}',
    signal: AbortSignal.timeout(5000),
  });
  return status === 202;
}

/** A schedule whose Runs queue and a webhook whose Runs replace each other, in a namespace of their own. */
export async function startTriggers() {
  const namespace = await freshNamespace();
  onTestFinished(() => kubectl(['delete', 'namespace', namespace, '--wait=false']).then(() => {}));
  await apply(
    namespace,
    { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'hook' }, stringData: { token: TOKEN } },
    resource('Trigger', 'tick', {
      schedule: { cron: `*/${EVERY_SECS} * * * * *`, catchUpSecs: 3600 },
      run: runOf('{{ event.time }}', 0, { group: 'ticks' }),
    }),
    resource('Trigger', 'hook', {
      webhook: { provider: 'bearer', secretKeyRef: { name: 'hook', key: 'token' } },
      run: runOf('{{ event.id }}', 3, { group: 'hooks', onConflict: 'replace' }),
    }),
  );
  const since = Date.now();
  const accepted: string[] = [];
  let isOver = false;
  onTestFinished(() => {
    isOver = true;
  });

  // An id is sent until it is accepted, and so may arrive again after it was stored.
  async function send(): Promise<void> {
    while (!isOver) {
      await sleep(2500);
      const id = `delivery-${accepted.length}`;
      if (await deliver(namespace, id).catch(() => false)) accepted.push(id);
    }
  }
  const sending = send();

  const runsOf = async (trigger) => (await getJson(namespace, 'runs', '-l', `${LABELS.trigger}=${trigger}`)).items;
  const valuesOf = (runs) => runs.map(({ spec }) => spec.arguments.value);

  /** Stops both, checks that each event has exactly one Run, and returns each Trigger's Runs once they have ended. */
  async function finish() {
    isOver = true;
    const until = Date.now();
    await sending;
    expect(accepted).not.toEqual([]);
    const step = EVERY_SECS * 1000;
    const due = [];
    for (let time = Math.ceil(since / step) * step; time <= until; time += step) due.push(time);
    const timesOf = (runs) => valuesOf(runs).map(Date.parse);
    await eventually(async () => expect(timesOf(await runsOf('tick'))).toEqual(expect.arrayContaining(due)));
    await kubectl(['patch', '-n', namespace, 'strig/tick', '--type=merge', '--patch={"spec":{"suspend":true}}']);

    const [ticks, hooks] = await eventually(async () => {
      const both = await Promise.all(['tick', 'hook'].map(runsOf));
      expect(valuesOf(both[1])).toEqual(expect.arrayContaining(accepted));
      expect(both.flat().filter(({ status }) => !status?.finishedAt)).toEqual([]);
      return both;
    });
    for (const values of [ticks, hooks].map(valuesOf)) expect(values).toEqual([...new Set(values)]);
    const inOrder = (runs, rank) =>
      runs.toSorted((a, b) => rank(a.spec.arguments.value) - rank(b.spec.arguments.value));
    return { ticks: inOrder(ticks, Date.parse), hooks: inOrder(hooks, (id) => Number(id.split('-')[1])) };
  }
  return { finish };
}
