import { lstatSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { z } from 'zod';
import type { Format } from './format.ts';

const AGENT = 'build';

/** Imported messages are older than their session. One that has no others may not have been imported whole. */
const SESSION = `SELECT session_id FROM message JOIN session ON session.id = session_id
  WHERE message.time_created >= session.time_created ORDER BY message.time_created DESC LIMIT 1`;
const MESSAGES = `SELECT id, data FROM message WHERE session_id = (${SESSION}) ORDER BY time_created, id`;
const PARTS = 'SELECT id, data FROM part WHERE message_id = ? ORDER BY id';

const objectOf = ({ id, data }: Record<string, unknown>) => ({ ...JSON.parse(String(data)), id });

function* read(home: string) {
  const file = `${home}/DATA/opencode/opencode.db`;
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return;
  const database = new DatabaseSync(file);
  try {
    // OpenCode may have been ended before it made its tables.
    if (!database.prepare("SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = 'part'").get()) return;
    const parts = database.prepare(PARTS);
    for (const row of database.prepare(MESSAGES).all())
      yield { info: objectOf(row), parts: parts.all(String(row.id)).map(objectOf) };
  } finally {
    database.close();
  }
}

/** Other parts have OpenCode start an agent, fetch a file or put back a snapshot. */
const part = z.looseObject({ type: z.enum(['text', 'reasoning', 'tool', 'step-start', 'step-finish', 'compaction']) });

const entry = z.object({
  info: z.discriminatedUnion('role', [
    // A user's message can also carry a system prompt and a choice of tools.
    z.object({
      role: z.literal('user'),
      id: z.string(),
      model: z.object({ providerID: z.string(), modelID: z.string() }),
    }),
    z.looseObject({ role: z.literal('assistant'), id: z.string() }),
  ]),
  parts: z.array(z.unknown()).transform((all) => all.flatMap((it) => part.safeParse(it).data ?? [])),
});

/** Its database also holds permissions and accounts. So it makes a new one, into which the adapter has it import. */
export const opencode: Format<z.infer<typeof entry>> = {
  read,
  entry,
  write(entries, { id, now }) {
    const sessionID = `ses_${id.replaceAll('-', '')}`;
    // OpenCode orders messages by their times, and the earlier Pod's clock may have been ahead.
    const created = now.getTime() - entries.length;
    const messages = entries.map(({ info, parts }, at) => ({
      info: { ...info, sessionID, agent: AGENT, time: { created: created + at, completed: created + at } },
      parts: parts.map((it) => ({ ...it, sessionID, messageID: info.id })),
    }));
    const info = {
      id: sessionID,
      slug: 'step',
      title: 'step',
      version: '',
      time: { created: now.getTime(), updated: now.getTime() },
    };
    return { resume: sessionID, files: { 'session.json': JSON.stringify({ info, messages }) } };
  },
};
