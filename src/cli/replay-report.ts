import type { replay, replayEdited } from '../simulation/replay.ts';
import { type Line, styled } from '../views/line.ts';
import { deedsOf } from '../views/text/divergence.ts';
import { indent, phase, plural } from '../views/text/format.ts';

export function replayLines({ decisions, conditions, divergence }: Awaited<ReturnType<typeof replay>>): Line[] {
  if (!divergence)
    return [`The replay agrees with the record: ${plural(decisions, 'decision')}, ${plural(conditions, 'condition')}.`];
  const [then, now] = deedsOf(divergence.recorded, divergence.derived);
  return [
    styled('red', `The replay departs from the record at event ${divergence.seq}.`),
    `  When the Run ran, Sluice chose to ${then}.`,
    `  This version would ${now}${divergence.cause ? `, because ${divergence.cause}` : ''}.`,
    'The record stands as it is. If another version of Sluice wrote it, CHANGELOG.md says which rule has changed.',
  ];
}

export function editedLines(result: Awaited<ReturnType<typeof replayEdited>>): Line[] {
  const { differences, assumed } = result;
  return [
    `The edited workflow would have gone ${differences.length > 0 ? 'otherwise:' : 'the same way.'}`,
    ...indent(differences),
    ...(assumed.length > 0 ? ['Assumed, for want of a recorded result:', ...indent(assumed)] : []),
    ['It would have ended as ', phase(result.phase), '.'],
  ];
}
