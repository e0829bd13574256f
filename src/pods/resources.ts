import type { Resources } from '../api/fields.ts';

type Quantities = Record<string, string>;

const DECIMAL = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const BINARY = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];

/** NaN if it is absent or no quantity, which the API server then names. */
export function amount(quantity: string | undefined): number {
  const [, digits, unit = ''] = /^(.*[\d.])([a-zA-Z]*)$/.exec(quantity ?? '') ?? [];
  if (DECIMAL.includes(unit)) return Number(digits) * 1000 ** (DECIMAL.indexOf(unit) - 3);
  return BINARY.includes(unit) ? Number(digits) * 1024 ** BINARY.indexOf(unit) : Number.NaN;
}

const asText = (values: Resources['limits'] = {}): Quantities =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));

/** A step's resources over the installer's. Where a request would exceed its limit, the default gives way. */
export function resourcesOf(defaults: Resources, own: Resources = {}): { requests: Quantities; limits: Quantities } {
  const requests = asText({ ...defaults.requests, ...own.requests });
  const limits = asText({ ...defaults.limits, ...own.limits });
  for (const [name, limit] of Object.entries(limits)) {
    const request = requests[name];
    if (request === undefined || !(amount(request) > amount(limit))) continue;
    if (own.requests?.[name] === undefined) requests[name] = limit;
    else if (own.limits?.[name] === undefined) limits[name] = request;
  }
  return { requests, limits };
}
