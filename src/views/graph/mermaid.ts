import { edgeCaption, stepCaption } from './captions.ts';
import { EDGE_LOOKS, STEP_LOOKS } from './looks.ts';
import type { Picture } from './picture.ts';

const SHAPES = { box: ['(', ')'], rounded: ['([', '])'], hexagon: ['{{', '}}'], double: ['[[', ']]'] };

/** A label is read as Markdown, HTML, formulas and icons, so all ASCII punctuation that is not plainly inert is coded. */
const coded = (text: string) => text.replaceAll(/[!-'*:;<>@[-`{-~]/g, (char) => `#${char.charCodeAt(0)};`);

/** Steps have numbers for ids, because a name such as `end` is a keyword. */
export function mermaid({ steps, edges }: Picture): string {
  const nodes = steps.map((step, index) => {
    const [open, close] = SHAPES[step.shape];
    const look = step.look === 'plain' ? '' : `:::${step.look}`;
    return `s${index}${open}"${stepCaption(step).map(coded).join('<br/>')}"${close}${look}`;
  });
  const links = edges.map((edge) => {
    const label = edge.condition ? `|"${coded(edgeCaption(edge))}"|` : '';
    return `s${edge.from} ${EDGE_LOOKS[edge.look].isDashed ? '-.->' : '-->'}${label} s${edge.to}`;
  });
  const classes = [...new Set(steps.map(({ look }) => look))]
    .filter((look) => look !== 'plain')
    .map((look) => {
      const { fill, stroke, isDashed } = STEP_LOOKS[look];
      return `classDef ${look} fill:${fill},stroke:${stroke},color:#1f2328${isDashed ? ',stroke-dasharray:4' : ''}`;
    });
  const linkStyles = [...Map.groupBy(edges.entries(), ([, { look }]) => look)]
    .filter(([look]) => look !== 'plain')
    .map(([look, group]) => `linkStyle ${group.map(([index]) => index).join(',')} stroke:${EDGE_LOOKS[look].stroke}`);
  return `${['flowchart TD', ...nodes, ...links, ...classes, ...linkStyles].join('\n  ')}\n`;
}
