// What the model gets of all that a server says. `mask` comes before every cut, since half a secret is not found.
import type { CallToolResult, ContentBlock, Tool } from '@modelcontextprotocol/client';
import { LIMITS } from '../../api/limits.ts';
import { didYouMean } from '../../api/suggest.ts';
import type { McpTool } from '../../protocol/mcp.ts';

type Mask = (text: string) => string;

const leftOut = (what: string) => `[${what} is left out: only text is passed on.]`;

function textOfBlock(block: ContentBlock): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return [block.name, block.uri, block.description].filter(Boolean).join(' ');
  if (block.type !== 'resource') return leftOut(`The ${block.type} (${block.mimeType})`);
  return 'text' in block.resource ? block.resource.text : leftOut(`The file ${block.resource.uri}`);
}

export function textOfResult({ content = [], structuredContent }: CallToolResult): string {
  const isSaid = structuredContent === undefined || content.some(({ type }) => type === 'text');
  return [...(isSaid ? [] : [JSON.stringify(structuredContent)]), ...content.map(textOfBlock)].join('\n');
}

const maskedJson = <T>(value: T, mask: Mask): T =>
  JSON.parse(JSON.stringify(value), (_key, it) => (typeof it === 'string' ? mask(it) : it));

/** The tools that `allow` names, or all. Throws if one is missing, or if there are none or too many. */
export function allowedTools(listed: Tool[], allow: string[] | undefined, mask: Mask): McpTool[] {
  const byName = new Map(listed.map((tool) => [tool.name, tool]));
  const names = [...byName.keys()];
  if (names.length === 0) throw new Error('It has no tools.');
  const missing = allow?.find((name) => !byName.has(name));
  if (missing !== undefined) {
    const mend = didYouMean(missing, names) || ` It has ${names.join(', ')}.`;
    throw new Error(`It has no tool ${JSON.stringify(missing)}, which "allow" names.${mend}`);
  }
  const tools = [...byName.values()]
    .filter(({ name }) => allow?.includes(name) ?? true)
    .map(({ name, title, description = title ?? '', inputSchema }) => ({
      name,
      ...maskedJson({ description, inputSchema }, mask),
    }));
  const mend = 'Name those that the agent needs in "allow".';
  if (tools.length > LIMITS.mcpTools)
    throw new Error(`It has ${tools.length} tools, and the limit is ${LIMITS.mcpTools}. ${mend}`);
  if (Buffer.byteLength(JSON.stringify(tools)) > LIMITS.mcpListBytes)
    throw new Error(`Its tools' descriptions and schemas take more than ${LIMITS.mcpListBytes / 1024} KiB. ${mend}`);
  return tools;
}
