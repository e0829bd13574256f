// Moves a conversation between a harness's home and the folder that transfers carry from Pod to Pod.
import { randomUUID } from 'node:crypto';
import { mkdir, open, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { AgentSpec } from '../../../protocol/agent.ts';
import type { ConversationOrder } from '../../../protocol/conversations.ts';
import { conversationFolder, type Outcome } from '../../program.ts';
import { causeOf } from '../../util.ts';
import type { Setting } from '../adapter.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { asLines, type Format, linesOf } from './format.ts';
import { opencode } from './opencode.ts';

const MESSAGES = 'messages.jsonl';

const FORMATS = new Map<string, Format<unknown>>([
  ['claude-code', claudeCode],
  ['codex', codex],
  ['opencode', opencode],
]);

/** A harness that the installer added has none: it works in the folder itself. */
const formatOf = ({ harness, command }: AgentSpec) => (command ? undefined : FORMATS.get(harness));

/** `folder` is the runner's own. */
type Place = Pick<Setting, 'spec' | 'home' | 'cwd'> & { folder: string };

async function* entriesIn({ entry }: Format<unknown>, lines: AsyncIterable<unknown> | Iterable<unknown>) {
  for await (const line of lines) {
    const { success, data } = entry.safeParse(line);
    if (success) yield data;
  }
}

/** Puts the conversation to begin with into the harness's home, and gives what its adapter has to know. */
export async function openConversation({ restore }: ConversationOrder, place: Place): Promise<Setting['conversation']> {
  const [format, folder] = [formatOf(place.spec), conversationFolder(place.folder)];
  if (!format || !restore) return { folder };
  // They are checked again, since the earlier agent could have changed what its runner stored.
  const entries = await Array.fromAsync(entriesIn(format, linesOf(join(folder, MESSAGES))));
  const { resume, files } = format.write(entries, { cwd: place.cwd, id: randomUUID(), now: new Date() });
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(place.home, name)), { recursive: true });
    await writeFile(join(place.home, name), text);
  }
  return { folder, resume };
}

async function collect(format: Format<unknown>, home: string, folder: string, maxBytes: number): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  let bytes = 0;
  const file = await open(join(folder, MESSAGES), 'wx');
  try {
    for await (const entry of entriesIn(format, format.read(home))) {
      const line = Buffer.from(asLines([entry]));
      await file.appendFile(line);
      bytes += line.length;
      // That is enough for the transfer to refuse it.
      if (bytes > maxBytes) break;
    }
  } finally {
    await file.close();
  }
  if (bytes === 0) await rm(join(folder, MESSAGES));
}

/** Takes the conversation out of the home of a harness that has gone. It says so only if that fails. */
export async function closeConversation(
  order: ConversationOrder,
  place: Place,
): Promise<Pick<Outcome, 'conversation'>> {
  const format = formatOf(place.spec);
  try {
    if (format) await collect(format, place.home, conversationFolder(place.folder), order.maxBytes);
    return {};
  } catch (error) {
    return { conversation: { lost: `The harness's files could not be read: ${causeOf(error)}` } };
  }
}
