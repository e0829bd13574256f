import type { LeaseClaims } from '../api/lease.ts';
import { LIMITS } from '../api/limits.ts';
import type { Leasing } from '../protocol/inputs.ts';
import type { Claim } from '../protocol/leases.ts';
import { EvaluationError } from './ports.ts';
import { type Render, renderSeconds } from './renderer.ts';

/** The claims are taken together, so the shortest timeout counts; a resource named twice gets the stronger mode. */
export async function renderLeases(render: Render, declared: LeaseClaims = []): Promise<Leasing | undefined> {
  if (declared.length === 0) return undefined;
  const modes = new Map<string, Claim['mode']>();
  const timeouts: number[] = [];
  for (const [at, { resource: source, mode = 'exclusive', acquireTimeoutSecs }] of declared.entries()) {
    const resource = (await render(`leases[${at}].resource`, source)).trim().toWellFormed();
    if (resource === '' || resource.length > LIMITS.resourceChars) {
      throw new EvaluationError(
        `leases[${at}].resource: a name has 1 to ${LIMITS.resourceChars} characters, not ${resource.length}.`,
      );
    }
    if (modes.get(resource) !== 'exclusive') modes.set(resource, mode);
    const secs = await renderSeconds(render, `leases[${at}].acquireTimeoutSecs`, acquireTimeoutSecs);
    if (secs !== undefined) timeouts.push(secs);
  }
  const claims = [...modes].map(([resource, mode]) => ({ resource, mode }));
  return { claims, timeoutSecs: timeouts.length > 0 ? Math.min(...timeouts) : undefined };
}
