// A bundle of its own, so that a step without transfers does not wait for it to load.
import type { Transfers } from '../../protocol/artifacts.ts';
import { blobClient } from '../blobs/index.ts';
import { findOperator } from '../channel.ts';
import type { Host, Outcome } from '../program.ts';
import { storeArtifacts } from './artifacts.ts';
import type { Carrier } from './carrier.ts';
import { deliver } from './deliveries.ts';

export interface Surroundings {
  host: Pick<Host, 'folder' | 'log'>;
  /** The runner's process secret. */
  secret: string;
  /** Aborts when the step is stopped or its Pod shuts down. Its reason is the attempt's outcome. */
  stopped: AbortSignal;
}

/** Runs `work` between its transfers. */
export async function withTransfers(
  transfers: Transfers,
  { host, secret, stopped }: Surroundings,
  work: () => Promise<Outcome>,
): Promise<Outcome> {
  const { deliveries = [], artifacts = [], passes, timeoutSecs } = transfers;
  const blobs = blobClient(findOperator(), secret);

  function carrier(): Carrier {
    const late = new AbortController();
    setTimeout(() => late.abort(new Error(`The transfers took longer than ${timeoutSecs} s.`)), timeoutSecs * 1000);
    return { blobs, host, signal: AbortSignal.any([stopped, late.signal]) };
  }

  const fault = await deliver(deliveries, carrier());
  if (stopped.aborted) return stopped.reason;
  if (fault) return { exitCode: 1, ...fault };

  const worked = await work();
  // The watch on the workspace began after the inputs were unpacked.
  const outcome = deliveries.length > 0 ? { ...worked, workspaceUntouched: undefined } : worked;
  if (stopped.aborted && outcome.interruption) return outcome;
  const hasSucceeded = !outcome.interruption && (outcome.exitCode === 0 || passes.includes(outcome.exitCode));
  const stored = await storeArtifacts(artifacts, hasSucceeded, carrier());
  return { ...outcome, ...(stopped.aborted ? stopped.reason : stored) };
}
