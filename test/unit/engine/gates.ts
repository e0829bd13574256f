import { signerOf } from '../../../src/identity/signer.ts';
import { judgeUpdate } from '../../../src/server/admission/changes.ts';
import { play } from './support.ts';

export async function asking(...questions) {
  const { events } = await play({ steps: questions.map((question, at) => ({ name: `g${at}`, gate: { question } })) });
  return events.slice(0, events.findLastIndex(({ type }) => type === 'GateOpened') + 1);
}

export const judge = (old, annotations) =>
  judgeUpdate(
    old,
    { metadata: { annotations }, spec: old.spec },
    { username: 'ann', groups: [] },
    signerOf(() => 'key'),
  );
