import type { Attempt } from '../../views/attempts.ts';
import { type Line, neutral, styled } from '../../views/line.ts';
import { dim, label } from '../../views/text/format.ts';
import { display, writeExactly } from '../terminal.ts';
import { LineSplitter, type LogLine, timestamper } from './lines.ts';
import type { Output } from './stream.ts';

type Outputs = AsyncIterable<Output>;

/** The attempt's own bytes, each on the stream that it wrote them to. */
export async function writeBytes(outputs: Outputs, timestamps: boolean): Promise<void> {
  const stamp = timestamper();
  for await (const { chunk } of outputs) {
    if (chunk) await writeExactly(process[chunk.stream], timestamps ? stamp(chunk) : Buffer.from(chunk.data, 'base64'));
  }
}

async function writeLines(outputs: Outputs, format: (attempt: Attempt, line: LogLine) => string): Promise<void> {
  const splitters = new Map<string | undefined, LineSplitter>();
  for await (const { attempt, chunk } of outputs) {
    const splitter = splitters.get(attempt.worker) ?? new LineSplitter();
    splitters.set(attempt.worker, splitter);
    const lines = chunk ? splitter.push(chunk) : splitter.end(attempt.endedAt ?? Date.now());
    await writeExactly(process.stdout, lines.map((line) => `${format(attempt, line)}\n`).join(''));
  }
}

/** `step | text` for stdout and `step ! text` for stderr. */
export const prefixed = (attempt: Attempt, { stream, time, text }: LogLine, timestamps: boolean): Line => [
  timestamps ? dim(`${new Date(time).toISOString()} `) : '',
  styled('cyan', label(attempt)),
  stream === 'stdout' ? dim(' | ') : styled('red', ' ! '),
  text,
];

export const writePrefixed = (outputs: Outputs, timestamps: boolean): Promise<void> =>
  writeLines(outputs, (attempt, line) => display(prefixed(attempt, line, timestamps), process.stdout));

export const writeJsonLines = (outputs: Outputs): Promise<void> =>
  writeLines(outputs, ({ step, item, call, visit, attempt, stage, worker }, { time, stream, text }) =>
    neutral(
      JSON.stringify({
        time: new Date(time).toISOString(),
        step,
        item,
        call,
        visit,
        attempt,
        stage,
        worker,
        stream,
        text,
      }),
    ),
  );
