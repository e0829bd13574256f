import { MOUNT_CHECK } from '../api/names.ts';
import { isQueued } from '../engine/concurrency/queued.ts';
import { nextDeadline } from '../engine/decide.ts';
import { awaitedServers, isReady, serverFailure } from '../engine/mcp-servers.ts';
import { spiralling, spiralsOf } from '../engine/spirals.ts';
import { begin, type RunState, type Task } from '../engine/state.ts';
import { attemptOf, stepOf, taskKey, taskOf } from '../engine/tasks.ts';
import { advanceRun } from '../evaluation/advance-run.ts';
import type { Ports } from '../evaluation/ports.ts';
import type { Fact, RunEvent, RunStarted } from '../protocol/events.ts';
import { imposed, type Result } from '../protocol/result.ts';
import { assumingConversation } from './conversations.ts';
import { type PlayedSpiral, spiralUnder } from './spirals.ts';

export interface Played {
  result: Result;
  ms: number;
  spiral?: PlayedSpiral;
}

/** Stands in for the cluster and the people. */
export interface World extends Ports {
  outcomeOf(task: Task): Played;
  cancelAt?: number;
  /** What happens then. Default: a cancel. */
  stop?: Extract<Fact, { type: 'StopRequested' }>;
}

interface Timed {
  at: number;
  fact: Fact;
}

/** The step's watchdog covers its own work and a fix. */
export const limitOf = ({ stage, inputs }: Task): number =>
  stage && stage !== 'fix' ? Infinity : (inputs.timeoutSecs ?? Infinity) * 1000;

function nextOfAttempt(state: RunState, task: Task, world: World): Timed {
  const ended = (ms: number, result: Result): Timed => ({
    at: task.since + ms,
    fact: { type: 'AttemptEnded', ...attemptOf(task), result },
  });
  if (task.step === MOUNT_CHECK) return ended(0, { exitCode: 0, reason: '' });
  if (task.stopping) return ended(0, imposed('Cancelled', 'The Run was stopped.'));
  const { result, ms, spiral: played } = world.outcomeOf(task);
  const limitMs = limitOf(task);
  const spiral = spiralUnder(stepOf(state, task), attemptOf(task), played);
  if (spiral && played && played.ms <= limitMs) {
    if (spiralsOf(task).length === 0)
      return { at: task.since + played.ms, fact: { type: 'SpiralDetected', ...spiral } };
    if (spiral.action === 'stop')
      return ended(played.ms, assumingConversation(task, { ...spiralling(spiral), worker: result.worker }));
  }
  if (ms <= limitMs) return ended(ms, assumingConversation(task, result));
  const timedOut = { ...imposed('TimedOut', `Stopped after ${limitMs / 1000} s.`), worker: result.worker };
  return ended(limitMs, assumingConversation(task, timedOut));
}

/** An MCP server is ready at once, with the tools that `allow` names, and runs until its agent has ended. */
function comingOfServer(state: RunState, task: Task): Timed[] {
  if (isReady(state, task)) return [];
  const { allow = [] } = state.start.pinned.workflow.tools?.find(({ name }) => name === task.tool?.name) ?? {};
  const tools = JSON.stringify(allow.map((name) => ({ name, description: '', inputSchema: {} })));
  return [{ at: task.since, fact: { type: 'McpServerReady', ...taskOf(task), call: task.call ?? 0, tools } }];
}

/** What will happen next to a task, and when. */
function comingOf(state: RunState, task: Task, world: World): Timed[] {
  if (task.phase === 'Running' && task.tool?.isServer && !task.stopping) return comingOfServer(state, task);
  const failure = serverFailure(task);
  if (failure) return [{ at: task.since, fact: { type: 'AttemptEnded', ...attemptOf(task), result: failure } }];
  if (task.phase === 'Queued' && awaitedServers(state, task).length > 0) return [];
  if (task.phase === 'Running') return [nextOfAttempt(state, task, world)];
  if (task.phase === 'Leasing') return [{ at: task.since, fact: { type: 'LeasesGranted', ...taskOf(task) } }];
  if (task.phase === 'Queued') {
    return [
      { at: task.since, fact: { type: 'AttemptStarted', ...attemptOf(task), worker: taskKey(task), process: '' } },
    ];
  }
  if (task.phase !== 'Asking') return [];
  const { result, ms } = world.outcomeOf(task);
  if (!result.input) return [];
  return [
    { at: task.since + ms, fact: { type: 'GateAnswered', step: task.step, visit: task.visit, input: result.input } },
  ];
}

function coming(state: RunState, world: World): Timed[] {
  const facts = [...state.tasks.values()].flatMap((task) => comingOf(state, task, world));
  if (world.cancelAt === undefined || state.stopRequest) return facts;
  return [...facts, { at: world.cancelAt, fact: world.stop ?? { type: 'StopRequested', reason: 'Cancelled' } }];
}

/** Runs the real engine on a clock that starts at 0 and jumps from one event to the next. */
export async function play(start: RunStarted, world: World): Promise<{ state: RunState; events: RunEvent[] }> {
  const first = { ...start, at: 0 };
  const events: RunEvent[] = [first];
  const state = begin(first);
  let now = 0;
  // No other Run is played, so its concurrency group is free.
  let facts: Fact[] = isQueued(state) ? [{ type: 'GroupEntered' }] : [];
  for (;;) {
    for await (const decision of advanceRun(state, facts, world, () => now)) events.push(...decision);
    if (state.ending) return { state, events };
    const next = coming(state, world);
    now = Math.max(now, Math.min(nextDeadline(state, now) ?? Infinity, ...next.map((it) => it.at)));
    if (now === Infinity) throw new Error('The Run waits for something that never happens.');
    facts = next.filter((it) => it.at <= now).map((it) => it.fact);
  }
}
