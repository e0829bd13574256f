import type { Size } from '../../views/graph/layout.ts';
import { type Line, textOf } from '../../views/line.ts';
import { bold, dim } from '../../views/text/format.ts';
import type { Page, Request } from './page.ts';
import { clamp, wrap } from './text.ts';

/** Some text to show on a page of its own. */
export interface Text {
  title: string;
  /** All of its lines, none with a line break. If this throws, the footer shows why, and it is tried again. */
  read(): Promise<Line[]>;
  /** How often to read it again. Without this it is read once. */
  everyMs?: number;
}

const PAUSE_MS = 1000;
/** Wrapping a longer line would hold up the keys. */
const LINE_CHARS = 20_000;

function shortened(line: Line): Line {
  const text = textOf(line);
  const rest = text.length - LINE_CHARS;
  return rest > 0 ? [text.slice(0, LINE_CHARS).toWellFormed(), dim(` … and ${rest} more characters`)] : line;
}

/** Scrolls through a text. Only the lines in sight are wrapped, so its length does not matter. */
export class TextPage implements Page {
  readonly pauseMs = PAUSE_MS;
  readonly #text: Text;
  #lines?: Line[];
  #nextReading = 0;
  /** The first row in sight: a line, and a row of that line. At Infinity the page stays at the end as the text grows. */
  #top = { line: 0, row: 0 };
  #size: Size = { width: 80, height: 1 };
  readonly #wrapped = new Map<number, Line[]>();

  constructor(text: Text) {
    this.#text = text;
  }

  async refresh(): Promise<boolean> {
    if (Date.now() < this.#nextReading) return false;
    this.#lines = await this.#text.read();
    this.#wrapped.clear();
    this.#nextReading = Date.now() + (this.#text.everyMs ?? Infinity);
    return false;
  }

  draw({ width, height }: Size) {
    if (width !== this.#size.width) this.#wrapped.clear();
    this.#size = { width, height: Math.max(1, height - 1) };
    const count = this.#lines?.length ?? 0;
    const top = this.#shownTop();
    const rows: Line[] = [];
    let line = top.line;
    for (; line < count && rows.length < top.row + this.#size.height; line++) rows.push(...this.#rowsOf(line));
    return {
      lines: [bold(this.#text.title), ...(this.#lines ? rows.slice(top.row) : [dim('Reading…')])].slice(0, height),
      keys: '↑↓ PgUp PgDn Home End scroll  Esc back  q quit',
      note: count > 0 ? `${top.line + 1}-${line} of ${count}` : undefined,
    };
  }

  press(key: string): Request | undefined {
    const page = this.#size.height;
    const by = { up: -1, k: -1, down: 1, j: 1, pageup: -page, pagedown: page }[key];
    if (key === 'escape') return 'back';
    if (key === 'home') this.#top = { line: 0, row: 0 };
    else if (key === 'end') this.#top = { line: Infinity, row: 0 };
    else if (by) this.#top = this.#moved(this.#shownTop(), by);
    return undefined;
  }

  #rowsOf(line: number): Line[] {
    const rows = this.#wrapped.get(line) ?? wrap(shortened(this.#lines?.[line] ?? ''), this.#size.width);
    this.#wrapped.set(line, rows);
    return rows;
  }

  #moved(from: { line: number; row: number }, by: number) {
    let [line, row] = [from.line, from.row + by];
    while (row < 0 && line > 0) row += this.#rowsOf(--line).length;
    while (line < (this.#lines?.length ?? 0) && row >= this.#rowsOf(line).length) row -= this.#rowsOf(line++).length;
    return { line, row: clamp(row, 0, Infinity) };
  }

  /** The top, held back so that the last page is full. */
  #shownTop() {
    const last = this.#moved({ line: this.#lines?.length ?? 0, row: 0 }, -this.#size.height);
    const { line, row } = this.#top;
    return line > last.line || (line === last.line && row > last.row) ? last : this.#top;
  }
}
