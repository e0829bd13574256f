import { LIMITS } from '../../api/limits.ts';
import { cutAnswer, type ToolAnswer } from '../../protocol/agent.ts';
import type { Result } from '../../protocol/result.ts';
import type { Stream } from '../../protocol/runner.ts';

const TAIL_CHARS = 8 * 1024;

/** A whole stream of the capsule, or undefined if it is longer than `maxBytes`. */
export type ReadStream = (stream: Stream, maxBytes: number) => Promise<string | undefined>;

const tail = (text: string, most: number) =>
  text.length > most ? `[${text.length - most} earlier characters]\n${text.slice(-most).toWellFormed()}` : text;

/** What the model is told of a capsule's result. It pays for every character, hence the caps. */
export async function toolAnswerOf(
  { exitCode, reason, message, output, realOutput }: Result,
  read: ReadStream,
): Promise<ToolAnswer> {
  const text = async (stream: Stream) =>
    (await read(stream, LIMITS.streamBytes)) ?? `[The ${stream} is too long to show.]`;
  if (reason === '') return { isError: false, text: realOutput ?? cutAnswer(output ?? (await text('stdout'))) };
  const parts = [
    message || `The tool exited with code ${exitCode}.`,
    tail(await text('stdout'), TAIL_CHARS),
    tail(await text('stderr'), TAIL_CHARS),
  ];
  return { isError: true, text: parts.filter((part) => part !== '').join('\n') };
}
