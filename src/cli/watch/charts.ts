import type { Sample } from '../../protocol/samples.ts';
import type { Usage } from '../../protocol/usage.ts';
import type { StepStory } from '../../views/graph/story.ts';
import { type Line, type Style, styled } from '../../views/line.ts';
import { bold, dim } from '../../views/text/format.ts';
import { clamp, fit } from './text.ts';

export interface Series {
  name: string;
  style: Style;
  values: number[];
  /** The least value of a full bar, so that an idle process does not look busy. */
  floor: number;
  latest: string;
  note: string;
}

const BARS = ' ▁▂▃▄▅▆▇█';
const MIB = 1024 * 1024;
const LEGEND = 22;

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });
export const spending = ({ tokens, costUsd }: Usage): string =>
  `${compact.format(tokens)} tokens${costUsd > 0 ? ` $${costUsd.toFixed(costUsd < 0.1 ? 4 : 2)}` : ''}`;

const bytes = (count: number) =>
  count < 1024 * MIB ? `${Math.round(count / MIB)} MiB` : `${(count / 1024 / MIB).toFixed(1)} GiB`;
const peakOf = (values: number[]) => values.reduce((most, value) => Math.max(most, value), 0);

/** An attempt's CPU and memory, and the step's tokens, summed call by call. */
export function seriesOf(samples: Sample[], calls: StepStory['calls']): Series[] {
  const measured = (name: string, style: Style, values: number[], floor: number, text: (it: number) => string) => {
    return { name, style, values, floor, latest: text(values.at(-1) ?? 0), note: `peak ${text(peakOf(values))}` };
  };
  let sum = 0;
  const sums = calls.map(({ tokens }) => {
    sum += tokens;
    return sum;
  });
  return [
    measured(
      'CPU',
      'cyan',
      samples.map((it) => it.cores),
      1,
      (it) => `${Math.round(it * 100)}%`,
    ),
    measured(
      'Memory',
      'magenta',
      samples.map((it) => it.memoryBytes),
      64 * MIB,
      bytes,
    ),
    { ...measured('Tokens', 'yellow', sums, 1, compact.format), note: `calls: ${calls.length}` },
  ].filter(({ values }) => values.length > 0);
}

/** The whole series in at most `width` columns, each with the peak of the values that it stands for. */
export function bars({ values, floor }: Pick<Series, 'values' | 'floor'>, width: number, height: number): string[] {
  const count = clamp(width, 0, values.length);
  const edge = (column: number) => Math.floor((column * values.length) / count);
  const top = Math.max(floor, peakOf(values));
  const eighths = Array.from({ length: count }, (_, column) =>
    Math.max(1, Math.round((peakOf(values.slice(edge(column), edge(column + 1))) / top) * height * 8)),
  );
  return Array.from({ length: height }, (_, row) =>
    eighths.map((filled) => BARS.charAt(clamp(filled - (height - 1 - row) * 8, 0, 8))).join(''),
  );
}

export function charts(all: Series[], width: number, height: number): Line[] {
  const share = clamp(Math.floor(height / all.length), 1, 9);
  const rows = share > 3 ? share - 1 : share;
  return all.flatMap((series) => {
    const legend = [[bold(series.name), ` ${series.latest}`], dim(series.note)];
    const drawn = bars(series, width - LEGEND, rows);
    const lines = drawn.map((row, at) => [...fit(legend[at] ?? '', LEGEND), styled(series.style, row)]);
    return rows < share ? [...lines, ''] : lines;
  });
}

/** All of them on one line. */
export function sparklines(all: Series[], width: number): Line {
  const room = clamp(Math.floor(width / all.length) - 17, 0, 16);
  return all.flatMap((it) => [dim(`${it.name} `), styled(it.style, bars(it, room, 1).join('')), ` ${it.latest}  `]);
}
