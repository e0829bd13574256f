import type { Line } from '../line.ts';
import type { Cause, Explanation } from '../why/explain.ts';
import { bold, indent, phase } from './format.ts';

const causeLines = ({ text, causes = [] }: Cause): Line[] => [text, ...indent(causes.flatMap(causeLines))];

export const explanationLines = (explanations: Explanation[]): Line[] =>
  explanations.flatMap((explanation) => [
    [bold(explanation.step), ': ', phase(explanation.phase), explanation.reason ? ` (${explanation.reason})` : ''],
    ...indent(explanation.causes.flatMap(causeLines)),
  ]);
