import { attemptOf } from '../../engine/tasks.ts';
import type { Turn } from '../../protocol/transcripts.ts';
import type { Wanted } from '../../views/attempts.ts';
import type { Line } from '../../views/line.ts';
import { bold, label } from '../../views/text/format.ts';
import { TranscriptText } from '../../views/text/transcripts.ts';
import { answeredCalls, requireAgent } from '../../views/transcripts.ts';
import type { Access } from '../cluster/index.ts';
import { display, warn, writeExactly } from '../terminal.ts';
import { AttemptReader } from './stream.ts';

const write = (lines: Line[]) =>
  writeExactly(process.stdout, lines.map((line) => `${display(line, process.stdout)}\n`).join(''));

/** The transcript of one attempt, or those of a `forEach`'s items in order. As JSON, each turn is one line. */
export async function writeTranscripts(
  access: Access,
  name: string,
  wanted: Wanted,
  { follow = false, system = false, asJson = false },
): Promise<void> {
  const reader = new AttemptReader<Turn>(access, follow, {
    require: requireAgent,
    async page(uid, worker, from) {
      const { turns, more } = await access.records.turnPage(uid, worker, from);
      return { chunks: turns, more };
    },
    placeOf: ({ number }) => number,
  });
  let current: { title: string; text: TranscriptText } | undefined;
  for await (const { attempt, chunk: turn } of reader.step(name, wanted)) {
    const title = label(attempt);
    if (current?.title !== title) {
      if (!asJson) await write([...(current ? [''] : []), bold(title), '']);
      current = { title, text: new TranscriptText(system) };
    }
    const lines = turn ? current.text.turn(turn) : [current.text.total()];
    if (!asJson) await write(lines);
    else if (turn) await write([JSON.stringify({ ...attemptOf(attempt), ...turn })]);
    // While the attempt runs, a call may be in the record a moment before its turn.
    const lack = !turn && attempt.endedAt !== undefined && current.text.lacks(answeredCalls(reader.events, attempt));
    if (lack) warn(lack);
  }
}
