import type { McpAnswer, McpTool } from '../../protocol/mcp.ts';
import { brief, plural } from './format.ts';

/** `tools` is the JSON text that the record has. */
export function listingText({ tools }: { tools: string }): string {
  const names = (JSON.parse(tools) as McpTool[]).map(({ name }) => name);
  return brief(`${plural(names.length, 'tool')}: ${names.join(', ')}`);
}

/** What completes "the call …". */
export const answerText = ({ isError, text }: McpAnswer): string =>
  `${isError ? 'failed' : 'was answered'}${text.trim() && `: ${brief(text)}`}`;
