import { InvalidArgumentError } from 'commander';
import { matcherOf } from '../protocol/run-filter.ts';

const PHASES = ['Pending', 'Running', 'Waiting', 'Succeeded', 'Failed', 'Cancelled'];
const UNIT_SECS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

export function phases(list: string, earlier: string[] = []): string[] {
  const given = list.split(',').map((name) => PHASES.find((it) => it.toLowerCase() === name.trim().toLowerCase()));
  if (given.every((phase) => phase !== undefined)) return [...earlier, ...given];
  throw new InvalidArgumentError(`Choose from ${PHASES.join(', ')}.`);
}

/** Repeated selectors all have to hold. */
export function selector(text: string, earlier?: string): string {
  try {
    matcherOf({ selector: text });
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
  return [earlier, text].filter((it) => it?.trim()).join();
}

/** A duration back from `now`, a date or a time. */
export function timeSince(text: string, now: number): string {
  if (/^(\d{1,5}[smhd]){1,4}$/.test(text)) {
    const parts = [...text.matchAll(/(\d+)(\w)/g)].map(
      ([, count, unit = '']) => Number(count) * (UNIT_SECS[unit] ?? 0),
    );
    return new Date(now - 1000 * parts.reduce((sum, secs) => sum + secs)).toISOString();
  }
  const time = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/.test(text) ? Date.parse(text) : NaN;
  if (!Number.isNaN(time)) return new Date(time).toISOString();
  throw new InvalidArgumentError('Give a duration such as 90m or 7d, a date, or a time such as 2026-01-31T12:00:00Z.');
}

/** The API server judges the key and the value. */
export function label(pair: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (!key) throw new InvalidArgumentError('Write KEY=VALUE.');
  return { ...earlier, [key]: value };
}
