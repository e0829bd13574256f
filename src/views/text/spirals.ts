import { type Spiral, spiralText } from '../../protocol/spirals.ts';
import { brief } from './format.ts';

/** A line for each of the calls that were repeated. */
export const repeatedCallLines = ({ calls }: Spiral): string[] =>
  calls.map(({ tool, input, result }) => `${tool} ${brief(input)} → ${brief(result) || '(nothing)'}`);

export const spiralSummary = (spiral: Spiral): string =>
  `${spiralText(spiral)} It ${spiral.action === 'stop' ? 'was stopped' : 'was left to go on'}.`;
