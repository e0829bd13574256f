import type { ConditionResult } from '../scope.ts';
import type { methods } from './methods.ts';
import type { Operators } from './operators.ts';
import type { Printing } from './printing.ts';
import type { Value, Values } from './values.ts';

/** The variables that a condition reads. All but strings are JSON text. */
export type Variables = Record<string, string | { json: string }>;

/**
 * One evaluation: the object `r` that generated code calls. A site is an index into `sites`, the source text of
 * sub-expressions. Runs in the isolate: see ./index.ts.
 */
export function evaluation(
  parts: { v: Values; print: Printing; operators: Operators; methods: ReturnType<typeof methods> },
  sites: string[],
  variables: Variables,
) {
  const { v, print, operators } = parts;
  const MOST_NOTES = 8;
  const notes: ConditionResult['values'] = [];
  const parsed = new Map<string, Value>();

  function at<Operands extends unknown[], Result>(
    site: number,
    operation: (...operands: Operands) => Result,
    ...operands: Operands
  ): Result {
    try {
      return operation(...operands);
    } catch (error) {
      const reason = error instanceof RangeError ? 'a value is nested too deeply.' : (error as Error).message;
      return v.fail(`In \`${sites[site]}\`: ${reason}`);
    }
  }

  function variable(name: string): Value {
    const given = variables[name] ?? v.fail(`"${name}" has no value.`);
    if (typeof given === 'string') return given;
    if (!parsed.has(name)) parsed.set(name, v.fromJson(given.json));
    return parsed.get(name) ?? null;
  }

  function property(whole: Value, name: string, mend: string): Value {
    if (whole instanceof Map) return whole.get(name) ?? null;
    if (whole === null) return v.fail(`a missing value has no "${name}". Write "?." if it may be missing.`);
    if (name === 'len' || name === 'is_empty' || name === 'bytes') return parts.methods[name](whole);
    return v.fail(`${v.noun(whole)} has no property "${name}". ${mend}`.trim());
  }

  /** `&&` and `||`. If the right side decides it, the left side explains nothing. */
  function logic(decisive: boolean, left: () => boolean, right: () => boolean): boolean {
    const before = notes.length;
    if (left() === decisive) return decisive;
    const between = notes.length;
    const result = right();
    if (result === decisive && notes.length > between) notes.splice(before, between - before);
    return result;
  }

  function note(site: number, value: Value): Value {
    notes.push({ expression: sites[site] ?? '', value: print.brief(value) });
    return value;
  }

  function finish(result: boolean): ConditionResult {
    const distinct = new Map(notes.map((entry) => [`${entry.expression}\n${entry.value}`, entry]));
    return { result, values: [...distinct.values()].slice(0, MOST_NOTES) };
  }

  return {
    ...operators,
    methods: parts.methods,
    bool: v.bool,
    map: v.mapOf,
    interpolate: (pieces: Value[]) => pieces.map(print.plain).reduce(v.joined, ''),
    unlessMissing: (value: Value, rest: (value: Value) => Value) => (value === null ? null : rest(value)),
    at,
    variable,
    property,
    logic,
    note,
    finish,
  };
}
