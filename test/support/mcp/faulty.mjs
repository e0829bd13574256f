// An MCP server on stdio whose tools each go wrong in their own way. Its argument is how many more tools it lists.
import { createInterface } from 'node:readline';

const text = (it) => ({ content: [{ type: 'text', text: it }] });

const TOOLS = {
  say: ({ before = 0 }) => text('x'.repeat(before) + (process.env.TOKEN ?? 'said')),
  hang: () => undefined,
  exit() {
    console.error('Going.');
    process.exit(3);
  },
  junk() {
    console.log('Working...\n{"not": "a message"}');
    return text('done');
  },
};

const more = Array.from({ length: Number(process.argv[2] ?? 0) }, (_, at) => `more${at}`);
const description = `Uses ${process.env.TOKEN}.`;

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'faulty', version: '1' },
  }),
  'tools/list': () => ({
    tools: [...Object.keys(TOOLS), ...more].map((name) => ({ name, description, inputSchema: { type: 'object' } })),
  }),
  'tools/call': (call) => TOOLS[call.name](call.arguments),
};

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  const result = METHODS[method]?.(params);
  if (result) console.log(JSON.stringify({ result, jsonrpc: '2.0', id }));
}
