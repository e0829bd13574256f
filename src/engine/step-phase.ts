import type { RunStatus, StepStatus } from '../api/run.ts';
import type { Node } from '../workflow/graph.ts';
import { awaitedServers } from './mcp-servers.ts';
import { holderOf, progressOf, vetoOf } from './queries.ts';
import { heldWaiting } from './ready.ts';
import { vetoText } from './routing/starts.ts';
import type { RunState, Task } from './state.ts';
import { taskKey } from './tasks.ts';

type StepPhase = Pick<StepStatus, 'phase' | 'reason' | 'message' | 'run'>;

/** The statuses of the child Runs under way, by name. */
export type Children = ReadonlyMap<string, RunStatus | undefined>;

function phaseOfTask(state: RunState, task: Task, children: Children): StepPhase {
  const waiting = heldWaiting(state, task) ?? task.waiting;
  if (waiting) return { phase: 'Waiting', ...waiting };
  if (task.stage === 'checkout') return { phase: 'Pending', reason: 'CheckingOut' };
  if (task.stage || task.phase === 'Briefing') return { phase: 'Running', reason: 'Recovering' };
  const [server] = task.phase === 'Queued' && task.servers ? awaitedServers(state, task) : [];
  if (server) {
    const { waiting } = state.tasks.get(taskKey({ ...task, call: task.servers?.get(server)?.call })) ?? {};
    if (waiting) return { phase: 'Waiting', ...waiting };
    return { phase: 'Pending', reason: 'Starting', message: `Waiting for the MCP server "${server}".` };
  }
  if (task.phase !== 'Running') {
    if (task.attempt > 1) return { phase: 'Pending', reason: 'Retrying', message: `Attempt ${task.attempt} is next.` };
    return { phase: 'Pending', reason: 'Starting' };
  }
  const run = task.child?.name;
  const child = children.get(run ?? '');
  if (child?.phase === 'Waiting') return { phase: 'Waiting', reason: child.reason, message: child.message, run };
  return { phase: 'Running', run, ...(task.stopping && { reason: 'Stopping' }) };
}

/** A `forEach` has the phase of its busiest item. */
export function phaseOfVisit(state: RunState, task: Task, children: Children): StepPhase {
  if (!task.fan) return phaseOfTask(state, task, children);
  const items = [...state.tasks.values()].filter((it) => it.step === task.step && it.item !== undefined && !it.tool);
  const phases = items.map((item) => phaseOfTask(state, item, children));
  const [first] = phases;
  if (first && phases.every(({ phase }) => phase === 'Waiting')) return { ...first, run: undefined };
  const hasBegun = task.fan.results.size > 0 || phases.some(({ phase }) => phase === 'Running');
  const message = `${task.fan.results.size} of ${task.inputs.items?.length} items are done.`;
  return { phase: hasBegun ? 'Running' : 'Pending', reason: 'Items', message };
}

export function phaseOfStep(state: RunState, node: Node, children: Children): StepPhase {
  const task = state.tasks.get(node.name);
  if (task) return phaseOfVisit(state, task, children);
  const holder = holderOf(state, node);
  const { outcome, latest } = progressOf(state, node);
  if (holder && (state.due.has(node) || !outcome)) {
    return { phase: 'Pending', reason: 'Held', message: `Held while the failure of ${holder.node.name} is open.` };
  }
  const veto = vetoOf(state, node);
  if (veto) return { phase: 'Pending', reason: 'Held', message: `Held because ${vetoText(veto)}.` };
  if (state.due.has(node)) return { phase: 'Pending', reason: 'Joining', message: 'Waiting for other branches.' };
  const reused = latest?.result.reused;
  if (!reused || outcome?.phase !== 'Succeeded') return outcome ?? { phase: 'Pending' };
  const reason = reused.kind === 'cache' ? 'Cached' : 'Reused';
  return { phase: 'Succeeded', reason, message: `The result of the Run ${reused.run.name}.` };
}
