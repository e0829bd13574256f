import { plural } from '../../api/text.ts';
import { taskKey } from '../../engine/tasks.ts';
import type { AttemptId } from '../../protocol/ids.ts';
import type { Result, Reuse } from '../../protocol/result.ts';
import { type Line, neutral, type Piece, type Style, styled, textOf } from '../line.ts';

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
  ['s', 1],
] as const;

/** `0.4s`, `12s`, `3m5s`, `2d4h`. */
export function duration(ms: number): string {
  if (ms < 9950) return `${Math.round(Math.max(0, ms) / 100) / 10}s`;
  const secs = Math.round(ms / 1000);
  const largest = UNITS.findIndex(([, size]) => secs >= size);
  return UNITS.slice(largest, largest + 2)
    .map(([unit, size], index) => {
      const rest = index === 0 ? secs : secs % (UNITS[largest]?.[1] ?? 1);
      return rest >= size ? `${Math.floor(rest / size)}${unit}` : '';
    })
    .join('');
}

const PHASE_STYLES: Record<string, Style> = {
  Succeeded: 'green',
  Failed: 'red',
  Cancelled: 'yellow',
  Waiting: 'yellow',
  Running: 'cyan',
};

export const phase = (name: string): Piece => styled(PHASE_STYLES[name] ?? 'dim', name);

export const bold = (text: string): Piece => styled('bold', text);
export const dim = (text: string): Piece => styled('dim', text);

/** Columns as kubectl prints them. A row's last cell is not padded, so it may be long. */
export function table(rows: Piece[][]): Line[] {
  const width = (cell: Piece | undefined) => neutral(textOf(cell ?? '')).length;
  const widths = (rows[0] ?? []).map((_, column) => rows.reduce((most, row) => Math.max(most, width(row[column])), 0));
  return rows.map((row) => {
    const last = row.findLastIndex((cell) => width(cell) > 0);
    return row
      .slice(0, last + 1)
      .flatMap((cell, column) =>
        column === last ? cell : [cell, ' '.repeat((widths[column] ?? 0) - width(cell) + 3)],
      );
  });
}

export const indent = (lines: Line[], by = 2): Line[] => lines.map((line) => [' '.repeat(by), line].flat());

export const linesOf = (text: string): string[] => text.replace(/\r?\n$/, '').split(/\r?\n/);

/** Text for one line of a table or sentence. */
export function brief(text: string, most = 200): string {
  const flat = text
    .slice(0, most * 4)
    .trim()
    .replaceAll(/\s*\n\s*/g, ' ');
  return flat.length > most || text.length > most * 4 ? `${flat.slice(0, most - 1).toWellFormed()}…` : flat;
}

export { plural };

export const withMessage = (head: string, message: string | undefined): string =>
  message ? `${head}: ${brief(message, 500)}` : head;

/** A step's name, with its item or call, the visit and attempt where they are not the first, and the stage. */
export function label({ visit = 1, attempt = 1, stage, ...task }: Partial<AttemptId> & { step: string }): string {
  const parts = [visit > 1 && `visit ${visit}`, attempt > 1 && `attempt ${attempt}`, stage].filter(Boolean);
  return taskKey(task) + (parts.length > 0 ? ` (${parts.join(', ')})` : '');
}

export function failure({ exitCode, reason, message }: Result): string {
  if (reason === 'Cancelled') return 'was stopped';
  const isPlain = reason === '' || reason === 'NonZeroExit';
  return `failed with exit code ${exitCode}${isPlain ? '' : ` (${withMessage(reason, message?.replace(/\.$/, ''))})`}`;
}

export const source = ({ kind, run }: Reuse): string =>
  `${kind === 'cache' ? 'cached by' : 'reused from'} the Run ${run.name}`;

/** What completes "the step …", for a visit's result. */
export const outcome = (result: Result): string =>
  ownOutcome(result) + keptText(result) + (result.reused ? ` (${source(result.reused)})` : '');

function keptText({ artifacts = [] }: Result): string {
  const names = [...new Set(artifacts.map(({ name }) => name))];
  return names.length === 0 ? '' : `, keeping the artifact${names.length > 1 ? 's' : ''} ${names.join(', ')}`;
}

function ownOutcome(result: Result): string {
  const { exitCode, reason, input } = result;
  if (result.passedOver) return 'was passed over';
  if (input) {
    const comment = input.comment ? ` (${JSON.stringify(brief(input.comment))})` : '';
    return `was answered "${input.option}" by ${input.by}${comment}`;
  }
  if (reason !== '') return failure(result);
  return exitCode === 0 ? 'succeeded' : `succeeded with exit code ${exitCode}`;
}
