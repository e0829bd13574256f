import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { backUp, restore } from '../../support/backup.ts';
import { apply, eventually, freshNamespace, getJson, kubectl, restartApiServer } from '../support/cluster.ts';
import { leaseShows, noLeasesIn } from '../support/leases.ts';
import {
  killLeader,
  leader,
  operatorIsUp,
  scaleMongo,
  scaleOperator,
  signalOperator,
  system,
} from '../support/operator.ts';
import { installedRecord, withDatabase } from '../support/record.ts';
import { claim, letGo, resource, sluice, startRun } from '../support/runs.ts';
import { startTriggers } from '../support/triggered.ts';

const SEED = Number(process.env.CHAOS_SEED ?? 1);
const ROUNDS = Number(process.env.CHAOS_ROUNDS ?? 1);
const RUNS_PER_ROUND = 50;
const PATIENCE_MS = 420_000;

let state = SEED;
function below(bound: number) {
  state = (state * 48_271) % 2_147_483_647;
  return state % bound;
}
const shuffled = (items) =>
  items
    .map((item) => [below(1e6), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

/** Each execution leaves a file of its own, named after its Pod, with the times at which it was alive. */
const witness = (name, rest = {}) => ({
  name,
  retry: { limit: 5 },
  script: `#!/bin/bash\nfile=$(mktemp /mnt/evidence/{{ run.name }},${name},"$HOSTNAME",XXXXXX)\nfor _ in 1 2 3; do echo $EPOCHREALTIME >>"$file"; sleep 0.1; done`,
  ...rest,
});
const exclusive = { leases: [{ resource: 'x' }] };
const evidence = [{ name: 'evidence', type: 'directory', default: 'evidence', mount: { access: 'rw' } }];

const WORKFLOWS = {
  plain: { steps: [witness('work')] },
  leased: { steps: [witness('hold', exclusive)] },
  grouped: { concurrency: { group: 'g' }, steps: [witness('turn')] },
  gated: { steps: [{ name: 'ask', gate: { question: 'Go on?' }, next: ['work'] }, witness('work')] },
  looping: {
    entry: ['work'],
    steps: [witness('work')],
    edges: [{ from: 'work', to: 'work', condition: { script: 'visit < 2' } }],
  },
  nested: { steps: [{ name: 'child', subgraph: { workflow: 'leased' } }] },
};
const MIX = ['plain', 'plain', 'grouped', 'leased', 'gated', 'gated', 'gated', 'looping', 'looping', 'nested'];

const runsIn = async (namespace) => (await getJson(namespace, 'runs')).items;

async function deletePods(namespace) {
  const { items } = await getJson(namespace, 'pods');
  const names = shuffled(items.map(({ metadata }) => metadata.name)).slice(0, 4);
  if (names.length > 0)
    await kubectl(['delete', 'pods', '-n', namespace, '--wait=false', '--ignore-not-found', ...names]);
}

async function freezeLeader() {
  const frozen = await leader();
  await signalOperator(frozen, 'SIGSTOP');
  await eventually(async () => (await leader()) !== frozen).finally(() => signalOperator(frozen, 'SIGCONT'));
}

async function restartMongo() {
  await scaleMongo(0);
  await scaleMongo(1);
}

async function restartApi() {
  await restartApiServer();
  await operatorIsUp();
  const requests = (await kubectl(['get', '--raw', '/metrics'])).stdout
    .split('\n')
    .filter((line) =>
      /^apiserver_request_total\{.*group="sluice.dev".*scope="cluster".*verb="(LIST|WATCH)"/.test(line),
    );
  // Sluice's informers and Kubernetes' own come back with a few requests each, not with a flood.
  expect(requests.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0)).toBeLessThan(100);
}

const FAULTS = [killLeader, freezeLeader, restartMongo, restartApi];

async function answerGates(namespace, runs) {
  const asking = runs.filter(({ status }) => status.gates).map(({ metadata }) => metadata.name);
  if (asking.length > 0)
    await kubectl(['annotate', '-n', namespace, 'run', ...asking, 'gate.sluice.dev/ask=approve'], { reject: false });
}

async function sufferRound(namespace, round) {
  const runs = Array.from({ length: RUNS_PER_ROUND }, (_, at) =>
    resource('Run', `r${round}-${at}`, { workflowRef: { name: MIX[at % MIX.length] } }),
  );
  const faults = shuffled(FAULTS);
  // In waves, so that every fault meets Runs that start, run and end.
  for (const [wave, some] of Map.groupBy(shuffled(runs), (_, at) => at % faults.length)) {
    await eventually(() => apply(namespace, ...some));
    await sleep(2000 + below(3000));
    await deletePods(namespace);
    await answerGates(namespace, await runsIn(namespace));
    await faults[wave]();
  }
  await operatorIsUp();
  await eventually(async () => {
    const all = await runsIn(namespace);
    await answerGates(namespace, all);
    await sleep(1000);
    expect(
      all
        .filter(({ status }) => !status.finishedAt)
        .map(({ metadata, status }) => `${metadata.name}: ${status.message}`),
    ).toEqual([]);
  }, PATIENCE_MS);
}

async function executionsIn(namespace) {
  const script = 'cd /mnt/evidence; for file in *; do echo "$file" $(cat "$file"); done';
  const reader = await startRun(namespace, 'reader', { arguments: evidence, steps: [{ name: 'read', script }] });
  await reader.succeeds();
  return (await reader.logs('read')).stdout
    .trim()
    .split('\n')
    .map((line) => {
      const [file, ...times] = line.split(' ');
      const [run, step, pod] = file.split(',');
      return { run, step, pod, times: times.map(Number) };
    });
}

/** The executions of a step, having checked that no two were alive at once. */
function oneAtATime(executions, name) {
  const own = executions
    .filter(({ step, times }) => step === name && times.length > 0)
    .sort((a, b) => a.times[0] - b.times[0]);
  expect(own.filter(({ times }, at) => at > 0 && times[0] <= own[at - 1].times.at(-1))).toEqual([]);
  return own;
}

/** Those of a group's Runs that began did so in this order, each after the end of the one before. */
function tookTurns(runs) {
  const begun = runs.filter(({ status }) => status.startedAt);
  const times = begun.flatMap(({ status }) => [status.startedAt, status.finishedAt]);
  expect(times).toEqual(times.toSorted());
}

test(`nothing is lost or done twice under faults (seed ${SEED})`, { timeout: ROUNDS * 900_000 }, async () => {
  await operatorIsUp();
  const namespace = await freshNamespace();
  const workflows = Object.entries(WORKFLOWS).map(([name, spec]) =>
    resource('Workflow', name, { arguments: evidence, ...spec }),
  );
  await apply(namespace, claim('evidence'), ...workflows);
  const triggers = await startTriggers();
  for (let round = 0; round < ROUNDS; round++) await sufferRound(namespace, round);

  const { ticks, hooks } = await triggers.finish();
  expect(ticks.filter(({ status }) => status.phase !== 'Succeeded')).toEqual([]);
  expect(hooks.filter(({ status }) => !['Succeeded', 'Superseded'].includes(status.reason))).toEqual([]);
  for (const group of [ticks, hooks]) tookTurns(group);

  await eventually(async () => expect((await getJson(namespace, 'pods')).items).toEqual([]));
  await noLeasesIn(namespace);
  const runs = await runsIn(namespace);
  expect(runs.filter(({ metadata, status }) => status.phase !== 'Succeeded' || metadata.finalizers)).toEqual([]);

  await using record = await installedRecord();
  for (const run of [...ticks, ...hooks]) await record.soundEventsOf(run);
  const starts = [];
  for (const run of runs) {
    const own = (await record.soundEventsOf(run)).filter(({ type }) => type === 'AttemptStarted');
    starts.push(...own.map((event) => ({ ...event, run: run.metadata.name })));
  }
  const attemptIn = new Map(
    starts.map(({ worker, run, step, visit, attempt }) => [worker, [run, step, visit, attempt].join()]),
  );
  const executions = await executionsIn(namespace);
  const attempts = executions.map(({ pod }) => attemptIn.get(pod));
  expect(attempts).not.toContain(undefined);
  expect(new Set(attempts).size).toBe(attempts.length);
  expect(new Set(executions.map(({ run }) => run)).size).toBe(ROUNDS * RUNS_PER_ROUND);

  expect(oneAtATime(executions, 'hold').length).toBeGreaterThanOrEqual(ROUNDS * 10);
  expect(oneAtATime(executions, 'turn').length).toBeGreaterThanOrEqual(ROUNDS * 5);
  await kubectl(['delete', 'namespace', namespace, '--wait=false']);
});

const gate = (name, rest = {}) => ({ name, gate: { question: 'Go on?' }, ...rest });
const LOST = { phase: 'Failed', reason: 'RecordLost' };

/** A finished Run's status, having checked that the command line shows the same ending. */
async function endingOf(namespace, run) {
  const status = await run.finished();
  const { phase, reason, message } = status;
  const { stdout } = await sluice(namespace, ['get', run.name, '--output', 'json']);
  expect(JSON.parse(stdout).status).toMatchObject({ phase, reason, message });
  return status;
}

async function nothingIsLeftIn(namespace) {
  await eventually(async () => expect((await getJson(namespace, 'pods')).items).toEqual([]));
  await noLeasesIn(namespace);
}

test('large outputs that end while MongoDB is away are all recorded', async () => {
  await operatorIsUp();
  const namespace = await freshNamespace();
  const write = `{ printf '"'; head -c 2000000 /dev/zero | tr '\\0' x; printf '"'; } >"$SLUICE_OUTPUT"`;
  const script = `${write}; until [ -e go ]; do sleep 0.5; done`;
  const steps = Array.from({ length: 6 }, (_, at) => ({ name: `p${at}`, script }));
  const run = await startRun(namespace, 'large', { workspace: {}, ...exclusive, steps });
  for (const { name } of steps) await run.reaches(name, 'Running');

  onTestFinished(() => scaleMongo(1));
  await scaleMongo(0);
  await letGo(namespace, (await run.podOf('p0')).metadata.name, 'touch /workspace/go');
  await scaleMongo(1);

  await run.succeeds();
  expect((await run.events('VisitEnded')).map(({ result }) => result.output.length)).toEqual(Array(6).fill(2_000_002));
  await nothingIsLeftIn(namespace);
});

test('after a restore nothing runs twice, and finished Runs stay finished', async () => {
  await operatorIsUp();
  const namespace = await freshNamespace();
  await apply(namespace, claim('evidence'));
  const steps = [gate('ask', { next: ['work'] }), witness('work', { ...exclusive, next: ['later'] }), gate('later')];
  const deploy = await startRun(namespace, 'deploy', { ...exclusive, steps: [gate('ask')] });
  const moved = await startRun(namespace, 'moved', { arguments: evidence, steps });
  const still = await startRun(namespace, 'still', { arguments: evidence, steps });
  await moved.answer('ask');
  await Promise.all([
    deploy.reaches('ask', 'Waiting'),
    moved.reaches('work', 'Waiting'),
    still.reaches('ask', 'Waiting'),
  ]);
  const backup = await withDatabase((db) => backUp(db, namespace));

  await deploy.answer('ask');
  await moved.reaches('later', 'Waiting');
  const succeeded = await deploy.succeeds();
  onTestFinished(() => scaleOperator(2));
  await scaleOperator(0);
  await withDatabase((db) => restore(db, backup));
  await scaleOperator(2);

  expect(await endingOf(namespace, moved)).toMatchObject(LOST);
  await still.answer('ask');
  await still.answer('later');
  await still.succeeds();
  expect(await endingOf(namespace, deploy)).toEqual(succeeded);
  await sluice(namespace, ['logs', '--follow', 'deploy']);
  expect((await sluice(namespace, ['retry', 'moved'], { reject: false })).stderr).toContain('its record is gone');
  await nothingIsLeftIn(namespace);
  expect((await executionsIn(namespace)).map(({ run }) => run)).toEqual(['moved', 'still']);
});

test('a database that is lost under the operator ends the Runs under way, and frees their leases', async () => {
  await operatorIsUp();
  const namespace = await freshNamespace();
  const holder = await startRun(namespace, 'holder', {
    ...exclusive,
    steps: [gate('one', { next: ['two'] }), gate('two')],
  });
  const busy = await startRun(namespace, 'busy', {
    leases: [{ resource: 'y' }],
    steps: [{ name: 'work', script: 'sleep 600' }],
  });
  await Promise.all([holder.reaches('one', 'Waiting'), busy.reaches('work', 'Running')]);

  onTestFinished(() => scaleMongo(1));
  await scaleMongo(0);
  await system(['delete', 'pvc', 'data-sluice-mongodb-0']);
  await holder.answer('one');
  await scaleMongo(1);

  for (const run of [holder, busy]) expect(await endingOf(namespace, run)).toMatchObject(LOST);
  expect((await holder.logs('one', { reject: false })).stderr).toContain('its record is gone');
  await nothingIsLeftIn(namespace);
  const next = await startRun(namespace, 'next', { ...exclusive, steps: [gate('ask')] });
  await leaseShows(namespace, 'x', ['next']);
  await next.answer('ask');
  await next.succeeds();
  const indexes = await withDatabase((db) => db.collection('events').indexes());
  expect(indexes).toContainEqual(expect.objectContaining({ key: { uid: 1, seq: 1 }, unique: true }));
});
