import { GROUP, VERSION } from './names.ts';

const kind = (plural: string) => ({ group: GROUP, version: VERSION, plural });

export const RUNS = kind('runs');
export const LEASES = kind('leases');
export const TRIGGERS = kind('triggers');
export const WORKFLOWS = kind('workflows');
