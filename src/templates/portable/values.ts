export type ValueMap = Record<string, unknown>;

/** The one kind of error that `default` and `is defined` absorb. */
export function missing(sentence: string): Error {
  return Object.assign(new Error(`${sentence} Guard it with "| default(...)" or "is defined".`), { missing: true });
}

export function unlessMissing(read: () => unknown): unknown {
  try {
    return read();
  } catch (error) {
    if (error instanceof Error && 'missing' in error) return undefined;
    throw error;
  }
}

export function isMap(value: unknown): value is ValueMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Number);
}

/** A number that prints as `text`, such as 3.10, until something is computed from it. */
export function asWritten(value: number, text: string): unknown {
  const { rawJSON } = JSON as unknown as { rawJSON(text: string): unknown };
  return Object.defineProperties(Object(value), {
    toString: { value: () => text },
    toJSON: { value: () => rawJSON(text) },
  });
}

/** The value without the way in which it was written. */
export function plain(value: unknown): unknown {
  return value instanceof Number ? value.valueOf() : value;
}

export function isNumber(value: unknown): value is number | bigint {
  return typeof plain(value) === 'number' || typeof value === 'bigint';
}

export function kindOf(value: unknown): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'a list';
  if (isMap(value)) return 'a map';
  return isNumber(value) ? 'a number' : `a ${typeof value}`;
}

/** Own entries only. A negative index counts from the end. */
export function member(target: unknown, key: unknown): unknown {
  if (Array.isArray(target) || typeof target === 'string') {
    if (key === 'length') return target.length;
    return Number.isInteger(plain(key)) ? target.at(Number(key)) : undefined;
  }
  return isMap(target) && Object.hasOwn(target, toText(key)) ? target[toText(key)] : undefined;
}

export function isTrue(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return isMap(value) ? Object.keys(value).length > 0 : Boolean(plain(value));
}

export function toText(value: unknown, separator = ', '): string {
  if (Array.isArray(value) && !value.some((item) => Array.isArray(item) || isMap(item))) {
    return value.map(String).join(separator);
  }
  return typeof value === 'object' ? toJson(value) : String(value);
}

export function toList(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw new Error(`a list is needed, not ${kindOf(value)}.`);
  return value;
}

export function toNumber(value: unknown): number {
  if (!isNumber(value)) throw new Error(`a number is needed, not ${kindOf(value)}. Convert it with "| int".`);
  return Number(value);
}

export function toJson(value: unknown, indent = 0): string {
  const { rawJSON } = JSON as unknown as { rawJSON(text: string): unknown };
  return JSON.stringify(value, (_key, item) => (typeof item === 'bigint' ? rawJSON(String(item)) : item), indent);
}

export function fromJson(text: string): unknown {
  // A reviver is slow, and a short integer needs none.
  if (!/\d[.eE]|\d{16}|-0/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value, context?: { source?: string }) => {
    const source = context?.source;
    if (typeof value !== 'number' || source === undefined) return value;
    if (/^-?[1-9]\d*$/.test(source)) return narrow(BigInt(source));
    return source === String(value) ? value : asWritten(value, source);
  });
}

/** An integer is a bigint only if a number cannot hold it. */
export function narrow(integer: bigint): number | bigint {
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
}

export function checkSize(size: number, limit: number): void {
  if (size > limit) throw new Error(`the result is larger than the limit of ${limit} bytes.`);
}

export function byteLength(text: string): number {
  let bytes = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit > 0x7f) bytes += unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 1 : 2;
  }
  return bytes;
}
