import { edgeCaption, printable, stepCaption } from './captions.ts';
import { EDGE_LOOKS, STEP_LOOKS } from './looks.ts';
import type { Picture } from './picture.ts';

const SHAPES = { box: 'box', rounded: 'box', hexagon: 'hexagon', double: 'box3d' };

/** Graphviz also reads HTML entities in a quoted string. */
const quoted = (...lines: string[]) =>
  `"${lines.map((line) => line.replaceAll(/["\\]/g, '\\$&').replaceAll('&', '&amp;')).join('\\n')}"`;

export function dot({ title, steps, edges }: Picture): string {
  const nodes = steps.map((step) => {
    const { stroke, fill, isDashed } = STEP_LOOKS[step.look];
    const style = ['filled', SHAPES[step.shape] === 'box' && 'rounded', isDashed && 'dashed'].filter(Boolean).join(',');
    const looks = `shape=${SHAPES[step.shape]}, style="${style}", color="${stroke}", fillcolor="${fill}"`;
    return `${quoted(step.name)} [label=${quoted(...stepCaption(step))}, ${looks}];`;
  });
  const links = edges.map((edge) => {
    const { stroke, isDashed } = EDGE_LOOKS[edge.look];
    const ends = [edge.from, edge.to].map((index) => quoted(steps[index]?.name ?? '')).join(' -> ');
    const label = edge.condition ? `label=${quoted(edgeCaption(edge))}, ` : '';
    return `${ends} [${label}color="${stroke}"${isDashed ? ', style=dashed' : ''}];`;
  });
  const last = steps.filter(({ place }) => place === 'last').map(({ name }) => `{ rank=max; ${quoted(name)}; }`);
  const head = [
    'digraph {',
    `graph [label=${quoted(printable(title))}, labelloc=t, fontname="Helvetica"];`,
    'node [fontname="Helvetica", fontsize=12];',
    'edge [fontname="Helvetica", fontsize=10];',
  ];
  return `${[...head, ...nodes, ...links, ...last].join('\n  ')}\n}\n`;
}
