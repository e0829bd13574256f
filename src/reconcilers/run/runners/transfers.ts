import type { Step } from '../../../api/step.ts';
import { TRANSFER_SECS, type Transfers } from '../../../protocol/artifacts.ts';
import type { Inputs } from '../../../protocol/events.ts';

/** Undefined if there is nothing to carry, which spares the runner a bundle. */
export function transfersOf(step: Step, { artifacts, deliveries }: Inputs): Transfers | undefined {
  if (!artifacts?.length && !deliveries?.length) return undefined;
  return { artifacts, deliveries, passes: step.successExitCodes ?? [], timeoutSecs: TRANSFER_SECS };
}
