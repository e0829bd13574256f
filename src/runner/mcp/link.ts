import type { ClientOptions, Transport } from '@modelcontextprotocol/client';
import { LIMITS } from '../../api/limits.ts';
import type { Exit } from '../program.ts';

/** The way to a server. */
export interface Link {
  /** For a new session. */
  open(): Transport;
  options?: ClientOptions;
  /** Resolves when the server's program has ended. It rejects if that cannot start. */
  exited: Promise<Exit>;
  /** What the server has printed, for a message about its failure to start. */
  complaint(): string;
  close(): Promise<void>;
}

/** Fails the requests that are open, when the answer to one of them is known to be lost. */
export type Fail = (cause: string) => void;

export const TOO_LARGE = `The server sent a message of more than ${LIMITS.mcpMessageBytes / 2 ** 20} MiB, which was dropped.`;
