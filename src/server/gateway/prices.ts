import type { Price } from '../../api/catalogue.ts';
import type { Metered } from './dialect.ts';

/** Anthropic's multiple of the input price. No other API reports such writes. */
const HOUR_WRITE_FACTOR = 2;

export function costOf(tokens: Metered, price: Price | undefined): number {
  if (!price) return 0;
  const { input, cacheRead, cacheWrite, cacheWrite1h = 0, output } = tokens;
  const { longContext } = price;
  const rates = longContext && input + cacheRead + cacheWrite > longContext.aboveTokens ? longContext : price;
  const millionths =
    input * rates.input +
    cacheRead * (rates.cacheRead ?? rates.input) +
    (cacheWrite - cacheWrite1h) * (rates.cacheWrite ?? rates.input) +
    cacheWrite1h * (rates.cacheWrite1h ?? rates.input * HOUR_WRITE_FACTOR) +
    output * rates.output;
  return millionths / 1e6;
}
