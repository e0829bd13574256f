import type { Tool } from '../api/tool.ts';
import type { ToolOffer } from '../protocol/agent.ts';
import type { McpTarget, McpTool } from '../protocol/mcp.ts';

/** Providers take names of 64 characters, and a harness puts up to 13 before ours, as in `mcp__sluice__`. */
export const NAME_CHARS = 51;
/** How much of its entry's name a long name keeps in any case. */
const ENTRY_CHARS = 12;

/** A server that has listed its tools. `call` is the number of its task. */
export interface Listing {
  entry: Tool;
  call: number;
  tools: McpTool[];
}

export interface McpOffer extends ToolOffer {
  target: McpTarget;
}

/** `ENTRY__TOOL`, in the characters that every provider takes. */
function nameOf(entry: string, tool: string, suffix: string): string {
  const own = tool.replaceAll(/[^\w-]/g, '_');
  const room = NAME_CHARS - suffix.length;
  return `${entry.slice(0, Math.max(ENTRY_CHARS, room - own.length - 2))}__${own}`.slice(0, room) + suffix;
}

/** Codex writes "_" for "-". */
const folded = (name: string): string => name.replaceAll('-', '_');

/**
 * The servers' tools that `allow` lets through, under names that differ from each other and from those in `reserved`.
 * A name that is taken gets a number.
 */
export function mcpOffers(listings: Listing[], reserved: string[]): McpOffer[] {
  const taken = new Set(reserved.map(folded));
  function freeName(entry: string, tool: string): string {
    let name = nameOf(entry, tool, '');
    for (let count = 2; taken.has(folded(name)); count++) name = nameOf(entry, tool, `_${count}`);
    taken.add(folded(name));
    return name;
  }
  return listings.flatMap(({ entry, call, tools }) =>
    tools
      .filter(({ name }) => entry.allow?.includes(name) ?? true)
      .map(({ name, description, inputSchema }) => ({
        name: freeName(entry.name, name),
        description: [description, entry.description].filter(Boolean).join('\n\n'),
        // OpenAI refuses an object's schema that has no `properties`.
        inputSchema: { properties: {}, ...inputSchema },
        target: { server: call, tool: name },
      })),
  );
}
