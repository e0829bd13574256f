import { z } from 'zod';
import { keyOf } from './environment.ts';

/** For a server's start, and for each call. An agent's own hour would pass before a silent server was noticed. */
export const DEFAULT_MCP_TIMEOUT_SECS = 300;

const headerName = z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'must be the name of an HTTP header, such as X-Api-Key');

const secretHeader = z.strictObject({
  prefix: z.string().optional().describe('Goes before the value, such as "Bearer ".'),
  secretKeyRef: keyOf('Secret').describe('Takes the value from a Secret.'),
});

export const mcp = z.strictObject({
  command: z
    .array(z.string())
    .min(1)
    .max(200)
    .optional()
    .describe('A program that speaks MCP on stdin and stdout, and its arguments; templates.'),
  url: z.string().optional().describe("The address of a server that speaks MCP's Streamable HTTP; a template."),
  headers: z
    .record(headerName, z.union([z.string(), secretHeader]))
    .optional()
    .describe('Sent to `url`, by name: each a template, or `secretKeyRef: { name, key }` with an optional `prefix`.'),
});
export type Mcp = z.infer<typeof mcp>;

/** The headers that come from Secrets. Their variables have names that the runner passes on to no program. */
export const secretHeadersOf = ({ headers = {} }: Mcp = {}) =>
  Object.entries(headers).flatMap(([header, value], at) =>
    typeof value === 'string' ? [] : { header, variable: `SLUICE_RUNNER_HEADER_${at}`, ...value },
  );
