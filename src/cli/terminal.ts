import { styleText } from 'node:util';
import { type Line, neutral, styled } from '../views/line.ts';

/** `styleText` heeds NO_COLOR, FORCE_COLOR and whether the stream is a terminal. */
export const display = (line: Line, stream: NodeJS.WriteStream): string =>
  [line]
    .flat()
    .map((piece) =>
      typeof piece === 'string' ? neutral(piece) : styleText(piece.style, neutral(piece.text), { stream }),
    )
    .join('');

export function print(lines: Line[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(lines.map((line) => `${display(line, stream)}\n`).join(''));
}

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2).split('\n'));

export const warn = (text: string): void => print([[styled('yellow', 'warning: '), text]], process.stderr);

export function printError(error: unknown): void {
  const [first = '', ...rest] = (error instanceof Error ? error.message : String(error)).split('\n');
  print([[styled('red', 'error: '), first], ...rest], process.stderr);
}

/** Waits until the bytes are taken, so that a slow reader holds the download back. */
export const writeExactly = (stream: NodeJS.WriteStream, bytes: Uint8Array | string): Promise<void> =>
  new Promise((resolve) => stream.write(bytes, () => resolve()));

/** A reader that has seen enough, such as `head`, is no error. */
export function exitOnClosedPipe(): void {
  const SIGPIPE_EXIT = 141;
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE' && stream === process.stdout) printError(error);
      process.exit(error.code === 'EPIPE' ? SIGPIPE_EXIT : 1);
    });
  }
}

/** What a shell reports after Ctrl-C. */
export const INTERRUPTED_EXIT = 130;
