import { expect, test } from 'vitest';
import { currentSummary } from '../../../src/cli/cluster/summary.ts';
import { LogReader } from '../../../src/cli/logs/stream.ts';
import { fold } from '../../../src/engine/state.ts';
import { projectStatus } from '../../../src/engine/status.ts';
import { mermaid } from '../../../src/views/graph/mermaid.ts';
import { runPicture } from '../../../src/views/graph/picture.ts';
import { Story } from '../../../src/views/graph/story.ts';
import { textOf } from '../../../src/views/line.ts';
import { experienceLines } from '../../../src/views/text/agents.ts';
import { eventTable } from '../../../src/views/text/events.ts';
import { runDetails } from '../../../src/views/text/runs.ts';
import { explanationLines } from '../../../src/views/text/why.ts';
import { explainRun } from '../../../src/views/why/explain.ts';
import { collections, identities, manifestOf, NAMESPACE } from '../../support/released.ts';
import { eventsOf, releasedRecord, THEN } from './support.ts';

const shown = (lines) => lines.map(textOf).join('\n');

/** The command line's way to the record, less the API server's proxy in between. */
const accessTo = (record) => ({
  cluster: { namespace: NAMESPACE, run: async (name) => manifestOf('Run', name) },
  records: {
    run: (name) => record.owned.find(NAMESPACE, name),
    events: async (uid, from = 0) => (await record.events.page(NAMESPACE, uid, from)).events,
    logPage: (uid, worker, from) => record.logs.page(NAMESPACE, uid, worker, from),
  },
});

async function logsOf(record, name, wanted) {
  const streams = { stdout: '', stderr: '' };
  for await (const { chunk } of new LogReader(accessTo(record), false).step(name, wanted)) {
    if (chunk) streams[chunk.stream] += Buffer.from(chunk.data, 'base64');
  }
  return streams;
}

test('every Run is listed, has all of its events, and folds to the status that was stored', async () => {
  const record = await releasedRecord();
  const { runs, events: batches } = collections();
  const listed = await record.owned.list(NAMESPACE, 100);
  expect(listed.map(({ name }) => name).sort()).toEqual(runs.map(({ name }) => name).sort());

  for (const { name, uid, status: stored } of runs) {
    const events = await eventsOf(record, name);
    const types = batches.filter((it) => it.uid === uid).flatMap((it) => it.events.map(({ type }) => type));
    expect(
      events.map(({ seq, type }) => [seq, type]),
      name,
    ).toEqual([...types.entries()]);

    const state = fold(events);
    const children = [...state.live.keys()].map((child) => [child, manifestOf('Run', child)?.status]);
    const { conditions, observedGeneration, ...status } = manifestOf('Run', name)?.status ?? stored;
    expect(projectStatus(state, new Map(children)), name).toMatchObject(status);
  }
});

test('get, events, why and graph show each step of every Run as it ended', async () => {
  const record = await releasedRecord();
  for (const { name, status } of collections().runs) {
    const events = await eventsOf(record, name);
    const get = shown(runDetails(await currentSummary(accessTo(record), name), THEN));
    const table = eventTable(events);
    expect(get, name).toContain(status.phase);
    expect(table, name).toHaveLength(events.length + 1);
    if (name === 'refused') continue;

    const why = shown(explanationLines(explainRun(events)));
    const graph = mermaid(runPicture(new Story(events), THEN));
    for (const step of status.steps) {
      expect(get, name).toMatch(new RegExp(`^ *${step.name} +${step.phase}`, 'm'));
      // Only a parent's status knows that a child waits.
      expect(why, name).toContain(`${step.name}: ${name === 'regions' ? 'Running' : step.phase}`);
      expect(graph, name).toContain(` ${step.name}`);
    }
    expect([get, shown(table), why, graph].join('\n'), name).not.toMatch(/undefined|NaN|\[object/);
  }
});

test('why gives the causes that held at the time, also where a rule has changed since', async () => {
  const record = await releasedRecord();
  const why = async (name) => shown(explanationLines(explainRun(await eventsOf(record, name))));
  expect(await why('stale-approval')).toMatch(/"reject" by admin \("Not this one\."\).*ship: Succeeded/s);
  expect(await why('unrun-check')).toMatch(/ship: Succeeded.*exit_code != 1/s);
  expect(await why('lost-clean-up')).toContain('clean: Skipped (UpstreamFailed)');
  expect(await why('waiter')).toContain('held by step hold of Run holder');
});

const LOGS = [
  ['hello', { step: 'say' }, 'hello you\n', 'Grüße\n'],
  ['failed', { step: 'test' }, '', 'broken\n'],
  ['retried', { step: 'build' }, 'built\n', ''],
  ['cache-hit', { step: 'test' }, 'tested abc123\n', ''],
  ['stale-approval', { step: 'build', visit: 1 }, 'built\n', ''],
  ['agent', { step: 'work', call: 1 }, '42\n', ''],
];

test('logs gives both streams, also of reused results, earlier visits and capsule calls', async () => {
  const record = await releasedRecord();
  for (const [name, wanted, stdout, stderr] of LOGS) {
    expect(await logsOf(record, name, wanted), name).toEqual({ stdout, stderr });
  }
});

test('outputs, samples, model calls, verdicts and experiences are all there', async () => {
  const record = await releasedRecord();
  const { result } = (await eventsOf(record, 'hello')).find(({ type }) => type === 'VisitEnded');
  expect(result.output).toContain('9007199254740993');

  const sampled = collections().samples.filter(({ worker }) => worker === result.worker);
  expect(sampled).not.toEqual([]);
  expect((await record.samples.page(NAMESPACE, identities.hello.uid, result.worker, 0)).samples).toEqual(
    sampled.map(({ time, cores, memoryBytes }) => ({ time, cores, memoryBytes })),
  );

  const calls = await record.calls.ofRun(identities.agent.uid, new Set());
  expect(calls.map(({ pair }) => pair).sort()).toEqual(['mini#doctor', 'mini#large', 'mini#large', 'mini#small']);
  expect(await record.verdicts(NAMESPACE)).toEqual(
    ['escalate-model', 'mechanical-fix'].map((action) => ({ action, source: 'model', outcome: 'succeeded', count: 1 })),
  );

  const experiences = await record.experiences.list(NAMESPACE, { workflow: 'greet', limit: 10 });
  expect(shown(experienceLines(experiences, THEN))).toMatch(/^hello\/say of greet.*\n {2}Greet by name\.$/);
});
