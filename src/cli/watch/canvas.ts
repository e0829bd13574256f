import type { Box } from '../../views/graph/grid.ts';
import type { Point } from '../../views/graph/layout.ts';
import type { Line, Style } from '../../views/line.ts';
import { type Cell, cellsOfLine, piecesOf } from './text.ts';

const [UP, DOWN, LEFT, RIGHT] = [1, 2, 4, 8];
/** By the sum of the sides that a cell's lines leave through. */
const JOINTS = ' │││─╯╮┤─╰╭├─┴┬┼';

/** A window on a larger drawing. What falls outside it is dropped. */
export class Canvas {
  readonly #window: Box;
  readonly #rows: Array<Array<Cell & { sides?: number }>>;

  constructor(window: Box) {
    this.#window = window;
    this.#rows = Array.from({ length: window.height }, () => Array<Cell>(window.width).fill({ text: ' ' }));
  }

  write({ x, y }: Point, line: Line): void {
    if (!this.#rows[y - this.#window.y]) return;
    for (const [at, cell] of cellsOfLine(line).entries()) this.#change({ x: x + at, y }, () => cell);
  }

  /** A line with right angles, which joins those that it meets. */
  trace(corners: Point[], style: Style): void {
    for (const [at, end] of corners.entries()) {
      let here = corners[at - 1] ?? end;
      while (here.x !== end.x || here.y !== end.y) {
        const next = { x: here.x + Math.sign(end.x - here.x), y: here.y + Math.sign(end.y - here.y) };
        this.#join(here, next, style);
        this.#join(next, here, style);
        here = next;
      }
    }
  }

  lines(): Line[] {
    return this.#rows.map(piecesOf);
  }

  #join(at: Point, towards: Point, style: Style): void {
    const vertical = towards.y < at.y ? UP : DOWN;
    const horizontal = towards.x < at.x ? LEFT : RIGHT;
    this.#change(at, (before = 0) => {
      const sides = before | (towards.x === at.x ? vertical : horizontal);
      return { text: JOINTS.charAt(sides), style, sides };
    });
  }

  #change({ x, y }: Point, make: (sides?: number) => Cell): void {
    const row = this.#rows[y - this.#window.y];
    const cell = row?.[x - this.#window.x];
    if (row && cell) row[x - this.#window.x] = make(cell.sides);
  }
}
