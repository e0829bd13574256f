import stringWidth from 'string-width';
import { type Line, neutral, type Piece, type Style, styled } from '../../views/line.ts';

const PLAIN = /^[ -~·×…\u2500-\u259f✓✗]*$/;
const segmenter = new Intl.Segmenter();

/** Text as it will be shown. A tab would move the cursor past what was measured. */
const shown = (text: string) => neutral(text).replaceAll('\t', '    ');

/** One string for each column of the terminal. A wide character is followed by an empty one. */
export function cellsOf(text: string): string[] {
  const safe = shown(text);
  if (PLAIN.test(safe)) return [...safe];
  return [...segmenter.segment(safe)].flatMap(({ segment }) => {
    const width = stringWidth(segment);
    return width === 0 ? [] : [segment, ...Array<string>(width - 1).fill('')];
  });
}

export const widthOf = (text: string): number => cellsOf(text).length;

export interface Cell {
  text: string;
  style?: Style;
}

export const cellsOfLine = (line: Line): Cell[] =>
  [line].flat().flatMap((piece) => {
    const { text, style }: Cell = typeof piece === 'string' ? { text: piece } : piece;
    return cellsOf(text).map((cell) => ({ text: cell, style }));
  });

/** Joins cells of one style. What is left of a wide character that was cut becomes a space. */
export function piecesOf(cells: Cell[]): Piece[] {
  const runs: Cell[] = [];
  const isWide = (cell?: Cell) => cell !== undefined && cell.text > '\u1000' && widthOf(cell.text) > 1;
  for (const [at, cell] of cells.entries()) {
    const isHalf = cell.text === '' ? !isWide(cells[at - 1]) : isWide(cell) && cells[at + 1]?.text !== '';
    const text = isHalf ? ' ' : cell.text;
    const last = runs.at(-1);
    if (last && last.style === cell.style) last.text += text;
    else runs.push({ text, style: cell.style });
  }
  return runs.map(({ text, style }) => (style ? styled(style, text) : text));
}

/** Exactly `width` columns: cut with an ellipsis, or filled up. */
export function fit(line: Line, width: number, filler: Cell = { text: ' ' }): Piece[] {
  if (width <= 0) return [];
  const cells = cellsOfLine(line);
  if (cells.length > width) return piecesOf([...cells.slice(0, width - 1), { ...cells[width - 1], text: '…' }]);
  return piecesOf([...cells, ...Array<Cell>(width - cells.length).fill(filler)]);
}

/** `right` at the right edge, and as much of `left` as fits before it. */
export const spread = (left: Line, right: Line, width: number, filler?: Cell): Piece[] => [
  ...fit(left, width - cellsOfLine(right).length, filler),
  ...fit(right, Math.min(width, cellsOfLine(right).length)),
];

/** Breaks at a space if there is one near the edge. Later rows are indented by `hang`. */
export function wrap(line: Line, width: number, hang = 0): Line[] {
  const cells = cellsOfLine(line);
  const rows: Line[] = [];
  for (let start = 0; start < cells.length || rows.length === 0; ) {
    const indent = rows.length > 0 ? hang : 0;
    const room = Math.max(2, width - indent);
    const space = cells.slice(start, start + room).findLastIndex(({ text }) => text === ' ');
    let end = start + (start + room < cells.length && space > room * 0.6 ? space + 1 : room);
    if (cells[end]?.text === '') end -= 1;
    rows.push([' '.repeat(indent), ...piecesOf(cells.slice(start, end))]);
    start = Math.max(end, start + 1);
  }
  return rows;
}

/** Exactly `height` rows of exactly `width` columns. */
export const block = (lines: Line[], width: number, height: number): Piece[][] =>
  Array.from({ length: Math.max(0, height) }, (_, row) => fit(lines[row] ?? '', width));

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** Where a window starts that has `centre` in its middle, as far as the content allows. */
export const windowAt = (centre: number, window: number, content: number): number =>
  clamp(Math.round(centre - window / 2), 0, content - window);
