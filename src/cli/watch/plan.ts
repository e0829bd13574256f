import { arrange, type Plan } from '../../views/graph/grid.ts';
import type { Size } from '../../views/graph/layout.ts';
import { type DrawnEdge, type DrawnStep, loopsOf, type Picture } from '../../views/graph/picture.ts';
import { widthOf } from './text.ts';

const LEAST_WIDTH = 22;
const WIDEST_TEXT = 30;
const WIDEST_LABEL = 22;
/** The borders, the mark and the visits. */
const HEADING_ROOM = 10;

function sizeOf({ name, runs = '', shape }: DrawnStep, loops: DrawnEdge[]): Size {
  // An agent's pair may be a template, or change on the way.
  const own = shape === 'rounded' ? WIDEST_TEXT : widthOf(runs);
  const inner = Math.min(WIDEST_TEXT, Math.max(own, ...loops.map((it) => widthOf(it.condition ?? '') + 4)));
  const width = Math.max(LEAST_WIDTH, name.length + HEADING_ROOM, inner + 4);
  return { width: width + (width % 2), height: 2 + Number(shape === 'rounded' || shape === 'double') + loops.length };
}

/** It depends only on the Workflow, so nothing moves while a Run goes on. */
export const planOf = (picture: Picture): Plan | undefined =>
  arrange(
    picture,
    picture.steps.map((step, at) => sizeOf(step, loopsOf(picture, at))),
    picture.edges.map(({ condition = '' }) => Math.min(WIDEST_LABEL, widthOf(condition)) + 2),
  );
