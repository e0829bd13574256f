import type { Resources } from '../api/fields.ts';
import { amountOf } from '../api/quantity.ts';

type Quantities = Record<string, string>;

const asText = (values: Resources['limits'] = {}): Quantities =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));

/** A step's resources over the installer's. Where a request would exceed its limit, the default gives way. */
export function resourcesOf(defaults: Resources, own: Resources = {}): { requests: Quantities; limits: Quantities } {
  const requests = asText({ ...defaults.requests, ...own.requests });
  const limits = asText({ ...defaults.limits, ...own.limits });
  for (const [name, limit] of Object.entries(limits)) {
    const request = requests[name];
    if (request === undefined || (amountOf(request) ?? 0) <= (amountOf(limit) ?? Infinity)) continue;
    if (own.requests?.[name] === undefined) requests[name] = limit;
    else if (own.limits?.[name] === undefined) limits[name] = request;
  }
  return { requests, limits };
}
