import { neutral } from '../line.ts';
import { brief } from '../text/format.ts';
import { EDGE_LOOKS, STEP_LOOKS } from './looks.ts';
import type { DrawnEdge, DrawnStep } from './picture.ts';

const LONGEST = 48;

const words = (...parts: Array<string | false>) => parts.filter(Boolean).join(' ');

/** One line that XML can hold too. */
export const printable = (text: string): string =>
  neutral(text.toWellFormed())
    .replaceAll('\t', ' ')
    .replaceAll(/[\ufffe\uffff]/g, '\ufffd');

export const headingOf = ({ name, look, visits }: DrawnStep): string =>
  words(STEP_LOOKS[look].mark, name, visits > 1 && `×${visits}`);

export const stepCaption = (step: DrawnStep): string[] =>
  [headingOf(step), brief(step.runs ?? '', LONGEST), step.facts.join(' · ')].filter(Boolean).map(printable);

/** Empty for an edge without a condition. */
export const edgeCaption = ({ condition, look }: DrawnEdge): string =>
  condition ? printable(words(EDGE_LOOKS[look].mark, brief(condition, LONGEST))) : '';
