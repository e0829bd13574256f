import { taskKey } from '../../engine/tasks.ts';
import type { TaskId } from '../../protocol/ids.ts';
import type { Node } from '../../workflow/graph.ts';
import { spendingText, toolCallText, verdictText } from '../text/agents.ts';
import { brief, failure, label, outcome } from '../text/format.ts';
import { answerText } from '../text/mcp.ts';
import { repeatedCallLines, spiralSummary } from '../text/spirals.ts';
import type { Cause } from './causes.ts';
import type { History, Numbered } from './history.ts';

export const subjectOf = ({ step, item }: { step: string; item?: number }): string =>
  item === undefined ? 'It' : label({ step, item });

/** What had happened in a task's visit by the time of one of its events. */
const before = (history: History, node: Node, now: TaskId & { seq: number }) =>
  history
    .eventsOf(node)
    .filter((event) => event.seq < now.seq && 'visit' in event && event.visit === now.visit)
    .filter((event) => 'step' in event && taskKey(event) === taskKey(now));

function failureText({ attempt, stage, step, item, result }: Numbered<'AttemptEnded'>): string {
  const of = item === undefined ? '' : ` of ${label({ step, item })}`;
  return `${stage ? `The ${stage} in attempt` : 'Attempt'} ${attempt}${of} ${failure(result)}`;
}

export function retryCauses(history: History, node: Node, queued: Numbered<'AttemptQueued'>): Cause[] {
  if (queued.attempt === 1 || queued.stage === 'inspect' || queued.stage === 'diagnose') return [];
  const last = before(history, node, queued).findLast(({ type }) => type === 'AttemptEnded' || type === 'Diagnosed');
  if (last?.type !== 'AttemptEnded' || (last.stage === 'checkout' && last.attempt === queued.attempt)) return [];
  return [{ text: `${failureText(last)}, and was retried.` }];
}

export function verdictCauses(history: History, node: Node, diagnosed: Numbered<'Diagnosed'>): Cause[] {
  const failed = before(history, node, diagnosed)
    .filter((event) => event.type === 'AttemptEnded')
    .findLast(({ stage }) => !stage || stage === 'checkout');
  const plan = (diagnosed.diagnosis.repair_plan ?? []).map((command) => ({ text: `$ ${brief(command)}` }));
  return [
    ...(failed ? [{ text: `${failureText(failed)}.` }] : []),
    { text: `The verdict was ${verdictText(diagnosed.diagnosis)}`, causes: plan },
  ];
}

export function callCauses(history: History, node: Node, called: Numbered<'ToolCalled'>): Cause[] {
  const isOwn = (it: TaskId) => it.visit === called.visit && taskKey(it) === taskKey(called);
  const [ended, answer] = [
    history.all(node, 'CallEnded').find(isOwn),
    history.all(node, 'McpCallAnswered').find(isOwn),
  ];
  const how = answer ? answerText(answer).replace(/\.$/, '') : ended ? outcome(ended.result) : 'has not ended';
  return [{ text: `${subjectOf(called)} called ${toolCallText(called)} (call ${called.call}), which ${how}.` }];
}

export function spiralCauses(spiral: Numbered<'SpiralDetected'>): Cause[] {
  const text = `${subjectOf(spiral)} got into a spiral in attempt ${spiral.attempt}. ${spiralSummary(spiral)}`;
  return [{ text, causes: repeatedCallLines(spiral).map((line) => ({ text: line })) }];
}

export function spendingCauses(history: History, node: Node): Cause[] {
  const byPair = Map.groupBy(history.all(node, 'ModelCalled'), ({ pair }) => pair);
  return [...byPair].map(([pair, calls]) => ({ text: `It was charged for ${pair}: ${spendingText(calls)}.` }));
}
