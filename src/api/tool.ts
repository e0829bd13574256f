import { z } from 'zod';
import { name } from './fields.ts';
import { LIMITS } from './limits.ts';
import { mcp } from './mcp.ts';
import { ownArgument } from './own-argument.ts';
import { stepSettings } from './settings.ts';

/** A capsule, which has a `script`, or an MCP server. Cached results are keyed by these fields in this order. */
export const tool = z.strictObject({
  name: name.max(48).describe('What agents declare and call.'),
  description: z
    .string()
    .optional()
    .describe("What the model is told about it. Required with `script`; with `mcp` it follows each tool's own."),
  arguments: z.array(ownArgument).max(50).optional().describe('What a call of `script` has to, or may, supply.'),
  script: z.string().optional().describe('A template for a script. Each call runs in a Pod of its own.'),
  mounts: z
    .record(z.string(), z.enum(['ro', 'none']))
    .optional()
    .describe("Narrows the tool's access to directory arguments, by argument name."),
  ...stepSettings,
  mcp: mcp.optional().describe("An MCP server, in place of `script`. It has one Pod for each of an agent's attempts."),
  allow: z
    .array(z.string().min(1))
    .min(1)
    .max(LIMITS.mcpTools)
    .optional()
    .describe("The MCP server's tools that agents get, by the server's own names. Default: all."),
});
export type Tool = z.infer<typeof tool>;
