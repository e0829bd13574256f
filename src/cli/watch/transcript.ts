import { type Line, styled } from '../../views/line.ts';
import { label } from '../../views/text/format.ts';
import { TranscriptText } from '../../views/text/transcripts.ts';
import { answeredCalls, hasTranscript } from '../../views/transcripts.ts';
import type { Selection, StepText } from './step-texts.ts';

const EVERY_MS = 1000;

/** Each reading fetches only the turns that are new. */
function readerOf(
  { access, run }: Selection,
  worker: string,
  lacks: (text: TranscriptText) => Promise<string | undefined>,
) {
  const text = new TranscriptText();
  const pages: Line[][] = [];
  let next = 1;
  return async (): Promise<Line[]> => {
    for (let more = true; more; ) {
      const page = await access.records.turnPage(run.uid, worker, next);
      for (const turn of page.turns) {
        pages.push(text.turn(turn));
        next = turn.number + 1;
      }
      more = page.more;
    }
    const lack = await lacks(text);
    return [...pages.flat(), text.total(), ...(lack ? [styled('yellow', lack)] : [])];
  };
}

export const TRANSCRIPT: StepText = {
  key: 'c',
  name: 'conversation',
  help: "show an agent's conversation",
  of(selection) {
    const {
      access,
      run,
      snapshot: { attempt, node },
    } = selection;
    if (!attempt?.worker || !hasTranscript(node.step, attempt)) return undefined;
    const isOver = attempt.endedAt !== undefined;
    // While the attempt runs, a call may be in the record a moment before its turn.
    const lacks = async (text: TranscriptText) =>
      isOver ? text.lacks(answeredCalls(await access.records.events(run.uid), attempt)) : undefined;
    return {
      title: `${run.name} › ${label(attempt)} › conversation`,
      read: readerOf(selection, attempt.worker, lacks),
      everyMs: isOver ? undefined : EVERY_MS,
    };
  },
};
