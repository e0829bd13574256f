export type Path = Array<string | number>;

export interface Problem {
  /** From the object's root, such as ['spec', 'steps', 2, 'script']. */
  path: Path;
  message: string;
}

export interface Findings {
  errors: Problem[];
  warnings: Problem[];
}

/** Suggestions are costly, so a search ends with this many faults of one sort. */
export const MOST_PROBLEMS = 200;

const VALUE_CHARS = 80;
const PROBLEM_CHARS = 1000;
const REPORT_CHARS = 16_000;
const LISTED = 12;

export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isEmptyMap = (value: unknown): boolean => isMap(value) && Object.keys(value).length === 0;

const cut = (text: string, chars: number): string => (text.length > chars ? `${text.slice(0, chars)}…` : text);

/** Escapes what a terminal would obey, or what would reorder a line. */
export const printable = (text: string): string =>
  text.replaceAll(
    /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const quote = (text: string): string => printable(JSON.stringify(cut(text, VALUE_CHARS)));

/** Any value as a short phrase. It never looks inside one, which may be nested without bound. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'number' || typeof value === 'boolean') return `the ${typeof value} ${value}`;
  if (Array.isArray(value)) return 'a list';
  return isMap(value) ? 'a map' : 'nothing';
}

export function listOf(words: readonly string[]): string {
  const rest = words.length > LISTED ? ` and ${words.length - LISTED} more` : '';
  return words.slice(0, LISTED).map(quote).join(', ') + rest;
}

export const formatPath = (path: Path): string =>
  path
    .map((key, index) => {
      if (typeof key === 'number') return `[${key}]`;
      if (!/^[\w-]{1,80}$/.test(key)) return `[${quote(key)}]`;
      return index === 0 ? key : `.${key}`;
    })
    .join('');

export function formatProblem({ path, message }: Problem): string {
  const text = printable(cut(message, PROBLEM_CHARS));
  return path.length === 0 ? text : `${formatPath(path)}: ${text}`;
}

/** One problem a line, and few enough for a status or an admission response. */
export function formatProblems(problems: readonly Problem[]): string {
  const lines: string[] = [];
  let chars = 0;
  for (const problem of problems) {
    const line = formatProblem(problem);
    chars += line.length + 1;
    if (chars > REPORT_CHARS) break;
    lines.push(line);
  }
  const rest = problems.length - lines.length;
  return [...lines, ...(rest > 0 ? [`And ${rest} more; "sluice lint" lists them.`] : [])].join('\n');
}

/** What is sound in a value. A faulty part is undefined but keeps its key or index, so it still counts as given. */
export type Draft<T> =
  T extends Array<infer Item>
    ? Array<Draft<Item> | undefined>
    : T extends object
      ? { [Key in keyof T]?: Draft<T[Key]> }
      : T;

export interface Placed<T> {
  value: T;
  path: Path;
}

export type Finding = Problem & { isWarning?: boolean };

export const error = (path: Path, message: string): Finding => ({ path, message });
export const warning = (path: Path, message: string): Finding => ({ path, message, isWarning: true });

/** The sound items of a list, each with its path. */
export const placed = <T>(items: Array<T | undefined> | undefined, path: Path): Array<Placed<T>> =>
  (items ?? []).flatMap((value, index) => (value === undefined ? [] : [{ value, path: [...path, index] }]));

/** The items whose key an earlier item has too, each with the path of that one. */
export function* repeats<T>(items: Array<Placed<T>>, keyOf: (value: T) => string | undefined) {
  const seen = new Map<string, Path>();
  for (const item of items) {
    const key = keyOf(item.value);
    if (key === undefined) continue;
    const first = seen.get(key);
    if (first) yield { ...item, key, first };
    else seen.set(key, item.path);
  }
}
