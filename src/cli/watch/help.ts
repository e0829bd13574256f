import { STEP_LOOKS } from '../../views/graph/looks.ts';
import { type Line, styled } from '../../views/line.ts';
import { bold, table } from '../../views/text/format.ts';
import { STEP_TEXTS } from './step-texts.ts';
import { wrap } from './text.ts';

const KEYS = [
  ['↑ ↓ Home End', 'select a Run or a step; j and k too'],
  ['← → J K', 'move the graph'],
  ['Enter', "open a Run or a subgraph; enlarge a step's pane"],
  ['Esc', 'go back'],
  ['Tab 1 2 3', 'show the step, its logs or its usage'],
  ...STEP_TEXTS.map(({ key, help }) => [key, help]),
  ['PgUp PgDn', "scroll the step's pane"],
  ['[ ]', 'the attempt or item before, or after'],
  ['a', 'answer a gate'],
  ['f', 'follow the active step again'],
  ['z', "both panes, the graph alone, the step's pane alone"],
  ['t', 'the steps as a table'],
  ['u', "on the list: the namespace's tokens and cost"],
  ['q', 'quit; the Run goes on'],
] as const;

export function helpFrame(width: number): Line[] {
  const marks = Object.entries(STEP_LOOKS)
    .filter(([, { mark }]) => mark)
    .flatMap(([name, { mark, style }]) => [styled(style, `${mark}\u00a0${name}`), '  ']);
  return [
    ...table(KEYS.map(([keys, meaning]) => [bold(keys), meaning])),
    '',
    ...wrap(marks, width),
    '',
    ...wrap('An edge that was followed has ✓ and ▼. One that was not has ✗ and ▽.', width),
  ];
}
