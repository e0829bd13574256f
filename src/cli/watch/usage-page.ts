import { USAGE_GROUPINGS, type UsageQuery, type UsageReport } from '../../protocol/usage-report.ts';
import type { Size } from '../../views/graph/layout.ts';
import type { Line } from '../../views/line.ts';
import { bold, dim } from '../../views/text/format.ts';
import { unpricedNote, usageTable } from '../../views/text/usage.ts';
import type { Access } from '../cluster/index.ts';
import { timeSince } from '../run-filter.ts';
import type { Page, Request } from './page.ts';
import { clamp, wrap } from './text.ts';

/** Undefined is all that is recorded. */
const PERIODS = [undefined, '30d', '7d', '24h'];

/** Summing is work for the database, so a key that only scrolls does not ask again. */
const FRESH_MS = 10_000;

const after = <T>(all: readonly T[], current: T) => all[(all.indexOf(current) + 1) % all.length] as T;

/** What `sluice usage` prints. */
export class UsagePage implements Page {
  readonly pauseMs = FRESH_MS;
  readonly #access: Access;
  #choice: { by: UsageQuery['by']; period?: string } = { by: 'workflow' };
  #read?: { choice: object; report: UsageReport; at: number };
  #scroll = 0;
  #page = 1;

  constructor(access: Access) {
    this.#access = access;
  }

  async refresh(): Promise<boolean> {
    const [choice, at] = [this.#choice, Date.now()];
    if (this.#read?.choice === choice && at - this.#read.at < FRESH_MS) return false;
    const { by, period } = choice;
    const report = await this.#access.records.usage({ by, since: period && timeSince(period, at) });
    this.#read = { choice, report, at };
    return false;
  }

  draw({ width, height }: Size) {
    const { by, period } = this.#choice;
    const title = [
      'Usage in ',
      bold(this.#access.cluster.namespace),
      ` by ${by}, ${period ? `in the last ${period}` : 'in all recorded Runs'}`,
    ];
    const lines = [title, ...this.#body({ width, height: height - 1 })];
    return { lines, keys: 'Tab group  p period  ↑↓ scroll  Esc back  ? help  q quit' };
  }

  press(key: string): Request | undefined {
    if (key === 'escape') return 'back';
    const { by, period } = this.#choice;
    if (key === 'tab') this.#choice = { by: after(USAGE_GROUPINGS, by), period };
    if (key === 'p') this.#choice = { by, period: after(PERIODS, period) };
    const page = this.#page;
    const moves = { up: -1, k: -1, down: 1, j: 1, pageup: -page, pagedown: page, home: -Infinity, end: Infinity };
    this.#scroll = key === 'tab' || key === 'p' ? 0 : this.#scroll + (moves[key as keyof typeof moves] ?? 0);
    return undefined;
  }

  /** The headings, the total and the note stay in place while the rows scroll. */
  #body({ width, height }: Size): Line[] {
    const report = this.#read?.choice === this.#choice ? this.#read.report : undefined;
    if (!report?.rows.length) {
      this.#scroll = 0;
      return [dim(report ? 'No model calls.' : 'Reading…')];
    }
    const [headings = '', ...rows] = usageTable(report, width);
    const below = [rows.pop() ?? '', ...unpricedNote(report).flatMap((note) => wrap(note, width))];
    this.#page = Math.max(1, height - 1 - below.length);
    this.#scroll = clamp(this.#scroll, 0, rows.length - this.#page);
    return [headings, ...rows.slice(this.#scroll, this.#scroll + this.#page), ...below];
  }
}
