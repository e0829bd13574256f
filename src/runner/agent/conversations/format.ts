import { createReadStream, lstatSync } from 'node:fs';
import { glob } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { z } from 'zod';

/** What a conversation is put into. */
export interface Target {
  cwd: string;
  /** A fresh UUID. */
  id: string;
  now: Date;
}

/**
 * How a built-in harness keeps a conversation. Its files also hold settings, and an agent can write to them. So only
 * messages are taken out, and the files are made anew around those.
 */
export interface Format<Entry> {
  /** What the harness has left in its home, in order. */
  read(home: string): AsyncIterable<unknown> | Iterable<unknown>;
  /** Refuses what is no part of the conversation, and strips the rest of all settings. It takes its own output too. */
  entry: z.ZodType<Entry>;
  /** The files of a fresh home, by their names, and what the harness is told to resume. */
  write(entries: Entry[], target: Target): { resume: string; files: Record<string, string> };
}

export const asLines = (entries: unknown[]): string => entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');

/** A harness that is killed may leave half a line, which is passed over. */
export async function* linesOf(file: string): AsyncGenerator<unknown> {
  for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
    try {
      yield JSON.parse(line);
    } catch {}
  }
}

/** The lines of the matching file that was written last. An agent may have run its harness too, which ended sooner. */
export async function* linesOfNewest(home: string, pattern: string): AsyncGenerator<unknown> {
  const [newest] = (await Array.fromAsync(glob(pattern, { cwd: home })))
    .map((name) => ({ file: join(home, name), stats: lstatSync(join(home, name)) }))
    .filter(({ stats }) => stats.isFile())
    .sort((one, other) => other.stats.mtimeMs - one.stats.mtimeMs);
  if (newest) yield* linesOf(newest.file);
}
