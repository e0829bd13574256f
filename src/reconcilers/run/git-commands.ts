import { BRIEF_CHARS } from '../../engine/recovery/brief.ts';
import { CHECKOUT_GONE, checkoutOf } from '../../engine/recovery/flow.ts';
import type { Job, RunState } from '../../engine/state.ts';
import { CHECKOUT_SCRIPT, inspectScript } from '../../pods/checkout.ts';
import type { Command } from '../../protocol/runner.ts';

/** The script that makes a job's checkout, or that shows recovery what has changed in it. */
export function gitWork(state: RunState, job: Job): Pick<Command, 'script' | 'env'> {
  const { url = '', ref = '', branch = '', path = '' } = checkoutOf(state, job) ?? {};
  const env = { CHECKOUT_URL: url, CHECKOUT_REF: ref, CHECKOUT_BRANCH: branch, CHECKOUT_PATH: path };
  return { script: job.stage === 'checkout' ? CHECKOUT_SCRIPT : inspectScript(CHECKOUT_GONE, BRIEF_CHARS.diff), env };
}
