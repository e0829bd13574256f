import type { Interruption } from '../../protocol/runner.ts';
import type { BlobClient } from '../blobs/index.ts';
import type { Host } from '../program.ts';

/** What a transfer works with. */
export interface Carrier {
  blobs: BlobClient;
  host: Pick<Host, 'folder' | 'log' | 'mask' | 'secrets'>;
  signal: AbortSignal;
}

/** Why a transfer fails the attempt. */
export interface Fault {
  interruption: Interruption;
  message: string;
}
