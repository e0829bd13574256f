import { messageOf } from '../../controller/errors.ts';
import type { KeptDiff } from '../../protocol/diffs.ts';
import { evidenceAt, findDiffs } from '../../views/diffs.ts';
import { styled } from '../../views/line.ts';
import { diffLines } from '../../views/text/diffs.ts';
import { label, linesOf } from '../../views/text/format.ts';
import { readDiffs } from '../cluster/diffs.ts';
import { entryLines, evidenceLines } from '../cluster/evidence.ts';
import { gatesOf } from './snapshot.ts';
import type { StepText } from './step-texts.ts';

export const diffText: StepText = {
  key: 'd',
  name: 'diff',
  help: 'what the attempt changed in its checkout',
  of({ access: { records }, run, snapshot: { node, attempt, story } }) {
    const hasPod = node.step.agent || node.step.script !== undefined;
    if (!hasPod || attempt?.endedAt === undefined || story.state.checkouts.tracked.size === 0) return undefined;
    const wanted = { step: node.name, item: attempt.item, visit: attempt.visit, attempt: attempt.attempt };
    return {
      title: `The diff of ${label(wanted)}`,
      async read() {
        const events = await records.events(run.uid);
        let diffs: KeptDiff[];
        try {
          diffs = findDiffs(events, wanted);
        } catch (error) {
          // Another try would find none either.
          return linesOf(messageOf(error)).map((line) => styled('yellow', line));
        }
        return (await readDiffs(records, run.uid, diffs)).flatMap((it) => [...diffLines(it), '']);
      },
    };
  },
};

export const evidenceText: StepText = {
  key: 'e',
  name: 'evidence',
  help: 'what the gate shows, also once it is answered',
  of({ access, run, snapshot: { node, status } }) {
    const title = `The evidence of ${node.name}`;
    const open = gatesOf(status, node.name).find(({ evidence }) => evidence);
    if (open) return { title, read: () => evidenceLines(access, run, open, { most: Infinity }) };
    const visit = status.steps?.find(({ name }) => name === node.name)?.visits;
    if (!node.step.gate?.show?.length || !visit) return undefined;
    return {
      title,
      async read() {
        const entries = evidenceAt(await access.records.events(run.uid), node.name, visit);
        return entries
          ? entryLines(entries, { access, run, step: node.name, visit, most: Infinity })
          : ['It did not ask.'];
      },
    };
  },
};
