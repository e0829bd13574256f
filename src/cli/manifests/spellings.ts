import { type Path, type Problem, quote } from '../../api/problem.ts';

/** A number or boolean that no longer reads as it was written, such as 3.10. */
export interface Respelt {
  text: string;
  value: number | boolean;
  isKey?: boolean;
}

/** By the list or map that holds them, and their index or key. */
export type Spellings = (holder: object) => ReadonlyArray<[key: string | number, Respelt]>;

const MOST_DEPTH = 100;
/** Where a value has no declared type, and so goes on as text. */
const UNTYPED =
  /^spec\.((run\.)?workflow\.)?steps\.\d+\.(forEach\.(items|matrix|exclude)\.|agent\.outputSchema\.(.*\.)?(enum\.\d+|const)$)/;

function faultOf(path: Path, { text, value, isKey }: Respelt): string | undefined {
  const reading = `YAML reads ${isKey ? 'the key ' : ''}${text} as ${value}.`;
  if (UNTYPED.test(path.join('.')))
    return `${reading} Quote it, as ${quote(text)}, or write ${value} if that is meant.`;
  const decimal = Number(text.replaceAll('_', ''));
  const isOctal = /^[-+]?0[\d_]+$/.test(text) && decimal !== value;
  return isOctal
    ? `${reading} A leading 0 makes it octal. Write ${decimal}, or ${quote(text)} if it is text.`
    : undefined;
}

/** What only the file can show: kubectl sends these values to the cluster already changed. */
export function* spellingFaults(value: unknown, spellings: Spellings, path: Path): Generator<Problem> {
  if (typeof value !== 'object' || value === null || path.length > MOST_DEPTH) return;
  for (const [key, respelt] of spellings(value)) {
    const message = faultOf([...path, key], respelt);
    if (message) yield { path: [...path, key], message };
  }
  const entries = Array.isArray(value) ? value.entries() : Object.entries(value);
  for (const [key, item] of entries)
    if (typeof item === 'object') yield* spellingFaults(item, spellings, [...path, key]);
}
