import type { Report, Stream } from '../protocol/runner.ts';
import type { Secrets } from './mask/secrets.ts';

export type Outcome = Omit<Report, 'process' | 'chunks'>;

/** One of the processes that an attempt runs, one after the other. */
export interface Program {
  run: { script: string } | { argv: string[] };
  cwd?: string;
  /** Added to the attempt's. */
  env?: Record<string, string>;
  input?: string | AsyncIterable<Buffer>;
  /** These take a stream in place of the log. */
  stdout?: (data: Buffer) => void;
  stderr?: (data: Buffer) => void;
  /** Ends the process without failing the attempt. */
  signal?: AbortSignal;
}

export interface Exit {
  exitCode: number;
  signalled: boolean;
}

/** What the parts of an attempt's work can do. */
export interface Host {
  /** For the runner's own files. */
  folder: string;
  /** Throws if the program cannot start. Once the attempt is interrupted, programs count as ended by a signal. */
  run(program: Program): Promise<Exit>;
  log(stream: Stream, data: Buffer | string): void;
  /** Masks text that is about to be shortened for the log. */
  mask?(text: string): string;
  /** What is masked, with all that $SLUICE_MASK has now. Throws if that cannot be read. */
  secrets?(): Secrets;
  /** A tool: what its agent has given it. These are masked for the record, and not for that agent. */
  agentSecrets?: Secrets;
}

export const outputFile = (folder: string): string => `${folder}/output.json`;
/** For the files of an agent's conversation. The folder above it is what the blob store keeps. */
export const conversationFolder = (folder: string): string => `${folder}/conversation/files`;
export const experiencesFile = (folder: string): string => `${folder}/experiences`;
