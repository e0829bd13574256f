import type { GateStatus } from '../../api/run.ts';
import type { RunSummary } from '../../protocol/records.ts';
import type { Size } from '../../views/graph/layout.ts';
import { type Line, styled } from '../../views/line.ts';
import { pointerLines } from '../../views/text/evidence.ts';
import { bold, dim, linesOf } from '../../views/text/format.ts';
import { clamp, fit, wrap } from './text.ts';

export interface Key {
  /** `up`, `return` and so on, or the character. Empty for pasted text, which is never a command. */
  name: string;
  /** What it types. */
  text: string;
}

/** An answer in the making. It keeps the gate as it was read, so it cannot land on a later visit. */
export interface Question {
  run: Pick<RunSummary, 'name' | 'uid'>;
  gate: GateStatus;
  /** None at first, so that a stray Enter answers nothing. */
  option?: number;
  comment: string;
  scroll: number;
  refusal?: string;
  /** What the gate shows, once that has been read. */
  evidence?: Line[];
}

const SCROLLS: Record<string, number> = { up: -1, down: 1, pageup: -10, pagedown: 10, home: -Infinity, end: Infinity };

/** Evidence may be too long to wrap for every frame. */
const wrapped = new WeakMap<Line[], { width: number; rows: Line[] }>();

function rowsOf(evidence: Line[], width: number): Line[] {
  const known = wrapped.get(evidence);
  const rows = known?.width === width ? known.rows : evidence.flatMap((line) => wrap(line, width));
  wrapped.set(evidence, { width, rows });
  return rows;
}

export function edit(question: Question, { name, text }: Key): Question {
  const { gate, option, comment, scroll } = question;
  const count = gate.options.length;
  if (name === 'right' || name === 'tab') return { ...question, option: ((option ?? -1) + 1) % count };
  if (name === 'left' || name === 'backtab') return { ...question, option: ((option ?? 0) + count - 1) % count };
  const by = SCROLLS[name];
  if (by) return { ...question, scroll: Math.max(0, scroll + by) };
  if (name === 'backspace') return { ...question, comment: comment.replace(/.$/su, '') };
  return { ...question, comment: comment + text };
}

/** The rows that cover the bottom of the screen, and the scrolling held to what there is. */
export function questionPane(question: Question, { width, height }: Size): { lines: Line[]; scroll: number } {
  const { run, gate, option, comment, refusal } = question;
  const options = gate.options.map((name, at) => (at === option ? styled('inverse', `(●) ${name}`) : `( ) ${name}`));
  const form = [
    '',
    ...wrap([dim('Answer   '), ...options.flatMap((it) => [it, '  '])], width, 9),
    ...wrap([dim('Comment  '), comment, '▏'], width, 9).slice(-2),
    ...(refusal ? wrap(styled('red', refusal), width).slice(0, 3) : []),
  ];
  const head = [...linesOf(gate.question.trim()), ...pointerLines(gate)].flatMap((line) => wrap(line, width));
  const asked = question.evidence ? head.concat(rowsOf(question.evidence, width)) : head;
  const room = Math.max(1, height - form.length - 1);
  const scroll = clamp(question.scroll, 0, asked.length - room);
  const more = asked.length > room ? '(↑↓ for the rest) ' : '';
  const title = [styled('yellow', '━ '), bold(gate.step), ` of ${run.name} asks ${more}`];
  return {
    lines: [fit(title, width, { text: '━', style: 'yellow' }), ...asked.slice(scroll, scroll + room), ...form],
    scroll,
  };
}
