import { catalogue } from '../api/catalogue.ts';
import { type CheckoutField, checkoutFault, checkoutPath } from '../api/checkout.ts';
import type { Step } from '../api/step.ts';
import type { Checkout } from '../protocol/inputs.ts';
import { EvaluationError } from './ports.ts';
import { type Render, renderSeconds } from './renderer.ts';

const DEFAULT_FLOOR = catalogue.parse({}).timeBudgetFloor;

export async function renderCheckout({ checkout }: Step, render: Render): Promise<Checkout | undefined> {
  if (!checkout) return undefined;
  async function field(name: CheckoutField): Promise<string> {
    const value = await render(`checkout.${name}`, checkout?.[name] ?? '');
    const fault = checkoutFault(name, value);
    if (fault) throw new EvaluationError(`checkout.${name}: ${fault}`);
    return value.trim();
  }
  return {
    url: await field('url'),
    ref: (await field('ref')) || undefined,
    branch: (await field('branch')) || undefined,
    path: checkoutPath(await field('path')),
  };
}

/** The watchdog's seconds, if a time budget gives any. A template that comes out empty gives none. */
export async function renderTimeBudget({ timeBudget = {} }: Step, render: Render, floor = DEFAULT_FLOOR) {
  const blankAsZero: Render = async (...template) => (await render(...template)).trim() || '0';
  const stuck = await renderSeconds(blankAsZero, 'timeBudget.stuckSecs', timeBudget.stuckSecs);
  const expected = await renderSeconds(blankAsZero, 'timeBudget.expectedSecs', timeBudget.expectedSecs);
  return Math.max(stuck ?? 0, Math.ceil((expected ?? 0) * floor)) || undefined;
}
