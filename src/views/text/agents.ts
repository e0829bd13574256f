import type { AgentSummary, Experience } from '../../protocol/agent.ts';
import type { RunEvent } from '../../protocol/events.ts';
import type { VerdictCount } from '../../protocol/records.ts';
import { isTurnedAway, totalOf, type Usage } from '../../protocol/usage.ts';
import type { Line } from '../line.ts';
import { bold, brief, dim, duration, indent, linesOf, plural, table, withMessage } from './format.ts';

type Called = Extract<RunEvent, { type: 'ModelCalled' }>;

const DOLLARS = { style: 'currency', currency: 'USD', maximumFractionDigits: 6 } as const;

export const usageText = ({ tokens, costUsd }: Usage): string =>
  plural(tokens, 'token') + (costUsd > 0 ? `, ${costUsd.toLocaleString('en-US', DOLLARS)}` : '');

export const spendingText = (calls: Called[]): string =>
  `${plural(calls.filter((call) => !isTurnedAway(call)).length, 'model call')}, ${usageText({
    tokens: calls.reduce((sum, { tokens }) => sum + totalOf(tokens), 0),
    costUsd: calls.reduce((sum, { costUsd }) => sum + costUsd, 0),
  })}`;

export function modelCallText({ pair, tokens, costUsd, status, ms, byChild, wait }: Called): string {
  const split = `${tokens.input} in, ${tokens.cacheRead + tokens.cacheWrite} cached, ${tokens.output} out`;
  const fault = status === 200 ? '' : status === 0 ? ', no answer' : `, HTTP ${status}`;
  const next = wait ? `, next try due in ${duration(wait.ms)}` : '';
  const usage = usageText({ tokens: totalOf(tokens), costUsd });
  return `${pair}${byChild ? ' in a child Run' : ''}: ${usage} (${split}), ${duration(ms)}${fault}${next}`;
}

export function toolUseText({ toolCalls }: AgentSummary): string {
  const uses = Object.entries(toolCalls).map(([name, count]) => `${name} ×${count}`);
  return uses.length > 0 ? brief(`used ${uses.join(', ')}`) : 'used no tools';
}

export const toolCallText = ({ tool, arguments: given }: Extract<RunEvent, { type: 'ToolCalled' }>): string =>
  brief(`${tool} ${JSON.stringify(given)}`);

interface Verdict {
  action: string;
  reasoning: string;
  source: string;
  cause?: string;
  pair?: string;
}

export function verdictText({ action, reasoning, source, cause, pair }: Verdict): string {
  const note = source === 'synthetic' ? ` (synthetic, ${cause})` : cause ? ` (not carried out, ${cause})` : '';
  return withMessage(`${action}${pair ? ` to ${pair}` : ''}${note}`, reasoning);
}

const OUTCOMES = ['succeeded', 'failed', 'pending'] as const;

export function verdictTable(counts: VerdictCount[]): Line[] {
  const sum = (some: VerdictCount[]) => String(some.reduce((total, { count }) => total + count, 0));
  const kinds = Map.groupBy(counts, ({ action, source }) => `${action} ${source}`);
  return table([
    ['ACTION', 'SOURCE', 'VERDICTS', ...OUTCOMES].map((name) => dim(name.toUpperCase())),
    ...[...kinds].map(([kind, alike]) => [
      ...kind.split(' '),
      sum(alike),
      ...OUTCOMES.map((outcome) => sum(alike.filter((it) => it.outcome === outcome))),
    ]),
  ]);
}

export const experienceLines = (experiences: Experience[], now: number): Line[] =>
  experiences.flatMap(({ text, run, workflow, step, at }) => [
    [bold(`${run}/${step}`), dim(` ${workflow ? `of ${workflow}, ` : ''}${duration(now - Date.parse(at))} ago`)],
    ...indent(linesOf(text)),
  ]);
