import { fold } from '../../engine/state.ts';
import { projectStatus } from '../../engine/status.ts';
import type { RunSummary } from '../../protocol/records.ts';
import { childrenOf, wholeGates } from './gates.ts';
import { type Access, readRun } from './index.ts';

/** A Run with the status that its events give: the stored one may lag behind them, and its outputs are cut. */
export const currentSummary = async (access: Access, name: string): Promise<RunSummary> =>
  summaryFrom(access, await readRun(access, name));

export async function summaryFrom(
  access: Access,
  { run, events }: Awaited<ReturnType<typeof readRun>>,
): Promise<RunSummary> {
  if (events.length === 0) return run;
  const state = fold(events);
  const children = await childrenOf(access, state);
  return {
    ...run,
    status: {
      ...run.status,
      ...projectStatus(state, children),
      ...wholeGates(state, children),
      outputs: state.outputs?.values,
    },
  };
}
