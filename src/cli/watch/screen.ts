import { emitKeypressEvents, type Key as Keypress } from 'node:readline';
import type { Size } from '../../views/graph/layout.ts';
import type { Line } from '../../views/line.ts';
import { display } from '../terminal.ts';
import { setTerminalOwner } from '../terminal-sharing.ts';
import type { Key } from './question.ts';
import { block } from './text.ts';

/** The other screen, no cursor, no wrapping, and pastes in brackets. */
const ENTER = '\u001b[?1049h\u001b[?25l\u001b[?7l\u001b[?2004h';
const LEAVE = '\u001b[?2004l\u001b[?7h\u001b[?25h\u001b[?1049l';
const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

function keyOf(typed: string | undefined, { name = '', ctrl, shift }: Keypress, isPasted: boolean): Key {
  const text = typed && !/\p{Cc}/u.test(typed) ? typed : '';
  if (isPasted) return { name: '', text: typed && !text ? ' ' : text };
  if (ctrl) return { name: `ctrl-${name}`, text: '' };
  return { name: text || (name === 'tab' && shift ? 'backtab' : name), text };
}

/** Owns the terminal, and gives it back as it was however the process ends. */
export class Screen {
  #rows: string[] = [];
  #isOpen = false;

  constructor(onKey: (key: Key) => void, onResize: () => void) {
    let isPasting = false;
    const redraw = () => {
      this.#rows = [];
      onResize();
    };
    emitKeypressEvents(process.stdin);
    process.stdin.on('keypress', (typed: string | undefined, keypress: Keypress) => {
      const key = keyOf(typed, keypress, isPasting);
      if (keypress.name?.startsWith('paste-')) isPasting = keypress.name === 'paste-start';
      else if (key.name === 'ctrl-l') redraw();
      else onKey(key);
    });
    process.stdout.on('resize', redraw);
    process.on('exit', () => this.close()).on('uncaughtExceptionMonitor', () => this.close());
    for (const [signal, code] of Object.entries(SIGNALS)) process.on(signal, () => process.exit(code));
    this.#enter();
    setTerminalOwner({
      close: () => this.#leave(),
      open: () => {
        this.#enter();
        redraw();
      },
    });
  }

  get size(): Size {
    return { width: process.stdout.columns || 80, height: process.stdout.rows || 24 };
  }

  /** Writes only the rows that have changed. */
  show(lines: Line[]): void {
    if (!this.#isOpen) return;
    const rows = block(lines, this.size.width, this.size.height).map((row) => display(row, process.stdout));
    const changes = rows.map((row, at) => (row === this.#rows[at] ? '' : `\u001b[${at + 1};1H\u001b[K${row}`));
    this.#rows = rows;
    process.stdout.write(changes.join(''));
  }

  close(): void {
    setTerminalOwner(undefined);
    this.#leave();
  }

  #enter(): void {
    process.stdin.setRawMode(true).resume();
    process.stdout.write(ENTER);
    this.#isOpen = true;
  }

  #leave(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    process.stdout.write(LEAVE);
    process.stdin.setRawMode(false).pause();
  }
}
