import { readFileSync, unlinkSync, writeFileSync } from 'node:fs';
import { BATCH_BYTES, type LogChunk, type Stream } from '../protocol/runner.ts';

const CHUNK_BYTES = 256 * 1024;
const BATCH_CHUNKS = 500;
/** A chunk takes in what follows its first byte within this time. */
const WINDOW_MS = 100;
/** Past this many chunks in one window, the order between the two streams gives way to fewer chunks. */
const WINDOW_CHUNKS = 8;

/** Output as it is to be shown. See LogChunk. */
export interface Printed {
  data: Buffer;
  masked?: boolean;
  real?: Buffer;
  secrets?: string[];
}

interface OpenChunk extends Pick<LogChunk, 'seq' | 'stream' | 'time'> {
  parts: Printed[];
  bytes: number;
}

function encode({ seq, stream, time, parts }: OpenChunk): LogChunk {
  const joined = (bytesOf: (part: Printed) => Buffer) => Buffer.concat(parts.map(bytesOf)).toString('base64');
  return {
    seq,
    stream,
    time,
    data: joined(({ data }) => data),
    ...(parts.some(({ masked }) => masked) && { masked: true }),
    ...(parts.some(({ real }) => real) && {
      real: joined(({ data, real }) => real ?? data),
      secrets: [...new Set(parts.flatMap(({ secrets = [] }) => secrets))],
    }),
  };
}

/** A queue of log batches. The newest is in memory; full ones wait on disk. */
export class Spool {
  readonly #folder: string;
  #open: OpenChunk[] = [];
  #openBytes = 0;
  #nextSeq = 0;
  #written = 0;
  #taken = 0;

  constructor(folder: string) {
    this.#folder = folder;
  }

  get batches(): number {
    return this.#written - this.#taken + Math.min(this.#open.length, 1);
  }

  /** Throws if the disk is full, and then keeps all that it had. */
  append(stream: Stream, { data, masked, real, secrets }: Printed, time: number): void {
    const length = Math.max(data.length, real?.length ?? 0);
    for (let start = 0; start < length; start += CHUNK_BYTES) {
      const bytes = Math.min(CHUNK_BYTES, length - start);
      const part = { data: data.subarray(start, start + bytes), masked, real: real?.subarray(start, start + bytes) };
      if (this.#openBytes + bytes > BATCH_BYTES || this.#open.length >= BATCH_CHUNKS) this.#spill();
      const chunk = this.#chunkFor(stream, bytes, time);
      chunk.parts.push(start === 0 ? { ...part, secrets } : part);
      chunk.bytes += bytes;
      this.#openBytes += bytes;
    }
  }

  /** Removes the oldest batch. */
  take(): LogChunk[] {
    if (this.#taken === this.#written) {
      const batch = this.#open.map(encode);
      this.#clear();
      return batch;
    }
    const file = this.#file(this.#taken++);
    const batch: LogChunk[] = JSON.parse(readFileSync(file, 'utf8'));
    unlinkSync(file);
    return batch;
  }

  #chunkFor(stream: Stream, bytes: number, time: number): OpenChunk {
    const recent = this.#open.slice(-WINDOW_CHUNKS).filter((chunk) => time - chunk.time < WINDOW_MS);
    const last = recent.length < WINDOW_CHUNKS ? recent.at(-1) : recent.findLast((chunk) => chunk.stream === stream);
    if (last?.stream === stream && last.bytes + bytes <= CHUNK_BYTES) return last;
    const chunk = { seq: this.#nextSeq++, stream, time, parts: [], bytes: 0 };
    this.#open.push(chunk);
    return chunk;
  }

  #spill(): void {
    writeFileSync(this.#file(this.#written), JSON.stringify(this.#open.map(encode)));
    this.#written++;
    this.#clear();
  }

  #clear(): void {
    this.#open = [];
    this.#openBytes = 0;
  }

  #file(batch: number): string {
    return `${this.#folder}/logs-${batch}.json`;
  }
}
