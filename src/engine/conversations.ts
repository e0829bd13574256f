// `agent.continue`: which conversation a task begins with, and which one it leaves.
import { type Continuation, harnessOf, type KeptConversation } from '../protocol/conversations.ts';
import type { AgentInputs, Inputs } from '../protocol/inputs.ts';
import { imposed, type Result } from '../protocol/result.ts';
import { progressOf } from './queries.ts';
import type { RunState, Task } from './state.ts';

/** What a step's latest visit left to be continued. A visit that was passed over does not count. */
export interface Conversations {
  visit: number;
  /** The places of that visit's start and end in the record. */
  began: number;
  ended: number;
  /** By `itemKey`. */
  kept: Map<string, KeptConversation>;
}

/** The items of another visit may come in another order, so an item is known by its value. Equal ones are counted. */
function itemKey(items: string[] = [], item?: number): string {
  if (item === undefined) return '';
  return `${items.slice(0, item).filter((it) => it === items[item]).length} ${items[item]}`;
}

/** A step's entry in the state, once this visit of it has ended. */
export function conversationsAfter(state: RunState, visit: Task, { conversations = [] }: Result): Conversations {
  return {
    visit: visit.visit,
    began: progressOf(state, state.graph.node(visit.step)).visit?.seq ?? 0,
    ended: state.seq,
    kept: new Map(conversations.map((it) => [itemKey(visit.inputs.items, it.item), it])),
  };
}

function continuationOf(state: RunState, task: Task, step: string): Continuation {
  const source = state.graph.node(step);
  const named = progressOf(state, source).conversations;
  if (!named) return { step };
  const key = itemKey(state.tasks.get(task.step)?.inputs.items, task.item);
  // Each round of a fix loop has added to the conversation, and the next one must not forget those rounds.
  const own = progressOf(state, state.graph.node(task.step)).conversations;
  const further = own && own.began > named.ended ? own.kept.get(key) : undefined;
  if (further) return { step: task.step, visit: own?.visit, kept: further };
  return { step, visit: named.visit, kept: named.kept.get(source.step.forEach ? key : '') };
}

/** Empty for a step that has no part in any `continue`, whose cache key so stays as it is. */
export function conversationInputs(state: RunState, task: Task): Pick<Inputs, 'keepsConversation' | 'continues'> {
  const { agent, forEach } = state.graph.node(task.step).step;
  if (!agent) return {};
  const isNamed = state.graph.nodes.some(({ step }) => step.agent?.continue === task.step);
  if (!agent.continue) return isNamed ? { keepsConversation: true } : {};
  if (forEach && task.item === undefined) return { keepsConversation: true };
  return { keepsConversation: true, continues: continuationOf(state, task, agent.continue) };
}

function withinHarness(agent: AgentInputs, harness: string): AgentInputs {
  const fits = (pair: string) => harnessOf(pair) === harness;
  const pair = [agent.pair, ...agent.escalate, ...agent.alternates].find(fits) ?? agent.pair;
  return { ...agent, pair, escalate: agent.escalate.filter(fits), alternates: agent.alternates.filter(fits) };
}

/** Leaves an agent only the pairs that can read its conversation, both to begin with and for recovery to move to. */
export function withPairsThatContinue(inputs: Inputs): Inputs {
  const [{ agent }, kept] = [inputs, inputs.continues?.kept];
  return agent && kept ? { ...inputs, agent: withinHarness(agent, kept.harness) } : inputs;
}

/** The end of a task that cannot have its conversation. No Pod or retry could change that. */
export function unusableConversation({ inputs: { agent, continues } }: Task): Result | undefined {
  if (!agent || !continues?.kept) return undefined;
  const { step, kept } = continues;
  if ('lost' in kept) return imposed('ContinueFailed', `The conversation of "${step}" was not kept. ${kept.lost}`);
  const own = harnessOf(agent.pair);
  if (own === kept.harness) return undefined;
  const mend = `Give this step a pair of ${kept.harness}, as its "harness" or among its "alternates".`;
  return imposed(
    'ContinueFailed',
    `The conversation of "${step}" is ${kept.harness}'s, which ${own} cannot read. ${mend}`,
  );
}

/** What a task leaves: the conversation of its last attempt, or if that has none, the one that it began with. */
export function conversationLeft({ worked, inputs }: Task, outcome: Result): Pick<Result, 'conversations'> {
  const began = inputs.continues?.kept;
  const conversations = outcome.conversations ?? worked?.conversations ?? (began && [began]);
  return conversations ? { conversations } : {};
}

/** The conversations of a `forEach`, from its items' results. */
export function conversationsOfItems(results: Result[]): Pick<Result, 'conversations'> {
  const conversations = results.flatMap((result, item) => (result.conversations ?? []).map((it) => ({ ...it, item })));
  return conversations.length > 0 ? { conversations } : {};
}
