import { isMap, isNumber, kindOf, member, narrow, plain, toNumber, toText } from './values.ts';

export function operate(operator: string, left: unknown, right: unknown): unknown {
  switch (operator) {
    case '~':
      return toText(left) + toText(right);
    case '+':
      if (typeof left === 'string' || typeof right === 'string') return toText(left) + toText(right);
      return Array.isArray(left) && Array.isArray(right) ? left.concat(right) : calculate('+', left, right);
    case '==':
      return equals(left, right);
    case '!=':
      return !equals(left, right);
    case '<':
      return compare(left, right) < 0;
    case '<=':
      return compare(left, right) <= 0;
    case '>':
      return compare(left, right) > 0;
    case '>=':
      return compare(left, right) >= 0;
    case 'in':
      return contains(right, left);
    default:
      return calculate(operator, left, right);
  }
}

export function equals(left: unknown, right: unknown): boolean {
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => equals(item, right[index]));
  }
  if (!isMap(left) || !isMap(right)) return plain(left) === plain(right);
  const keys = Object.keys(left);
  return keys.length === Object.keys(right).length && keys.every((key) => equals(left[key], member(right, key)));
}

export function compare(left: unknown, right: unknown): number {
  if ((isNumber(left) && isNumber(right)) || (typeof left === 'string' && typeof right === 'string')) {
    return Number(left > right) - Number(left < right);
  }
  throw new Error(`${kindOf(left)} cannot be compared with ${kindOf(right)}.`);
}

export function contains(whole: unknown, part: unknown): boolean {
  if (typeof whole === 'string') return whole.includes(toText(part));
  if (Array.isArray(whole)) return whole.some((item) => equals(item, part));
  if (isMap(whole)) return member(whole, part) !== undefined;
  throw new Error(`"in" needs a string, a list or a map on its right, not ${kindOf(whole)}.`);
}

export function calculate(operator: string, left: unknown, right: unknown): number | bigint {
  const [a, b] = [toNumber(left), toNumber(right)];
  const quotient = Math.floor(a / b);
  const results: Record<string, number> = {
    '+': a + b,
    '-': a - b,
    '*': a * b,
    '/': a / b,
    '//': quotient,
    '%': a % b,
    '**': a ** b,
  };
  const result = results[operator] ?? Number.NaN;
  if (!Number.isFinite(result)) throw new Error(`${a} ${operator} ${b} has no finite result.`);
  if (!Number.isInteger(a) || !Number.isInteger(b) || [a, b, result].every(Number.isSafeInteger)) return result;
  return exactly(operator, BigInt(plain(left) as number | bigint), BigInt(plain(right) as number | bigint)) ?? result;
}

export function exactly(operator: string, a: bigint, b: bigint): number | bigint | undefined {
  if (operator === '+') return narrow(a + b);
  if (operator === '-') return narrow(a - b);
  if (operator === '*') return narrow(a * b);
  if (operator === '%') return narrow(a % b);
  if (operator === '//') return narrow((a - (((a % b) + b) % b)) / b);
  return undefined;
}
