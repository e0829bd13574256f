// Codex does not wait for a long command. It answers that the command still runs in a numbered session, and the model
// asks again until it has ended. Other harnesses take one call for that, so those questions are no repeats.
import type { ToolUse, Turn } from './turns.ts';

/** How much of a call, and of its result, can be the harness's own words. */
const HEAD_CHARS = 500;

const RUNNING = /running with (?:session|cell) ID (\w{1,64})|"session_id\\?": ?(\d{1,9})/;
export const SESSION = /(?:session|cell)_id"?: ?"?(\w{1,64})/;
const TYPES_SOMETHING = /chars"?: ?(?!""|''|``)["'`]/;

const sessionIn = ({ result = '' }: ToolUse): string | undefined =>
  RUNNING.exec(result.slice(0, HEAD_CHARS))?.slice(1).find(Boolean);

/** In code mode, `exec` runs a program that calls the other tools. */
const asksSession = ({ tool, input }: ToolUse): boolean =>
  input.length <= HEAD_CHARS &&
  (/(^|__)(write_stdin|wait)$/.test(tool) || (/(^|__)exec$/.test(tool) && input.includes('tools.write_stdin(')));

/**
 * Leaves out the calls that only found a command still running. The other calls to a session get its `origin`,
 * which is what `nameOf` makes of the call that began it, since the same command gets another number each time.
 */
export function withoutWaits(turns: Turn[], nameOf: (use: ToolUse) => string): Turn[] {
  const origins = new Map<string, string>();
  return turns.map((turn) =>
    turn.flatMap((use) => {
      const session = sessionIn(use);
      if (!asksSession(use)) {
        if (session) origins.set(session, nameOf(use));
        return [use];
      }
      if (session && !TYPES_SOMETHING.test(use.input)) return [];
      const origin = origins.get(SESSION.exec(use.input)?.[1] ?? '');
      return [{ ...use, origin }];
    }),
  );
}
