import { calculate, compare, operate } from './operators.ts';
import {
  checkSize,
  fromJson,
  isMap,
  isNumber,
  isTrue,
  kindOf,
  member,
  missing,
  narrow,
  plain,
  toJson,
  toList,
  toNumber,
  toText,
} from './values.ts';

/** What a filter may use: Nunjucks' own filters, and the largest size of a result. */
export type Tools = { builtin(name: string, ...values: unknown[]): unknown; limit: number };

/** A parameter whose name ends in `?` may be left out. */
export type Callable = { parameters: string[]; apply(input: unknown, values: unknown[], tools: Tools): unknown };

export function define(parameters: string, apply: Callable['apply']): Callable {
  return { parameters: parameters.split(' ').filter(Boolean), apply };
}

export function filterTable(): Map<string, Callable> {
  const fallback = define('value boolean?', (input, [value, boolean]) =>
    input === undefined || input === null || (boolean && !isTrue(input)) ? value : input,
  );
  const json = define('indent?', (input, [indent = 0]) => toJson(input, toNumber(indent)));
  const general = { default: fallback, d: fallback, tojson: json, dump: json, fromjson: define('', parseJson) };
  return new Map(Object.entries({ ...general, ...textFilters(), ...listFilters(), ...numberFilters() }));
}

export function parseJson(input: unknown): unknown {
  if (typeof input !== 'string') throw new Error(`fromjson needs a string, not ${kindOf(input)}.`);
  try {
    return fromJson(input);
  } catch (error) {
    throw new Error(`the text is not JSON: ${(error as Error).message}`);
  }
}

export function textFilters(): Record<string, Callable> {
  const builtin = (name: string, parameters = '') =>
    define(parameters, (input, values, tools) => String(tools.builtin(name, toText(input), ...values)));
  return {
    capitalize: builtin('capitalize'),
    escape: builtin('escape'),
    e: builtin('escape'),
    lower: builtin('lower'),
    striptags: builtin('striptags', 'preserve_linebreaks?'),
    title: builtin('title'),
    truncate: builtin('truncate', 'length? killwords? end?'),
    upper: builtin('upper'),
    center: define('width?', (input, [width = 80], tools) => {
      checkSize(toNumber(width), tools.limit);
      return tools.builtin('center', toText(input), width);
    }),
    indent: define('width? first?', (input, [width = 4, first], tools) => {
      checkSize((occurrences(toText(input), '\n') + 1) * toNumber(width), tools.limit);
      return tools.builtin('indent', toText(input), width, first);
    }),
    replace: define('old new count?', (input, [old, replacement, count], tools) => {
      const [text, from, to] = [toText(input), toText(old), toText(replacement)];
      if (count === undefined) checkSize(occurrences(text, from) * to.length, tools.limit);
      return tools.builtin('replace', text, from, to, count);
    }),
    slugify: define('', (input) => slugify(toText(input))),
    split: define('separator?', (input, [separator]) =>
      separator === undefined ? (toText(input).match(/\S+/g) ?? []) : toText(input).split(toText(separator)),
    ),
    string: define('', (input) => toText(input)),
    trim: define('', (input) => toText(input).trim()),
    urlencode: define('', (input, _values, tools) => tools.builtin('urlencode', isMap(input) ? input : toText(input))),
    wordcount: define('', (input, _values, tools) => tools.builtin('wordcount', toText(input)) ?? 0),
  };
}

export function listFilters(): Record<string, Callable> {
  const chunks = (name: string) =>
    define('count fill_with?', (input, [count, fill], tools) => {
      if (toNumber(count) < 1 || toNumber(count) > 10_000) throw new Error('the count must be from 1 to 10000.');
      return tools.builtin(name, toList(input), count, fill);
    });
  const select = (keep: boolean) =>
    define('test? value?', (input, [test, value], tools) =>
      toList(input).filter((item) => passes(item, test, value, tools) === keep),
    );
  const selectBy = (keep: boolean) =>
    define('attribute test? value?', (input, [name, test, value], tools) =>
      toList(input).filter((item) => passes(member(item, name), test, value, tools) === keep),
    );
  return {
    batch: chunks('batch'),
    slice: chunks('slice'),
    select: select(true),
    reject: select(false),
    selectattr: selectBy(true),
    rejectattr: selectBy(false),
    dictsort: define('case_sensitive? by?', (input, values, tools) => tools.builtin('dictsort', input, ...values)),
    first: define('', (input) => end(input, 0)),
    last: define('', (input) => end(input, -1)),
    groupby: define('attribute', (input, [name]) =>
      Object.groupBy(toList(input), (item) => toText(attribute(item, name))),
    ),
    join: define('separator? attribute?', (input, [separator = '', name], tools) => {
      const parts = toList(input).map((item) => toText(attribute(item, name)));
      const gap = toText(separator);
      checkSize(
        parts.reduce((size, part) => size + part.length + gap.length, -gap.length),
        tools.limit,
      );
      return parts.join(gap);
    }),
    length: define(
      '',
      (input) => (typeof input === 'string' ? input : isMap(input) ? Object.keys(input) : toList(input)).length,
    ),
    list: define('', (input, _values, tools) => tools.builtin('list', input)),
    reverse: define('', (input) =>
      typeof input === 'string' ? [...input].reverse().join('') : toList(input).toReversed(),
    ),
    sort: define('reverse? case_sensitive? attribute?', (input, [reverse, exact, name]) => {
      const fold = (key: unknown) => (typeof key === 'string' && !exact ? key.toLowerCase() : key);
      const order = (a: unknown, b: unknown) => compare(fold(attribute(a, name)), fold(attribute(b, name)));
      return toList(input).toSorted((a, b) => (reverse ? order(b, a) : order(a, b)));
    }),
    sum: define('attribute? start?', (input, [name, start = 0]) =>
      toList(input).reduce((sum, item) => calculate('+', sum, attribute(item, name)), start),
    ),
  };
}

export function numberFilters(): Record<string, Callable> {
  const orElse = (parsed: number, fallback: unknown) => {
    if (Number.isFinite(parsed)) return parsed;
    if (fallback === undefined) throw missing('the value is not a number.');
    return fallback;
  };
  return {
    abs: define('', (input) => calculate('*', input, toNumber(input) < 0 ? -1 : 1)),
    float: define('default?', (input, [fallback]) => orElse(Number.parseFloat(toText(input)), fallback)),
    int: define('default? base?', (input, [fallback, base = 10]) => {
      if (typeof plain(input) === 'number') return Math.trunc(Number(input));
      const text = toText(input).trim();
      if (base === 10 && /^-?\d{1,300}$/.test(text)) return narrow(BigInt(text));
      return orElse(Number.parseInt(text, toNumber(base)), fallback);
    }),
    round: define('precision? method?', (input, [precision = 0, method], tools) =>
      orElse(Number(tools.builtin('round', toNumber(input), toNumber(precision), method)), undefined),
    ),
  };
}

export function testTable(): Map<string, Callable> {
  const is = (test: (input: unknown) => boolean) => define('', test);
  const by = (operator: string) => define('value', (input, [value]) => operate(operator, input, value));
  return new Map(
    Object.entries({
      defined: is((input) => input !== undefined),
      undefined: is((input) => input === undefined),
      null: is((input) => input === null),
      none: is((input) => input === null),
      true: is((input) => input === true),
      false: is((input) => input === false),
      truthy: is(isTrue),
      falsy: is((input) => !isTrue(input)),
      string: is((input) => typeof input === 'string'),
      number: is(isNumber),
      mapping: is(isMap),
      iterable: is((input) => typeof input === 'string' || Array.isArray(input)),
      lower: is((input) => input === toText(input).toLowerCase()),
      upper: is((input) => input === toText(input).toUpperCase()),
      even: is((input) => calculate('%', input, 2) === 0),
      odd: is((input) => calculate('%', input, 2) !== 0),
      divisibleby: define('value', (input, [value]) => calculate('%', input, value) === 0),
      ...{ eq: by('=='), equalto: by('=='), sameas: by('=='), ne: by('!='), le: by('<='), ge: by('>=') },
      ...{ lt: by('<'), lessthan: by('<'), gt: by('>'), greaterthan: by('>') },
    }),
  );
}

export function passes(item: unknown, name: unknown, value: unknown, tools: Tools): boolean {
  if (name === undefined) return isTrue(item);
  const test = testTable().get(toText(name));
  if (!test) throw new Error(`there is no test ${toJson(name)}.`);
  return test.apply(item, [value], tools) === true;
}

export function attribute(item: unknown, path: unknown): unknown {
  if (path === undefined || path === null) return item;
  const value = (typeof path === 'string' ? path.split('.') : [path]).reduce(member, item);
  if (value === undefined) throw missing(`an item, ${kindOf(item)}, has no ${toJson(path)}.`);
  return value;
}

export function end(input: unknown, index: number): unknown {
  const item = (typeof input === 'string' ? input : toList(input)).at(index);
  if (item === undefined) throw missing('the value is empty.');
  return item;
}

export function occurrences(text: string, part: string): number {
  if (part === '') return text.length + 1;
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) count++;
  return count;
}

/** Letters of every script are kept, so that a name without Latin letters does not vanish. */
export function slugify(text: string): string {
  const bare = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();
  return (bare.match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).join('-');
}
