import type { Message } from '../../protocol/messages.ts';
import type { Turn } from '../../protocol/transcripts.ts';
import { totalOf } from '../../protocol/usage.ts';
import { type Line, type Piece, styled } from '../line.ts';
import { usageText } from './agents.ts';
import { bold, brief, dim, duration, linesOf, plural } from './format.ts';

/** Every line of a message has this before it, so that no text can pass for a heading. */
const MARGIN = dim('  │ ');

const note = (text: string): Line => ['  ', styled('yellow', text)];

/** A JSON object as one entry a line, with the line breaks of its strings. */
function inputLines(text: string): string[] {
  try {
    const input: unknown = JSON.parse(text);
    if (typeof input !== 'object' || input === null || Array.isArray(input)) return linesOf(text);
    return Object.entries(input).flatMap(([name, value]) => {
      const lines = linesOf(typeof value === 'string' ? value : JSON.stringify(value));
      return lines.length === 1 ? `${name}: ${lines[0]}` : [`${name}:`, ...lines.map((line) => `  ${line}`)];
    });
  } catch {
    return linesOf(text);
  }
}

/** Writes one attempt's transcript, a turn at a time. */
export class TranscriptText {
  readonly #showsSystem: boolean;
  /** By the id of a call. */
  readonly #tools = new Map<string, string>();
  readonly #calls = new Set<string>();
  readonly #used = { tokens: 0, costUsd: 0 };

  /** A harness's system prompt runs to many pages, and so takes one line unless it is asked for. */
  constructor(showsSystem = false) {
    this.#showsSystem = showsSystem;
  }

  turn(turn: Turn): Line[] {
    const { number, pair, tokens, costUsd, status, ms, request, answer, inherited, cut } = turn;
    this.#calls.add(turn.id);
    this.#used.tokens += totalOf(tokens);
    this.#used.costUsd += costUsd;
    const split = `${tokens.input} in, ${tokens.cacheRead + tokens.cacheWrite} cached, ${tokens.output} out`;
    const facts = [
      pair,
      `${usageText({ tokens: totalOf(tokens), costUsd })} (${split})`,
      duration(ms),
      ...placeOf(turn),
    ];
    const notes = [
      cut && `Its messages were not stored. ${cut}`,
      turn.isUnfinished && 'The answer broke off, or reached the limit of its length.',
      status !== 200 && (status === 0 ? 'No answer came.' : `The provider answered with HTTP ${status}.`),
    ];
    return [
      [bold(`Turn ${number}`), dim(` · ${facts.join(' · ')}`)],
      ...(inherited ? [note(`It goes on from ${plural(inherited, 'message')} that an earlier transcript has.`)] : []),
      ...[...request, ...answer].flatMap((message) => this.#message(message)),
      ...notes.flatMap((text) => (text ? [note(text)] : [])),
      '',
    ];
  }

  /** Says so if some of these calls, which the record has, had no turn. */
  lacks(calls: string[]): string | undefined {
    const count = calls.filter((id) => !this.#calls.has(id)).length;
    return count === 0
      ? undefined
      : `The transcript lacks ${plural(count, 'model call')}, which the operator did not store. "sluice events" has the tokens and cost.`;
  }

  total(): Line {
    return dim(this.#calls.size > 0 ? `${plural(this.#calls.size, 'turn')}, ${usageText(this.#used)}` : 'No turns.');
  }

  #message(message: Message): Line[] {
    const { text } = message;
    if (message.kind === 'text' && message.role === 'system' && !this.#showsSystem) {
      return [['  ', dim(`system, ${plural(text.length, 'character')}: ${brief(text, 50)}`)]];
    }
    const lines = message.kind === 'call' ? inputLines(text) : linesOf(text);
    return [['  ', this.#heading(message)], ...(text ? lines.map((line) => [MARGIN, line]) : [])];
  }

  #heading(message: Message): Piece {
    if (message.kind === 'reasoning') return dim('reasoning');
    if (message.kind === 'text') return styled(message.role === 'assistant' ? 'green' : 'blue', message.role);
    if (message.kind === 'call') {
      this.#tools.set(message.id, brief(message.tool));
      return styled('cyan', `call ${brief(message.tool)}`);
    }
    const tool = this.#tools.get(message.id) ?? 'a tool';
    return message.isError ? styled('red', `error of ${tool}`) : styled('magenta', `result of ${tool}`);
  }
}

/** Said only of a turn that does not simply go on from the one before. */
function placeOf({ number, follows, opens }: Turn): string[] {
  if (opens) return number > 1 ? ['starts afresh'] : [];
  return follows !== undefined && follows !== number - 1 ? [`follows turn ${follows}`] : [];
}
