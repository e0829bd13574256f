import { edgeCaption, headingOf } from '../../views/graph/captions.ts';
import { type Box, type Plan, type Route, routesOf } from '../../views/graph/grid.ts';
import type { Point, Size } from '../../views/graph/layout.ts';
import { EDGE_LOOKS, STEP_LOOKS } from '../../views/graph/looks.ts';
import { type DrawnEdge, type DrawnStep, loopsOf, type Picture } from '../../views/graph/picture.ts';
import { type Line, type Style, styled } from '../../views/line.ts';
import { bold, dim, table } from '../../views/text/format.ts';
import { Canvas } from './canvas.ts';
import { clamp, fit, widthOf, windowAt } from './text.ts';

const BORDERS = { plain: '╭╮╰╯─│', skipped: '╭╮╰╯╌╎', selected: '┏┓┗┛━┃' };

function drawBox(canvas: Canvas, box: Box, step: DrawnStep, loops: DrawnEdge[], isSelected: boolean): void {
  const { style, isDashed } = STEP_LOOKS[step.look];
  const border = isSelected ? BORDERS.selected : BORDERS[isDashed ? 'skipped' : 'plain'];
  const part = (index: number) => styled(style, border.charAt(index));
  const inset = (text: string, look: Style) =>
    fit(text ? styled(look, ` ${text} `) : '', box.width - 2, { text: border.charAt(4), style });
  const inner = [...(step.runs === undefined ? [] : [step.runs]), ...loops.map((edge) => `↻ ${edgeCaption(edge)}`)];
  const heading = [style, 'bold', ...(isSelected ? ['inverse' as const] : [])].flat() as Style;
  const rows = [
    [part(0), ...inset(headingOf(step), style === 'dim' && !isSelected ? style : heading), part(1)],
    ...inner.map((text) => [part(5), ...fit(style === 'dim' ? dim(` ${text}`) : ` ${text}`, box.width - 2), part(5)]),
    [part(2), ...inset(step.facts.join(' '), style), part(3)],
  ];
  for (const [row, line] of rows.entries()) canvas.write({ x: box.x, y: box.y + row }, line);
}

function drawMarks(canvas: Canvas, edge: DrawnEdge, { corners, pointsUp, label }: Route): void {
  const { style } = EDGE_LOOKS[edge.look];
  const tip = corners.at(pointsUp ? 0 : -1);
  const head = (pointsUp ? '△▲' : '▽▼').charAt(Number(edge.look === 'followed'));
  if (tip) canvas.write({ x: tip.x, y: tip.y + (pointsUp ? 1 : -1) }, styled(style, head));
  if (!label) return;
  const caption = edgeCaption(edge);
  const width = Math.min(label.width, widthOf(caption));
  canvas.write({ x: label.x - Math.floor(width / 2), y: label.y }, fit(styled(style, caption), width));
}

/** The part of the graph around the selected step, moved by `pan`. */
export function windowOf(plan: Plan, selected: number, { width, height }: Size, pan: Point): Box {
  const box = plan.boxes[selected] ?? { x: 0, y: 0, width: 0, height: 0 };
  const x = clamp(windowAt(box.x + box.width / 2, width, plan.width) + pan.x, 0, plan.width - width);
  const y = clamp(windowAt(box.y + box.height / 2, height, plan.height) + pan.y, 0, plan.height - height);
  return { x: plan.width < width ? Math.ceil((plan.width - width) / 2) : x, y, width, height };
}

/** Arrows for the sides on which the graph goes on. */
export const beyond = (plan: Plan, { x, y, width, height }: Box): string =>
  [x > 0 && '←', y > 0 && '↑', y + height < plan.height && '↓', x + width < plan.width && '→'].filter(Boolean).join('');

export function graphPane(picture: Picture, plan: Plan, selected: number, window: Box): Line[] {
  const canvas = new Canvas(window);
  const edges = routesOf(picture, plan);
  for (const { edge, route } of edges) canvas.trace(route.corners, EDGE_LOOKS[edge.look].style);
  for (const { edge, route } of edges) drawMarks(canvas, edge, route);
  for (const [at, step] of picture.steps.entries()) {
    const box = plan.boxes[at];
    if (box) drawBox(canvas, box, step, loopsOf(picture, at), at === selected);
  }
  return canvas.lines();
}

/** The same steps, one to a row. */
export function tablePane({ steps }: Picture, order: number[], selected: number, height: number): Line[] {
  const rows = order.flatMap((at) => {
    const step = steps[at];
    if (!step) return [];
    const heading = styled(STEP_LOOKS[step.look].style, headingOf(step));
    return [[bold(at === selected ? '>' : ' '), heading, step.facts.join(' '), dim(step.runs ?? '')]];
  });
  return table(rows).slice(windowAt(order.indexOf(selected), height, rows.length));
}
