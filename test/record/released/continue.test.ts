import { expect, test } from 'vitest';
import { installation } from '../../../src/api/installation.ts';
import { judgeAnswer } from '../../../src/engine/answers.ts';
import { fold } from '../../../src/engine/state.ts';
import { projectStatus } from '../../../src/engine/status.ts';
import { attemptOf } from '../../../src/engine/tasks.ts';
import { prepareStart } from '../../../src/evaluation/start.ts';
import { Metrics } from '../../../src/metrics/index.ts';
import { LedgerWriter } from '../../../src/reconcilers/lease/ledger-writer.ts';
import { endedChildren } from '../../../src/reconcilers/run/children/endings.ts';
import { seeChildren } from '../../../src/reconcilers/run/children/lifecycle.ts';
import { Journal } from '../../../src/reconcilers/run/journal.ts';
import { gateAnswers } from '../../../src/reconcilers/run/observe.ts';
import { declareLeases } from '../../../src/reconcilers/run/scheduling/leases.ts';
import { collections, identities, manifestOf, manifestsOf, NAMESPACE } from '../../support/released.ts';
import { eventsOf, releasedRecord, sandbox, THEN } from './support.ts';

/** It is a part of the cache key of a step that names no image. */
const DEFAULT_IMAGE = 'localhost/sluice:3638e77f137f';

/** Today's journal and lease writer on the released database. The test stands in for people and Pods. */
async function upgraded() {
  const record = await releasedRecord();
  const replica = { isLeader: () => true, now: () => THEN, ping: record.ping };
  const context = {
    ...replica,
    record,
    sandbox,
    metrics: new Metrics(replica),
    installation: installation.parse({ namespace: 'sluice-system', image: DEFAULT_IMAGE }),
    client: { list: async () => ({ items: manifestsOf('Lease') }) },
  };
  const writer = new LedgerWriter(context, await record.leases.read(NAMESPACE), {
    onChange() {},
    onDoubt() {},
    obstacle() {},
  });
  const service = { declare: (run, requests, held) => writer.declare({ run, requests, held }) };

  /** Reads the Run afresh, takes in what `observe` makes of it, and stores the outcome. Returns its status. */
  async function pass(name, observe = () => []) {
    const journal = await Journal.read(context, identities[name]);
    await journal.take(await observe(journal.state));
    await journal.take(await declareLeases(service, journal.run, journal.state, THEN));
    await journal.commit();
    return projectStatus(fold(await eventsOf(record, name)));
  }

  /** As the webhook does, this judges the answer by the stored status. */
  function answer(name, text) {
    const [gate] = manifestOf('Run', name).status.gates;
    const answer = judgeAnswer(gate, text, { username: 'admin', groups: [] });
    return pass(name, (state) => gateAnswers(state, [{ step: gate.step, answer }]));
  }

  /** Has every queued script succeed, and returns the status with the scripts that ran. */
  async function runScripts(name) {
    const scripts = [];
    const queued = (state) => [...state.tasks.values()].filter(({ phase }) => phase === 'Queued');
    const status = await pass(name, (state) =>
      queued(state).flatMap((task) => {
        scripts.push(task.inputs.script);
        const [id, worker] = [attemptOf(task), `${name}-${task.step}`];
        return [
          { type: 'AttemptStarted', ...id, worker, process: 'p' },
          { type: 'AttemptEnded', ...id, result: { exitCode: 0, reason: '', worker } },
        ];
      }),
    );
    return { ...status, scripts };
  }

  return { context, record, pass, answer, runScripts };
}

test("today's engine adds nothing to a released record, but for withdrawing a stale approval", async () => {
  const { record, pass } = await upgraded();
  const { leases } = collections();
  for (const name of Object.keys(identities)) {
    const before = await eventsOf(record, name);
    await pass(name);
    const added = name === 'stale-approval-waiting' ? [{ type: 'EdgesWithdrawn', step: 'ship', from: ['review'] }] : [];
    expect(await eventsOf(record, name), name).toMatchObject([...before, ...added]);
  }
  expect((await record.leases.read(NAMESPACE)).entries).toEqual(leases[0].entries);
  expect((await record.runs.unfinished()).map(({ name }) => name).sort()).toEqual([
    'at-gate',
    'holder',
    'regions',
    'regions-everywhere-1-16eb29ae63',
    'stale-approval-waiting',
    'waiter',
  ]);
});

test.each([
  ['approve', 'Succeeded', [expect.stringMatching(/built.*approve/s)]],
  ['canary', 'Succeeded', [expect.stringMatching(/built.*canary/s)]],
  ['later', 'Failed', []],
])('a Run at a gate takes the answer %s, and reads its old logs', async (option, phase, scripts) => {
  const { answer, runScripts } = await upgraded();
  await answer('at-gate', option);
  expect(await runScripts('at-gate')).toMatchObject({ phase, scripts });
});

test('a waiter gets its lease when the holder ends, and not before', async () => {
  const { record, pass, answer, runScripts } = await upgraded();
  expect(await runScripts('waiter')).toMatchObject({ phase: 'Waiting', reason: 'Lease', scripts: [] });
  expect(await answer('holder', 'approve')).toMatchObject({ phase: 'Succeeded' });
  await pass('waiter');
  expect(await runScripts('waiter')).toMatchObject({ phase: 'Succeeded', scripts: ['echo migrated'] });
  expect((await record.leases.read(NAMESPACE)).entries).toEqual([]);
});

test('a waiter that is cancelled leaves the queue', async () => {
  const { record, pass } = await upgraded();
  const status = await pass('waiter', () => [{ type: 'StopRequested', reason: 'Cancelled' }]);
  expect(status).toMatchObject({ phase: 'Cancelled' });
  expect((await record.leases.read(NAMESPACE)).entries).toMatchObject([{ run: { name: 'holder' } }]);
});

test('a fan-out ends with the results of its children from before and after the upgrade', async () => {
  const { context, record, pass, answer } = await upgraded();
  const child = 'regions-everywhere-1-16eb29ae63';
  const run = { ...manifestOf('Run', child), status: await answer(child, 'approve') };
  const sources = { runOf: () => run, isBusy: () => false, recall() {} };
  const observe = async (state) => endedChildren(state, { children: await seeChildren(context, state, sources) });
  expect(await pass('regions', observe)).toMatchObject({ phase: 'Succeeded' });
  const { result } = (await eventsOf(record, 'regions')).find(({ type }) => type === 'VisitEnded');
  expect(JSON.parse(result.output).results.map(({ output }) => output.region)).toEqual(['eu', 'us']);
});

test.each([
  ['approve@2', 'echo shipped'],
  ['reject@2', 'echo rejected'],
])("in the second round only the answer %s counts, and not the first round's approval", async (text, script) => {
  const { answer, runScripts } = await upgraded();
  await answer('stale-approval-waiting', text);
  expect(await runScripts('stale-approval-waiting')).toMatchObject({ phase: 'Succeeded', scripts: [script] });
});

async function startAnew(context, workflow, more = {}) {
  const run = { name: 'new', namespace: NAMESPACE, uid: 'new' };
  const journal = Journal.begin(context, run, { ...(await prepareStart(run, workflow, {}, sandbox)), ...more });
  await journal.take([]);
  return journal.commit();
}

test("a new Run hits the released cache entry, with the key that today's code computes", async () => {
  const { context, record } = await upgraded();
  const events = await startAnew(context, manifestOf('Workflow', 'cached').spec);
  const { result } = events.find(({ type }) => type === 'ResultReused');
  expect(events.find(({ inputs }) => inputs).inputs.cache.hash).toBe(collections().cache[0].hash);
  expect(result.reused).toMatchObject({ kind: 'cache', run: identities['cache-miss'] });
  expect(await record.logs.text('new', result.worker, 'stdout', 100)).toBe('tested abc123\n');
  expect(events.at(-1)).toMatchObject({ type: 'RunEnded', phase: 'Succeeded' });
});

test('a retry of a released Run reuses what succeeded, and repeats what failed', async () => {
  const { context } = await upgraded();
  const retryOf = { run: identities.failed };
  const events = await startAnew(context, manifestOf('Run', 'failed').spec.workflow, { retryOf });
  expect(events.filter(({ type }) => type === 'ResultReused' || type === 'AttemptQueued')).toMatchObject([
    { type: 'ResultReused', step: 'build' },
    { type: 'AttemptQueued', step: 'test' },
  ]);
});

test('a released experience reaches later Runs of its Workflow, and of no other', async () => {
  const { record } = await upgraded();
  await record.experiences.migrate(THEN);
  const shownTo = async (name) => record.experiences.shownTo((await eventsOf(record, name))[0], 10);
  expect(await shownTo('hello')).toMatchObject([{ text: 'Greet by name.' }]);
  expect(await shownTo('cache-hit')).toEqual([]);
});
