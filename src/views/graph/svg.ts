import stringWidth from 'string-width';
import { edgeCaption, printable, stepCaption } from './captions.ts';
import { arrange, type Box, type Route, routesOf } from './grid.ts';
import type { Point } from './layout.ts';
import { EDGE_LOOKS, STEP_LOOKS } from './looks.ts';
import { type DrawnEdge, type DrawnStep, loopsOf, type Picture } from './picture.ts';

/** The font is monospaced, so that text can be measured without it. */
const FONT = 'ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace';
const CELL = { width: 7.3, height: 16 };
const MARGIN = 20;
const TITLE = 36;
const ARROW = 8;
const BEND = 6;
const LEAST_COLUMNS = 12;
const INK = { strong: '#1f2328', soft: '#57606a' };
const CORNERS = { box: 5, rounded: 10, hexagon: 0, double: 5 };

const escaped = (text: string) => text.replaceAll(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
const round = (value: number) => Math.round(value * 10) / 10;
const pair = ({ x, y }: Point) => `${round(x)},${round(y)}`;

function tag(name: string, attributes: Record<string, string | number | undefined>, content = ''): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${typeof value === 'number' ? round(value) : value}"`);
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

const text = ({ x, y }: Point, content: string, fill: string, weight?: 'bold') =>
  tag('text', { x, y: y + 4, 'text-anchor': 'middle', fill, 'font-weight': weight }, escaped(content));

const scaled = ({ x, y }: Point): Point => ({ x: x * CELL.width, y: y * CELL.height });

const pen = ({ stroke, isDashed }: { stroke: string; isDashed?: boolean }, isHeavy: boolean) => ({
  stroke,
  'stroke-width': isHeavy ? 2 : 1.2,
  'stroke-dasharray': isDashed ? '5 4' : undefined,
});

function drawStep(step: DrawnStep, lines: string[], box: Box): string {
  const look = STEP_LOOKS[step.look];
  const frame = (inset: number) => {
    const [corner, size] = [scaled(box), scaled({ x: box.width - 1, y: box.height - 1 })];
    const place = { x: corner.x + inset, y: corner.y + inset, width: size.x - 2 * inset, height: size.y - 2 * inset };
    return tag('rect', { ...place, rx: CORNERS[step.shape], fill: look.fill, ...pen(look, step.shape === 'hexagon') });
  };
  const texts = lines.map((line, row) => {
    const at = scaled({ x: box.x + (box.width - 1) / 2, y: box.y + row + 1 });
    return row === 0 && !look.isDashed ? text(at, line, INK.strong, 'bold') : text(at, line, INK.soft);
  });
  const frames = step.shape === 'double' ? [frame(0), frame(3)] : [frame(0)];
  return tag('g', { class: `step ${step.look}` }, [...frames, ...texts].join(''));
}

/** `distance` along the way from one point to another, but at most half of it. */
function towards(from: Point, to: Point, distance: number): Point {
  const part = Math.min(0.5, distance / Math.hypot(to.x - from.x, to.y - from.y));
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
}

function drawEdge(edge: DrawnEdge, { corners, pointsUp }: Route): string {
  const look = EDGE_LOOKS[edge.look];
  const points = (pointsUp ? corners.toReversed() : corners).map(scaled);
  const [first, tip] = [points[0], points.at(-1)];
  if (!first || !tip) return '';
  const base = { x: tip.x, y: tip.y + (pointsUp ? ARROW : -ARROW) };
  const bends = points.slice(1, -1).map((at, index) => {
    const [before = at, after = at] = [points[index], points[index + 2]];
    return `L${pair(towards(at, before, BEND))} Q${pair(at)} ${pair(towards(at, after, BEND))}`;
  });
  const d = [`M${pair(first)}`, ...bends, `L${pair(base)}`].join(' ');
  const head = [tip, { ...base, x: base.x - ARROW / 2 }, { ...base, x: base.x + ARROW / 2 }];
  const line = tag('path', { d, fill: 'none', ...pen(look, edge.look === 'followed') });
  return tag(
    'g',
    { class: `edge ${edge.look}` },
    line + tag('polygon', { points: head.map(pair).join(' '), fill: look.stroke }),
  );
}

function drawLabel(edge: DrawnEdge, { label }: Route): string[] {
  if (!label) return [];
  const [at, width] = [scaled(label), label.width * CELL.width];
  const ground = tag('rect', { x: at.x - width / 2, y: at.y - 7, width, height: 14, fill: '#fff' });
  return [ground + text(at, edgeCaption(edge), edge.look === 'followed' ? EDGE_LOOKS.followed.stroke : INK.soft)];
}

export function svg(picture: Picture): string {
  const { steps, edges } = picture;
  const captions = steps.map((step, at) => [
    ...stepCaption(step),
    ...loopsOf(picture, at).map((edge) => `↻ ${edgeCaption(edge)}`),
  ]);
  const sizes = captions.map((lines) => ({
    width: Math.max(LEAST_COLUMNS, ...lines.map((line) => stringWidth(line) + 5)),
    height: lines.length + 2,
  }));
  const plan = arrange(
    picture,
    sizes,
    edges.map((edge) => stringWidth(edgeCaption(edge))),
  );
  if (!plan)
    throw new Error('The graph is too large to lay out as SVG. Use --format dot, and draw that with Graphviz.');
  const routed = routesOf(picture, plan);
  const parts = [
    ...routed.map(({ edge, route }) => drawEdge(edge, route)),
    ...routed.flatMap(({ edge, route }) => drawLabel(edge, route)),
    ...steps.flatMap((step, at) => (plan.boxes[at] ? drawStep(step, captions[at] ?? [], plan.boxes[at]) : [])),
  ];
  const title = printable(picture.title);
  const size = scaled({ x: plan.width - 1, y: plan.height - 1 });
  const width = Math.ceil(Math.max(size.x, stringWidth(title) * CELL.width) + 2 * MARGIN);
  const height = size.y + TITLE + 2 * MARGIN;
  const offset = { x: (width - size.x) / 2, y: MARGIN + TITLE };
  const content = [
    tag('title', {}, escaped(title)),
    tag('rect', { width, height, rx: 8, fill: '#fff' }),
    text({ x: width / 2, y: MARGIN + 4 }, title, INK.strong, 'bold'),
    tag('g', { transform: `translate(${pair(offset)})` }, `\n${parts.join('\n')}\n`),
  ];
  const root = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}` };
  return `${tag('svg', { ...root, 'font-family': FONT, 'font-size': 12 }, `\n${content.join('\n')}\n`)}\n`;
}
