import type { Pinned } from '../api/pinned.ts';
import type { Step } from '../api/step.ts';
import type { Tool } from '../api/tool.ts';
import { type StepSettings, settingsOf, settingsOfTool } from '../api/workflow.ts';
import { type Edge, type Node, reach, successors, targetsOf } from '../workflow/graph.ts';
import { kindOf } from '../workflow/kinds/index.ts';
import { podTemplatesOf } from '../workflow/pod-templates.ts';
import { capsulesOf, serversOf, toolsOf } from '../workflow/tools.ts';
import { isQueued } from './concurrency/queued.ts';
import { awaitedServers } from './mcp-servers.ts';
import { holderOf, isRunning, progressOf, runningSteps, unheldSteps } from './queries.ts';
import { followsFreshWork } from './retry.ts';
import type { RunState, Task } from './state.ts';
import { isPrelude, stepOf } from './tasks.ts';

/** A kind of Pod that depends on no template. */
export interface Want {
  step: string;
  role?: string;
}

/** Conditions that look like a failure's handler. A wrong guess costs only time. */
const ON_FAILURE = /exit_code\s*(!=\s*0|>|==\s*[1-9])|\breason\s*(==\s*"[^"]|!=\s*"")/;

/** Enough for any cap, and few enough that a large graph costs nothing. */
const HORIZON = 32;

const isLikely = ({ condition }: Edge): boolean => !condition || !ON_FAILURE.test(condition.script);

/** A person, a child Run or the clock may take any time, so nothing behind them is started early. */
const isOpenEnded = (step: Step): boolean => kindOf(step).runsIn !== 'pod';

/** A Pod takes its image and Secrets when it starts. A digest cannot change, and nor can Sluice's own image. */
function canChange({ image, env = {}, envFrom, serviceAccount }: StepSettings): boolean {
  // A token is for one account, and not for a later one of its name.
  if (envFrom || serviceAccount) return true;
  return (image !== undefined && !image.includes('@')) || Object.values(env).some((it) => typeof it !== 'string');
}

const isConnected = ({ network, serviceAccount }: StepSettings) =>
  (network ?? 'none') !== 'none' || serviceAccount !== undefined;

/** Whether a step's commands can reach a registry or an API server. A child Run's may. */
function hasNetwork({ workflow }: Pinned, step: Step): boolean {
  const all = [step, ...toolsOf(workflow, step)];
  return Boolean(step.subgraph) || (!isOpenEnded(step) && all.some((it) => isConnected(settingsOf(workflow, it))));
}

function settingsOfPod({ workflow }: Pinned, step: Step, role?: string): StepSettings {
  const tool = toolsOf(workflow, step).find(({ name }) => role === `tool.${name}`);
  return tool ? settingsOfTool(workflow, tool) : settingsOf(workflow, step);
}

/** Leaves out the Pods whose image or Secrets one of the steps that are yet to end before them could change. */
function unchanging(state: RunState, unfinished: Node[], wants: Want[]): Want[] {
  const { graph, start } = state;
  const connected = unfinished.filter((node) => hasNetwork(start.pinned, node.step));
  if (connected.length === 0) return wants;
  const after = reach([...connected.flatMap(successors), ...graph.finalizers], successors);
  return wants.filter(({ step: name, role }) => {
    const node = graph.node(name);
    // An earlier item, or the agent that calls a capsule, comes before a Pod of its own step.
    const isAfter =
      after.has(node) || (isRunning(state, node) && connected.includes(node) && !state.tasks.get(name)?.stage);
    if (!isAfter) return true;
    return role === 'checkout'
      ? !node.step.checkout?.secretRef
      : !canChange(settingsOfPod(start.pinned, node.step, role));
  });
}

/** Templates are rendered, and services run, only once the step is due. A file that was missing would stay so. */
const allowsEarlyPod = (settings: StepSettings): boolean =>
  settings.earlyPod !== false &&
  !settings.services?.length &&
  podTemplatesOf(settings).length === 0 &&
  !settings.files?.some(({ text }) => text === undefined);

function mayStartEarly(state: RunState, step: Step): boolean {
  const { pinned, retryOf } = state.start;
  const mayBeReused = step.cache || (retryOf && !followsFreshWork(state, { step: step.name, visit: 0 }));
  return !isOpenEnded(step) && !mayBeReused && allowsEarlyPod(settingsOf(pinned.workflow, step));
}

const wantsOfTools = ({ workflow }: Pinned, step: Step, tools: Tool[]): Want[] =>
  tools
    .filter((tool) => allowsEarlyPod(settingsOf(workflow, tool)))
    .map(({ name }) => ({ step: step.name, role: `tool.${name}` }));

/** The Pods that a step's own work begins with: those of its agent's MCP servers, and its own. */
const wantsOfWork = ({ start: { pinned } }: RunState, step: Step): Want[] => [
  ...wantsOfTools(pinned, step, serversOf(pinned.workflow, step)),
  { step: step.name },
];

/** The Pods that a task under way is about to need, besides the one that it has. */
function wantsOfTask(state: RunState, task: Task): Want[] {
  const step = stepOf(state, task);
  if (task.tool || !mayStartEarly(state, step)) return [];
  if (task.fan)
    return task.fan.started < (task.inputs.items?.length ?? 0) && !step.leases ? wantsOfWork(state, step) : [];
  if (task.stage) return task.stage === 'checkout' ? wantsOfWork(state, step) : [];
  // Its leases are asked for, and not yet known to be taken.
  if (task.phase === 'Leasing' || task.phase === 'Leased') return wantsOfWork(state, step);
  // Its own Pod boots while its MCP servers start.
  if (awaitedServers(state, task).length > 0) return [{ step: step.name }];
  const { pinned } = state.start;
  return wantsOfTools(pinned, step, capsulesOf(pinned.workflow, step));
}

function wantsOfStep(state: RunState, node: Node): Want[] {
  if (!mayStartEarly(state, node.step)) return [];
  const { checkout, retry, recover } = node.step;
  const clones = checkout && (progressOf(state, node).visits === 0 || retry?.limit || recover);
  return [...(clones ? [{ step: node.name, role: 'checkout' }] : []), ...wantsOfWork(state, node.step)];
}

/** The Pods that a Run will probably need next, soonest first. */
export function likelyNext(state: RunState): Want[] {
  const tasks = [...state.tasks.values()];
  // Before the mount check, the kubelet would create the very folders that it looks for.
  if (state.stop || isQueued(state) || state.start.pinned.hasSinglePodClaim || tasks.some(isPrelude)) return [];
  // A running agent's wait for its provider mostly lasts seconds, and is no cause to drop Pods.
  const waiting = new Set(
    tasks
      .filter((task) => (task.waiting && task.phase !== 'Running') || isOpenEnded(stepOf(state, task)))
      .map((task) => task.step),
  );
  const moving = tasks.filter((task) => !waiting.has(task.step));
  if (moving.length === 0) return [];

  let seen = 0;
  const onward = (node: Node) =>
    isOpenEnded(node.step) || seen++ > HORIZON ? [] : targetsOf(node.outgoing.filter(isLikely));
  const isShut = (node: Node) =>
    waiting.has(node.name) || state.closed.has(node) || holderOf(state, node) !== undefined;
  const running = new Set(moving.map((task) => state.graph.node(task.step)));
  const ahead = [...reach([...unheldSteps(state), ...[...running].flatMap(onward)], onward, isShut)].slice(0, HORIZON);
  const isLastLeg = waiting.size === 0 && seen <= HORIZON && !ahead.some((node) => isOpenEnded(node.step));
  const last = isLastLeg ? state.graph.finalizers.filter((node) => !progressOf(state, node).rescued) : [];
  const wants = [
    ...moving.flatMap((task) => wantsOfTask(state, task)),
    ...[...ahead, ...last].flatMap((node) => wantsOfStep(state, node)),
  ];
  return wants.length === 0
    ? []
    : unchanging(state, [...reach([...runningSteps(state), ...state.due.keys()], successors)], wants);
}
