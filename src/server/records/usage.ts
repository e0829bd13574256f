import type { Pair } from '../../api/catalogue.ts';
import { totalOf } from '../../protocol/usage.ts';
import type { UsageQuery, UsageReport, UsageSum } from '../../protocol/usage-report.ts';
import type { Spending } from '../../record/spending.ts';

const modelOf = ({ pair }: Spending) => pair.slice(pair.indexOf('#') + 1);

const NAMES: Record<UsageQuery['by'], (spending: Spending) => string> = {
  workflow: ({ workflow }) => workflow ?? '(inline)',
  model: modelOf,
  day: ({ day }) => day,
};

class Tally {
  readonly #runs = new Set<string>();
  readonly #sum = { calls: 0, tokens: { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 }, costUsd: 0 };
  #unpricedTokens = 0;

  add({ uid, calls, tokens, costUsd }: Spending, unpricedTokens: number): void {
    this.#runs.add(uid);
    this.#sum.calls += calls;
    this.#sum.costUsd += costUsd;
    for (const kind of ['input', 'cacheRead', 'cacheWrite', 'output'] as const) this.#sum.tokens[kind] += tokens[kind];
    this.#unpricedTokens += unpricedTokens;
  }

  get sum(): UsageSum {
    const costUsd = Number(this.#sum.costUsd.toFixed(9));
    return { runs: this.#runs.size, ...this.#sum, costUsd, unpricedTokens: this.#unpricedTokens };
  }
}

/** A call that cost nothing had no price, unless the catalogue says that its model is free. */
function unpricedTokensOf({ pair, tokens, costUsd }: Spending, pairs: Map<string, Pair>): number {
  const price = pairs.get(pair)?.model.price;
  return costUsd > 0 || (price?.input === 0 && price.output === 0) ? 0 : totalOf(tokens);
}

export async function usageReport(
  spendings: AsyncIterable<Spending>,
  query: UsageQuery,
  pairs: Map<string, Pair>,
): Promise<UsageReport> {
  const [total, tallies, unpriced] = [new Tally(), new Map<string, Tally>(), new Set<string>()];
  for await (const spending of spendings) {
    const name = NAMES[query.by](spending);
    const tally = tallies.get(name) ?? new Tally();
    tallies.set(name, tally);
    const unpricedTokens = unpricedTokensOf(spending, pairs);
    for (const each of [tally, total]) each.add(spending, unpricedTokens);
    if (unpricedTokens > 0) unpriced.add(modelOf(spending));
  }
  const rows = [...tallies].map(([name, { sum }]) => ({ name, ...sum })).sort((a, b) => a.name.localeCompare(b.name));
  if (query.by !== 'day') rows.sort((a, b) => b.costUsd - a.costUsd || totalOf(b.tokens) - totalOf(a.tokens));
  return { ...query, rows, total: total.sum, unpricedModels: [...unpriced].sort() };
}
