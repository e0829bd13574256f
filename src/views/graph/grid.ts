import { type Stretch, tracksOf } from './channel.ts';
import { type Layout, layOut, type Point, type Size } from './layout.ts';
import type { DrawnEdge, Picture } from './picture.ts';

export interface Box extends Point, Size {}

export interface Route {
  /** From top to bottom, with right angles only. Both ends lie on a box's border. */
  corners: Point[];
  pointsUp: boolean;
  /** Its centre, and the room that it has. */
  label?: Point & { width: number };
}

/** A graph in cells of one character each. */
export interface Plan extends Size {
  boxes: Box[];
  /** None for a step's edge to itself, which is written inside its box. */
  routes: Array<Route | undefined>;
}

const GAPS = { nodesep: 2, edgesep: 2, ranksep: 2 };

/** An edge from top to bottom: its stretches, from the one below the layer `first` on. */
interface Lane {
  upper: Box;
  lower: Box;
  pointsUp: boolean;
  first: number;
  stretches: Stretch[];
}

/** The columns at which edges meet boxes. Edges may share one only if they point the same way. */
class Ports {
  readonly #pointsUp = new Map<string, boolean>();

  take(box: Box, side: 'top' | 'bottom', wanted: number, pointsUp: boolean, step: number): number {
    const keyOf = (x: number) => `${step} ${side} ${x}`;
    // The outermost columns are kept for edges that point up, so that those always find one.
    const margin = pointsUp ? 1 : 3;
    const [port = wanted] = Array.from({ length: box.width - 2 * margin }, (_, at) => box.x + margin + at)
      .filter((x) => this.#pointsUp.get(keyOf(x)) !== !pointsUp)
      .sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
    this.#pointsUp.set(keyOf(port), pointsUp);
    return port;
  }
}

function laneOf(edge: DrawnEdge, points: Point[], boxes: Box[], layers: number[], ports: Ports): Lane | undefined {
  const pointsUp = (points[0]?.y ?? 0) > (points.at(-1)?.y ?? 0);
  const [above, below] = pointsUp ? [edge.to, edge.from] : [edge.from, edge.to];
  const [upper, lower] = [boxes[above], boxes[below]];
  const inner = (pointsUp ? points.toReversed() : points).slice(1, -1);
  if (!upper || !lower || !inner[0]) return undefined;
  const via = inner.map(({ x }) => Math.round(x));
  const columns = [
    ports.take(upper, 'bottom', via[0] ?? 0, pointsUp, above),
    ...via,
    ports.take(lower, 'top', via.at(-1) ?? 0, pointsUp, below),
  ];
  const stretches = columns.slice(1).map((bottom, at) => ({ top: columns[at] ?? bottom, bottom }));
  return { upper, lower, pointsUp, first: layers.indexOf(inner[0].y) - 1, stretches };
}

function cornersOf({ upper, lower, stretches }: Lane, turns: Map<Stretch, number>): Point[] {
  const bends = stretches.flatMap((stretch) => {
    const y = turns.get(stretch);
    return y === undefined ? [] : [stretch.top, stretch.bottom].map((x) => ({ x, y }));
  });
  const start = { x: stretches[0]?.top ?? 0, y: upper.y + upper.height - 1 };
  return [start, ...bends, { x: stretches.at(-1)?.bottom ?? 0, y: lower.y }];
}

/** Keeps the layout's columns and order, and gives each layer, and each channel between two, only the rows it needs. */
function onGrid({ edges }: Picture, layout: Layout, sizes: Size[], labelWidths: number[]): Plan {
  const heights = [...layout.steps, ...layout.edges.flatMap(({ points }) => points.slice(1, -1))].map(({ y }) => y);
  const layers = [...new Set(heights)].sort((a, b) => a - b);
  const boxes = sizes.map((size, at) => ({
    ...size,
    x: Math.round((layout.steps[at]?.x ?? 0) - size.width / 2),
    y: 0,
  }));
  const ports = new Ports();
  const lanes = edges.map((edge, at) => laneOf(edge, layout.edges[at]?.points ?? [], boxes, layers, ports));
  const drawn = lanes.filter((lane) => lane !== undefined);
  const tops = new Map<number, number>();
  const turns = new Map<Stretch, number>();
  let row = 0;
  for (const [layer, y] of layers.entries()) {
    const own = boxes.filter((_, at) => layout.steps[at]?.y === y);
    // A row for the arrowheads above the boxes, and one for any below.
    if (own.length > 0 && row > 0) row += 1;
    tops.set(y, row);
    for (const box of own) box.y = row;
    row += Math.max(Number(layout.edges.some(({ label }) => label?.y === y)), ...own.map(({ height }) => height));
    if (drawn.some(({ upper, pointsUp }) => pointsUp && own.includes(upper))) row += 1;
    const tracks = tracksOf(drawn.flatMap(({ first, stretches }) => stretches[layer - first] ?? []));
    for (const [stretch, track] of tracks) turns.set(stretch, row + track);
    row += Math.max(-1, ...tracks.values()) + 1;
  }
  const routes = lanes.map((lane, at) => {
    const label = layout.edges[at]?.label;
    const place = label && { x: Math.round(label.x), y: tops.get(label.y) ?? 0, width: labelWidths[at] ?? 0 };
    return lane && { corners: cornersOf(lane, turns), pointsUp: lane.pointsUp, label: place };
  });
  return { width: Math.ceil(layout.width) + 1, height: row, boxes, routes };
}

/** Undefined for a graph that is too large to draw. */
export function arrange(picture: Picture, steps: Size[], labelWidths: number[]): Plan | undefined {
  const labels = labelWidths.map((width) => ({ width, height: 1 }));
  const layout = layOut(picture, { steps, labels, gaps: GAPS });
  return layout && onGrid(picture, layout, steps, labelWidths);
}

/** In the order of drawing: followed edges come last, and so show where lines are shared. */
export const routesOf = ({ edges }: Picture, { routes }: Plan): Array<{ edge: DrawnEdge; route: Route }> =>
  edges
    .flatMap((edge, at) => (routes[at] ? [{ edge, route: routes[at] }] : []))
    .sort((a, b) => Number(a.edge.look === 'followed') - Number(b.edge.look === 'followed'));
