import { z } from 'zod';
import { asLines, type Format, linesOfNewest } from './format.ts';

const CALLS = ['function_call', 'function_call_output', 'custom_tool_call', 'custom_tool_call_output'] as const;

/** Codex words some of its settings as the user's messages, such as an AGENTS.md that appears in its home. */
const setting = z.object({
  internal_chat_message_metadata_passthrough: z.object({
    content_item_kinds: z
      .array(z.string())
      .refine((kinds) => kinds.some((it) => /^(agents_md|environments)\./.test(it))),
  }),
});

/** The developer's messages are the earlier step's instructions, and other items can offer tools. */
const item = z.union([
  z
    .looseObject({ type: z.literal('message'), role: z.enum(['user', 'assistant']) })
    .refine((it) => !setting.safeParse(it).success),
  z.looseObject({ type: z.enum([...CALLS, 'reasoning', 'compaction']) }),
]);

const items = z.array(z.unknown()).transform((all) => all.flatMap((it) => item.safeParse(it).data ?? []));

const entry = z.discriminatedUnion('type', [
  z.object({ type: z.literal('response_item'), payload: item }),
  z.object({ type: z.literal('compacted'), payload: z.object({ replacement_history: items }) }),
]);

/** Without a record of an earlier turn's settings, Codex states the present ones, with the instructions, anew. */
export const codex: Format<z.infer<typeof entry>> = {
  read: (home) => linesOfNewest(home, 'sessions/*/*/*/rollout-*.jsonl'),
  entry,
  write(entries, { cwd, id, now }) {
    const timestamp = now.toISOString();
    const history = entries
      .slice(
        Math.max(
          0,
          entries.findLastIndex(({ type }) => type === 'compacted'),
        ),
      )
      .flatMap((it) => (it.type === 'compacted' ? it.payload.replacement_history : [it.payload]));
    const origin = { originator: 'codex_exec', cli_version: '', source: 'exec', model_provider: 'gateway' };
    // In its older mode, which is the default here, Codex prints a resumed turn's messages twice.
    const meta = { id, session_id: id, timestamp, cwd, ...origin, history_mode: 'paginated' };
    const records = [
      { type: 'session_meta', payload: meta },
      ...history.map((payload) => ({ type: 'response_item', payload })),
    ];
    const lines = asLines(records.map((record, ordinal) => ({ timestamp, ordinal, ...record })));
    const [day, second] = [timestamp.slice(0, 10).replaceAll('-', '/'), timestamp.slice(0, 19).replaceAll(':', '-')];
    return { resume: id, files: { [`sessions/${day}/rollout-${second}-${id}.jsonl`]: lines } };
  },
};
