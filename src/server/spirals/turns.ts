import type { Message } from '../../protocol/messages.ts';

/** A tool call with its result. */
export interface ToolUse {
  id: string;
  tool: string;
  input: string;
  result?: string;
  isError?: boolean;
  /** For a call to a running command: a name for the call that began it. */
  origin?: string;
}

/** The calls that the model made in one answer, before it saw any of their results. */
export type Turn = ToolUse[];

/** Some servers number the calls of each answer anew, or not at all, so an id is looked for only in the latest turn. */
export function turnsOf(messages: readonly Message[]): Turn[] {
  const turns: Turn[] = [];
  let byId = new Map<string, { uses: ToolUse[]; answered: number }>();
  let isAnswered = true;
  for (const message of messages) {
    if (message.kind === 'call') {
      if (isAnswered) {
        turns.push([]);
        [byId, isAnswered] = [new Map(), false];
      }
      const use = { id: message.id, tool: message.tool, input: message.text };
      const alike = byId.get(use.id) ?? { uses: [], answered: 0 };
      byId.set(use.id, alike);
      alike.uses.push(use);
      turns.at(-1)?.push(use);
    } else if (message.kind === 'result') {
      isAnswered = true;
      const alike = byId.get(message.id);
      const use = alike?.uses[alike.answered++];
      if (use) Object.assign(use, { result: message.text, isError: message.isError });
    }
  }
  return turns;
}
